import { sliceText } from '../io/utf8.ts';
import type { RawFinding } from './raw-finding.ts';

/** Stored waivers depend on this size. */
export const CONTEXT_BYTES = 60;

/** A match with the text on either side of it. */
export type Surroundings = Pick<RawFinding, 'before' | 'matched' | 'after'>;

/** What identifies an occurrence. It ends at a line's end or a tag, since a rebuild changes what lies beyond. */
export function contextOf({ before, matched, after }: Surroundings): Surroundings {
  const [head, tail] = [Buffer.from(before), Buffer.from(after)];
  const sides = [sliceText(head, head.length - CONTEXT_BYTES, head.length), sliceText(tail, 0, CONTEXT_BYTES)];
  const [lines = [], next = []] = sides.map((side) => side.split(/[\r\n<>]/));
  return { before: lines.at(-1) ?? '', matched, after: next[0] ?? '' };
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ');
