import { causeOf } from '../refusal.ts';
import { digits } from '../report/numbers.ts';
import type { GapPiece, Limits } from './types.ts';

export const MEGABYTE = 1 << 20;

export const DEFAULT_LIMITS: Limits = {
  depth: 12,
  fileMegabytes: 200,
  expandedMegabytes: 2048,
  megapixels: 100,
  secondsPerFile: 600,
};

const DEEPEST_MARKUP = 1000;

const EXCESS: Record<keyof Limits, (limit: number) => string> = {
  depth: (limit) => `it is nested more than ${digits(limit)} deep`,
  fileMegabytes: (limit) => `it is larger than ${digits(limit)} MB`,
  expandedMegabytes: (limit) => `it expands to more than ${digits(limit)} MB`,
  megapixels: (limit) => `it has more than ${digits(limit)} megapixels`,
  secondsPerFile: (limit) => `it took more than ${digits(limit)} seconds`,
};

export function limitGap(name: keyof Limits, limits: Limits): GapPiece {
  const remedy = `Raise limits.${name} in leak-sweep.yaml.`;
  return { kind: 'gap', reason: 'limit-reached', detail: EXCESS[name](limits[name]), remedy };
}

/** Ends the reading of one file with a gap, from a place that cannot yield one. An extractor lets it pass. */
export class GapError extends Error {
  readonly gap: GapPiece;

  constructor(gap: GapPiece) {
    super(gap.detail);
    this.gap = gap;
  }
}

/** For markup whose reader keeps a stack. No document that a program wrote comes near the limit. */
export function refuseDeepMarkup(depth: number): void {
  if (depth <= DEEPEST_MARKUP) return;
  const detail = `its markup is nested more than ${digits(DEEPEST_MARKUP)} deep`;
  throw new GapError({ kind: 'gap', reason: 'limit-reached', detail });
}

export function gapOf(error: unknown, what: string): GapPiece {
  if (error instanceof GapError) return error.gap;
  return { kind: 'gap', reason: 'malformed', detail: `the ${what} data is damaged or cut off (${causeOf(error)})` };
}
