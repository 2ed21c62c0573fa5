import type { Controls } from '../results/report.ts';

export function noControls(): Controls {
  return { expected: 0, observed: 0, missing: [] };
}

/** Counts some controls. `describe` says what it means that they did not all come back. */
export function tally(controls: Controls, expected: number, observed: number, describe: () => string): void {
  controls.expected += expected;
  controls.observed += Math.min(observed, expected);
  if (observed !== expected) controls.missing.push(describe());
}
