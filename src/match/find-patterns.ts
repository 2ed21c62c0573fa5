import { withDigitsRestored } from './misread.ts';
import type { Hit } from './needle.ts';
import type { Pattern } from './pattern.ts';

/** Text of the same length with typeset hyphens and spaces made plain, and a line break after a hyphen moved on. */
function asTyped(text: string): string {
  return text
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/-(\r?\n[ \t]{0,40})(?<=\w-\s+)(\w+)/g, '-$2$1');
}

/** Turns a pattern's UTF-16 ranges into hits with UTF-8 offsets. */
function* hitsOf(text: string, matches: ReturnType<Pattern>, rule: number): Iterable<Hit> {
  let index = 0;
  let offset = 0;
  const advance = (to: number): number => {
    offset += Buffer.byteLength(text.slice(index, to));
    index = to;
    return offset;
  };
  for (const [start, end] of matches) yield { rule, start: advance(start), end: advance(end) };
}

/** Matches each pattern against the text as it stands, as it would be typed, and for OCR with its digits restored. */
export function* findPatterns(
  text: Buffer,
  patterns: readonly { rule: number; pattern: Pattern }[],
  ocr: boolean,
): Iterable<Hit> {
  if (patterns.length === 0) return;
  const decoded = text.toString();
  for (const reading of new Set([decoded, asTyped(decoded), ocr ? withDigitsRestored(decoded) : decoded])) {
    for (const { rule, pattern } of patterns) yield* hitsOf(decoded, pattern(reading), rule);
  }
}
