import type { Task } from './tasks.ts';

/** Told how many tasks are done, of how many, and what share of the work that is, from 0 to 1. */
export type OnProgress = (done: number, total: number, fraction: number) => void;

export interface ProgressTracker {
  finish(index: number): void;
  advance(running: readonly { index: number; fraction: number }[]): void;
}

/** Only a forecast, so a name will do. OCR takes about this many times as long as text of the same size. */
const PICTURE = { name: /\.(?:png|jpe?g|gif|webp|tiff?|avif|bmp)$/i, weight: 200 };
const LEAST_BYTES = 16 << 10;

/** Turns finished and running tasks into a share of the whole work, weighing each file by its size. */
export function trackProgress(tasks: readonly Task[], readsPixels: boolean, onProgress: OnProgress): ProgressTracker {
  const weights = tasks.map((task) => {
    if (task.kind !== 'file') return LEAST_BYTES;
    const weight = readsPixels && PICTURE.name.test(task.entry.path) ? PICTURE.weight : 1;
    return (Math.max(task.entry.size, LEAST_BYTES) * weight) / task.share.count;
  });
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  let [done, finished, begun] = [0, 0, 0];
  const tell = (): void => onProgress(done, tasks.length, Math.min(1, (finished + begun) / whole));
  return {
    finish(index) {
      done++;
      finished += weights[index] ?? 0;
      begun = 0;
      tell();
    },
    advance(running) {
      begun = running.reduce((sum, { index, fraction }) => sum + (weights[index] ?? 0) * fraction, 0);
      if (begun > 0) tell();
    },
  };
}
