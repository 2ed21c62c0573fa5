/** By then the threads have started, and have no more use for Node's precompiled code, which a new flag sets aside. */
const DELAY_MS = 150;

/**
 * Node 20 has no middle tier of compiler, and in a run of seconds spends a third of its time optimising code that is
 * barely warm, once for each thread. This raises the bar. It holds for the whole process, so only the commands do it.
 */
export function tuneV8(): void {
  if (!process.versions.node.startsWith('20.')) return;
  setTimeout(async () => {
    const { setFlagsFromString } = await import('node:v8');
    setFlagsFromString('--interrupt-budget=400000 --no-turbo-loop-peeling --max-inlined-bytecode-size-cumulative=250');
  }, DELAY_MS).unref();
}
