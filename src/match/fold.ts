import { readFileSync } from 'node:fs';
import { packagePath } from '../package.ts';

type LetterTables = Record<'transliterations' | 'lookAlikes', Record<string, string>>;
let tables: LetterTables | undefined;

/** scripts/letters.js describes and builds them. */
function letterTables(): LetterTables {
  tables ??= JSON.parse(readFileSync(packagePath('dist/assets/letters.json'), 'utf8')) as LetterTables;
  return tables;
}

/** Takes up no room, so a word runs on through it. NUL is here for UTF-16 read as bytes, the tatweel only stretches. */
export const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{M}\0\u0640]/u;

/** Marks that writers leave out: not the vowels of Indic scripts, nor the voicing marks of kana. */
const ACCENT = /(?![\u0900-\u1aaf\u3099-\u309c])\p{M}/u;
const IGNORED = /[\p{Default_Ignorable_Code_Point}\u0640\u02b9-\u02ff\ua78b\ua78c]/u;
const SPELLS = /[\p{L}\p{M}\p{Nd}\p{Nl}\u24b6-\u24e9\u2f00-\u2fd5\u{1f130}-\u{1f149}]/u;
const TRANSLITERATED = /[\p{Script=Latin}\p{Nd}]/u;

/**
 * Gives the symbols that a character spells: lower case, without accent, width or ligature, and Latin where it looks
 * Latin. Separators and invisible characters spell none. Names and text go through the same fold.
 */
export type Fold = (codePoint: number) => string;

const caseless = (text: string): string => text.toLowerCase().toUpperCase().toLowerCase();

const lookAlike = (letter: string): string | undefined => letterTables().lookAlikes[letter];

/**
 * Greek nu looks like v, and its capital like N. A letter that some name uses must fold alike in both cases;
 * any other folds by its own shape.
 */
export function createFold(names: Iterable<string>): Fold {
  const inNames = new Set<string>();
  for (const name of names)
    if (/[^ -~]/.test(name)) for (const letter of caseless(name.normalize('NFKD'))) inNames.add(letter);

  function foldPart(part: string): string {
    if (/[a-z\d]/i.test(part)) return part.toLowerCase();
    if (!SPELLS.test(part) || ACCENT.test(part) || IGNORED.test(part)) return '';
    if (TRANSLITERATED.test(part)) return letterTables().transliterations[part] ?? '';
    const lower = caseless(part);
    return (inNames.has(lower) ? (lookAlike(lower.toUpperCase()) ?? lookAlike(lower)) : lookAlike(part)) ?? lower;
  }

  const known: string[] = [];
  const foldCharacter = (character: string): string =>
    character < '\x80'
      ? character.toLowerCase().replace(/[^a-z\d]/, '')
      : SPELLS.test(character) && !IGNORED.test(character)
        ? Array.from(character.normalize('NFKD'), foldPart).join('')
        : '';
  return (codePoint) => (known[codePoint] ??= foldCharacter(String.fromCodePoint(codePoint)));
}

export function foldText(text: string, fold: Fold): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase().replace(/[^a-z0-9]+/g, '');
  let symbols = '';
  for (const character of text) symbols += fold(character.codePointAt(0) ?? 0);
  return symbols;
}

/** Merges the symbols that pass for each other: i, l and 1; o and 0. Whether they may is judged afterwards. */
export function coarse(symbol: number): number {
  return symbol === 0x6c || symbol === 0x31 ? 0x69 : symbol === 0x30 ? 0x6f : symbol;
}
