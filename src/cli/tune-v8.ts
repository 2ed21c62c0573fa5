import { setFlagsFromString } from 'node:v8';
import { claimProcess } from '../io/own-process.ts';
import FLAGS_BY_NODE_VERSION from './v8-flags.json' with { type: 'json' };

/** So long after it has started, a thread has no more use for Node's precompiled code, which a new flag sets aside. */
const DELAY_MS = 50;

/**
 * Node 20 has no middle tier of compiler, and in a run of seconds spends a third of its time optimising code that is
 * barely warm, once for each thread. These flags make it optimise later. They hold for the whole process, so only
 * the commands set them.
 */
export function tuneV8(): void {
  claimProcess();
  const flags = (FLAGS_BY_NODE_VERSION as Record<number, string>)[Number.parseInt(process.versions.node, 10)];
  if (!flags) return;
  let starting = 0;
  process.on('worker', (worker) => {
    starting++;
    const onStarted = (): void => (--starting === 0 ? setFlagsFromString(flags) : undefined);
    worker.once('online', () => setTimeout(onStarted, DELAY_MS).unref());
  });
}
