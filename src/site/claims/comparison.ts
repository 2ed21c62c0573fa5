import * as z from 'zod/mini';
import { Refusal } from '../../refusal.ts';
import { digits } from '../../report/numbers.ts';
import { quoted } from '../words.ts';
import { parseNumber, writeLike } from './numbers.ts';
import { HOLDS, type Outcome, scalar } from './predicate.ts';
import { type Captures, fill, soleSlot } from './template.ts';

export const comparisonShape = {
  equals: z.optional(scalar),
  atLeast: z.optional(scalar),
  atMost: z.optional(scalar),
  about: z.optional(scalar),
};

export type Comparison = { [Key in keyof typeof comparisonShape]?: string | undefined };

/** For each way to compare: whether an amount meets the bound, and the nearest whole amount that does not. */
const RELATIONS = {
  equals: { words: '', meets: (amount, bound) => amount === bound, beyond: (bound) => Math.floor(bound) + 1 },
  atLeast: { words: 'at least ', meets: (amount, bound) => amount >= bound, beyond: (bound) => Math.ceil(bound) - 1 },
  atMost: { words: 'at most ', meets: (amount, bound) => amount <= bound, beyond: (bound) => Math.floor(bound) + 1 },
  about: {
    words: 'about ',
    meets: (amount, bound) => Math.abs(amount - bound) * 10 <= Math.abs(bound),
    beyond: (bound) => Math.floor(bound + Math.abs(bound) / 10) + 1,
  },
} satisfies Record<
  keyof Comparison,
  { words: string; meets(amount: number, bound: number): boolean; beyond(bound: number): number }
>;

const KEYS = Object.keys(RELATIONS) as (keyof Comparison)[];

export const compares = (comparison: Comparison): boolean => KEYS.some((key) => comparison[key] !== undefined);

export const amountsOf = (comparison: Comparison): (string | undefined)[] =>
  KEYS.map((key) => soleSlot(comparison[key] ?? ''));

function boundsOf(comparison: Comparison, captures: Captures) {
  return KEYS.flatMap((key) => {
    const template = comparison[key];
    if (template === undefined) return [];
    const bound = parseNumber(fill(template, captures));
    if (bound !== undefined) return { ...RELATIONS[key], bound, slot: soleSlot(template) };
    const message = `${key} is ${quoted(fill(template, captures))}, which is not a number`;
    throw new Refusal('not-a-number', message, 'Give a number, or a capture that the sentence has.');
  });
}

/** `shows` states the amount, such as "src/*.ts matches 3 files". */
export function compare(amount: number, comparison: Comparison, captures: Captures, shows: string): Outcome {
  const broken = boundsOf(comparison, captures).find(({ meets, bound }) => !meets(amount, bound));
  if (!broken) return HOLDS;
  const { words, bound, slot } = broken;
  const corrections = new Map(slot === undefined ? [] : [[slot, writeLike(amount, captures.get(slot) ?? '')]]);
  return {
    holds: false,
    shows: `${shows}, not ${words}${Number.isInteger(bound) ? digits(bound) : bound}`,
    corrections,
  };
}

/** For each bound, the nearest whole amount that breaks it. */
export function amountsBeyond(comparison: Comparison, captures: Captures): number[] {
  return boundsOf(comparison, captures).map(({ beyond, bound }) => beyond(bound));
}
