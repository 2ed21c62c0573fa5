import FLAGS_BY_NODE_VERSION from './v8-flags.json' with { type: 'json' };

/** By then the threads have started, and have no more use for Node's precompiled code, which a new flag sets aside. */
const DELAY_MS = 150;

/**
 * Node 20 has no middle tier of compiler, and in a run of seconds spends a third of its time optimising code that is
 * barely warm, once for each thread. This raises the bar. It holds for the whole process, so only the commands do it.
 */
export function tuneV8(): void {
  const flags = (FLAGS_BY_NODE_VERSION as Record<number, string>)[Number.parseInt(process.versions.node, 10)];
  if (flags) setTimeout(async () => (await import('node:v8')).setFlagsFromString(flags), DELAY_MS).unref();
}
