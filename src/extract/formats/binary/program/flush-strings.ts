// Go and Rust store strings end to end with nothing between them, so only the addresses that the program takes show
// where a word begins.
import { isAlphanumeric, isTextByte } from '../../../bytes/byte-class.ts';
import { isGibberish } from '../../../bytes/chance.ts';
import type { TextRun } from '../../../bytes/text-runs.ts';

const endsLetter = (byte = 0): boolean => isAlphanumeric(byte) || byte >> 6 === 2;
const startsLetter = (byte = 0): boolean => isAlphanumeric(byte) || (byte >= 0xc2 && isTextByte(byte));

/** Cuts text at each of some ascending offsets that falls between two letters, and gives the strings on both sides. */
export function* flushStrings(bytes: Buffer, offsets: readonly number[]): Iterable<TextRun> {
  const cuts = offsets.filter((offset) => endsLetter(bytes[offset - 1]) && startsLetter(bytes[offset]));
  function* run(start: number, end: number): Iterable<TextRun> {
    const text = bytes.toString('utf8', start, end);
    // An address may also lead into a table of numbers.
    const isNumbers = text.includes('\ufffd') && !/[A-Za-z][a-z]{3}/.test(text);
    if (text && !isNumbers && !isGibberish(text)) yield { text, start, end };
  }
  let end = 0;
  for (const [index, cut] of cuts.entries()) {
    let start = cut;
    while (start > end && isTextByte(bytes[start - 1])) start--;
    yield* run(start, cut);
    const limit = cuts[index + 1] ?? bytes.length;
    for (end = cut; end < limit && isTextByte(bytes[end]); ) end++;
    yield* run(cut, end);
  }
}
