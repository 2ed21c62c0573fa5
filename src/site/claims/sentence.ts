import { distance } from 'fastest-levenshtein';
import type { Span } from '../pages/page.ts';
import { escapeRegExp, oneLine } from '../words.ts';
import { NUMBER } from './numbers.ts';
import type { Captures } from './template.ts';

/** One place where a page says the sentence. */
export interface Occurrence extends Span {
  words: string;
  captures: Captures;
  /** Where each capture stands in `words`, in order. */
  slots: (Span & { name: string })[];
}

const PIECE = /\{([A-Za-z_]\w*)\}|\s+|[-‐-―−]+|\.\.\.|\*+|\P{M}\p{M}*/gu;
const ONE_WORD = '\\S{0,80}[^\\s.,;:!?)\\]"\'”’]';
const FEW_WORDS = `(?:\\S{0,80}[^\\s.!?] +){0,5}?${ONE_WORD}`;
const QUOTES = '"\'‘’‚“”„«»';

function patternOfPiece(piece: string): string {
  if (/^\s/.test(piece)) return '\\s+';
  if (/^[-‐-―−]/.test(piece)) return '[-‐-―−]{1,3}';
  if (piece === '...' || piece === '…') return '(?:\\.\\.\\.|…)';
  if (QUOTES.includes(piece)) return `[${QUOTES}]`;
  // Emphasis and code marks, copied from the page's source.
  if (/^[*`]/.test(piece)) return `(?:${escapeRegExp(piece)})?`;
  const forms = new Set([piece.normalize('NFC'), piece.normalize('NFD')].map(escapeRegExp));
  return forms.size === 1 ? [...forms].join('') : `(?:${[...forms].join('|')})`;
}

const SPACED = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]';
/** Not inside a word or a number: `12 formats` is not in `112 formats`, nor `Apache 2.0` in `Apache 2.0.1`. */
const EDGE = `(?!(?<=${SPACED})${SPACED}|(?<=\\d)[.,]\\d|(?<=\\d[.,])\\d)`;

function search(text: string, says: string, slotPattern: (name: string) => string): Occurrence[] {
  const names: string[] = [];
  const pattern = says.replace(PIECE, (piece, name?: string) => {
    if (name === undefined) return patternOfPiece(piece);
    const earlier = names.indexOf(name);
    names.push(name);
    return `(${earlier < 0 ? slotPattern(name) : `\\${earlier + 1}`})`;
  });
  const start = says.startsWith('{') ? '(?![(\\["\'“‘])' : '';
  return Array.from(text.matchAll(new RegExp(EDGE + start + pattern + EDGE, 'dgiu')), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    words: match[0],
    captures: new Map(names.map((name, index) => [name, oneLine(match[index + 1] ?? '')])),
    slots: names.map((name, index) => {
      const [from = 0, to = 0] = match.indices?.[index + 1] ?? [];
      return { name, start: from - match.index, end: to - match.index };
    }),
  })).filter(({ words }) => words !== '');
}

/**
 * Every place where the text says the sentence. A capture is a number or one word. Only if that finds nothing may one
 * between other words span several, since that would also match sentences that say something else.
 */
export function findSentence(text: string, says: string, numeric: ReadonlySet<string>): Occurrence[] {
  const slot = (words: (name: string) => string) => (name: string) =>
    numeric.has(name) ? NUMBER : `${NUMBER}(?![.,+-]?[\\w-])|${words(name)}`;
  const tight = search(
    text,
    says,
    slot(() => ONE_WORD),
  );
  if (tight.length > 0) return tight;
  const isInner = (name: string): boolean => !says.startsWith(`{${name}}`) && !says.endsWith(`{${name}}`);
  return search(
    text,
    says,
    slot((name) => (isInner(name) ? FEW_WORDS : ONE_WORD)),
  );
}

/** The sentence as it would read with other values. */
export function reworded({ words, slots }: Occurrence, corrections: Captures): string {
  return slots.reduceRight(
    (text, { name, start, end }) =>
      text.slice(0, start) + (corrections.get(name) ?? text.slice(start, end)) + text.slice(end),
    words,
  );
}

/** The run of words that comes nearest to the sentence, if any comes near. */
export function nearestWording(text: string, says: string): { words: string; start: number } | undefined {
  const wanted = says.toLowerCase().replace(/\{\w+\}/g, '00');
  const length = wanted.split(/\s+/).length;
  const stems = new Set(wanted.split(/\s+/).map((word) => word.slice(0, 4)));
  let best: { words: string; start: number } | undefined;
  let least = wanted.length * 0.55;
  for (const block of text.matchAll(/.+/g)) {
    const words = [...block[0].matchAll(/\S+/g)];
    const isShared = words.map(([word]) => stems.has(word.slice(0, 4).toLowerCase()));
    for (const [index, first] of words.entries()) {
      if (isShared.slice(index, index + length + 2).filter(Boolean).length * 4 < length) continue;
      const reach = words.slice(index, index + length + 2);
      for (const last of reach.slice(-5)) {
        const run = block[0].slice(first.index, last.index + last[0].length);
        const edits = distance(wanted, oneLine(run).toLowerCase());
        if (edits < least) [best, least] = [{ words: run, start: block.index + first.index }, edits];
      }
    }
  }
  return best;
}
