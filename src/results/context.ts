import { sliceText } from '../io/utf8.ts';
import type { RawFinding } from './raw-finding.ts';

/** Stored waivers depend on this size. */
const CONTEXT_BYTES = 60;
const EXCERPT_SIDE = 70;
const LONGEST_MATCH_SHOWN = 400;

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

/** An excerpt ends at a tag, at a blank line, and at the line that parts unrelated texts. */
const BREAK = /<\/?[a-z][^<>]*>|^[^<>]*">|<\/?[a-z][^<>]*$|\n\s*\n|\n[\u16dc0]\n|\0/i;

/** The match among whole words, on one line, and where in that line it stands. */
export function excerptOf({ before, matched, after }: Surroundings): { excerpt: string; highlight: [number, number] } {
  let head = oneLine(before.split(BREAK).at(-1) ?? '').trimStart();
  let tail = oneLine(after.split(BREAK)[0] ?? '').trimEnd();
  // Text without spaces, such as Chinese or a URL, is cut between two characters.
  if (head.length > EXCERPT_SIDE) head = `…${head.slice(-EXCERPT_SIDE).replace(/^\S{0,30} |^\p{Cs}/u, '')}`;
  if (tail.length > EXCERPT_SIDE) tail = `${tail.slice(0, EXCERPT_SIDE).replace(/ \S{0,30}$|\p{Cs}$/u, '')}…`;
  const match = oneLine(matched).trim().slice(0, LONGEST_MATCH_SHOWN);
  return { excerpt: head + match + tail, highlight: [head.length, head.length + match.length] };
}
