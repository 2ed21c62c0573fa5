import FLAGS_BY_NODE_VERSION from './v8-flags.json' with { type: 'json' };

/** Changing a flag invalidates Node's precompiled code, so this waits until the threads have started. */
const DELAY_MS = 150;

/**
 * Node 20 has no middle tier of compiler, and in a run of seconds spends a third of its time optimising code that is
 * barely warm, once for each thread. These flags make it optimise later. They hold for the whole process, so only
 * the commands set them.
 */
export function tuneV8(): void {
  const flags = (FLAGS_BY_NODE_VERSION as Record<number, string>)[Number.parseInt(process.versions.node, 10)];
  if (flags) setTimeout(async () => (await import('node:v8')).setFlagsFromString(flags), DELAY_MS).unref();
}
