import { isLegalForm } from '../words/name-words.ts';

/** A match with the text on either side of it. */
export interface Span {
  before: string;
  matched: string;
  after: string;
}

/** Scripts whose words have no edges. Korean has spaces, but joins its particles to a name. */
export const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;

const LAST = /([^\p{M}\u00ad])[\p{M}\u00ad]*$/u;
const FIRST_TWO = /^[\p{M}\u00ad]*(.?)[\p{M}\u00ad]*(.?)/su;
const WORD = /(?![\u02b9-\u02ff])[\p{L}\p{Nd}]/u;
const DIGIT = /\p{Nd}/u;
const UPPER = /[\p{Lu}\p{Lt}]/u;
const LOWER = /\p{Ll}/u;

/** `hard` at a separator, `soft` at a change of case or between letter and digit. */
type Edge = 'hard' | 'soft' | 'none';

function edgeBetween(left: string, right: string): Edge {
  const last = LAST.exec(left.slice(-8))?.[1] ?? '';
  const [, next = '', afterNext = ''] = FIRST_TWO.exec(right) ?? [];
  if (!WORD.test(last) || !WORD.test(next) || UNSPACED.test(last) || UNSPACED.test(next)) return 'hard';
  if (DIGIT.test(last) !== DIGIT.test(next)) return 'soft';
  if (DIGIT.test(last)) return 'none';
  const isCased = (letter: string): boolean => UPPER.test(letter) || LOWER.test(letter);
  if (isCased(last) !== isCased(next)) return 'hard';
  return UPPER.test(next) && (LOWER.test(last) || LOWER.test(afterNext)) ? 'soft' : 'none';
}

export function startEdge({ before, matched, after }: Span): Edge {
  return edgeBetween(before, matched + after.slice(0, 2));
}

export function endEdge({ matched, after }: Span): Edge {
  const edge = edgeBetween(matched, after);
  if (edge !== 'none') return edge;
  // "orvoltd.com", and "ORVOs". Forms of two letters are also the endings of too many words.
  const rest = /^\p{L}+/u.exec(after)?.[0] ?? '';
  return (rest.length > 2 && isLegalForm(rest)) || (rest === 's' && /\p{Lu}{3}$/u.test(matched)) ? 'soft' : 'none';
}

/** Lower case, capitals or capitalised words, as people write a name. */
function hasHumanCase(matched: string, spelling: string): boolean {
  return spelling.includes(matched) || /^(?:[^A-Z]*|[^a-z]*|(?:[^a-z]*[a-z]{3,})*|[A-Z][a-z]+)$/.test(matched);
}

/** Random base64 and hex start a new word about every second character, and identifiers about every fifth. */
function looksRandom(run: string): boolean {
  const breaks = run.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[A-Za-z])/g)?.length ?? 0;
  return breaks >= run.length * 0.3;
}

/** The mappings of a source map: groups of four or more small numbers in base64, so mostly A to E, between commas. */
function isMappings(run: string): boolean {
  const groups = run.match(/[^,;]+/g)?.length ?? 0;
  return groups > 10 && run.length >= groups * 4.8 && run.replace(/[^A-E]/g, '').length >= run.length * 0.35;
}

/** Whether a short name's letters stand in a run of random base64 or hex, and so are there by chance. */
export function isChance(span: Span, spelling: string, isBetweenSeparators: boolean): boolean {
  const { before, matched, after } = span;
  if (/[^\w+/\r\n-]/.test(matched)) return false;
  const around = (alphabet: string): string => {
    const reversed = [...before].reverse().join('');
    const run = new RegExp(`^[${alphabet}]*`);
    return before.slice(before.length - (run.exec(reversed)?.[0].length ?? 0)) + (run.exec(after)?.[0] ?? '');
  };
  if (!/^[A-Z]?[a-z]+$/.test(matched) && isMappings(around('A-Za-z\\d+/,;'))) return true;
  const isHuman = hasHumanCase(matched, spelling);
  if (isBetweenSeparators && isHuman) {
    // Between two ids in a URL a name is a name; only deep inside a blob is it not.
    const blob = around('A-Za-z\\d+/\\r\\n');
    return blob.length >= 180 && /[A-Z]/.test(blob) && looksRandom(blob);
  }
  const token = around('A-Za-z\\d');
  if (token.length >= (isHuman ? 12 : 4) && looksRandom(token)) return true;
  const run = around('\\w+/\\r\\n-');
  return run.length >= (isHuman ? 60 : 12) && looksRandom(run);
}
