import { count } from '../report/numbers.ts';

declare const brand: unique symbol;

/**
 * Text that holds no withheld name or secret. It comes from a `Mask` or from `safe`, so the compiler refuses a path, a
 * reason or any other user's text that has not been masked.
 */
export type Masked = string & { readonly [brand]: true };

/** Gives a text with whatever the rules find in it replaced. */
export type Mask = (text: string) => Masked;

export const WITHHELD = '[withheld]' as Masked;

/** A template of our own words, which takes only masked text and numbers. */
export function safe(literals: TemplateStringsArray, ...values: (Masked | number)[]): Masked {
  return literals.map((literal, index) => `${literal}${values[index] ?? ''}`).join('') as Masked;
}

/** `count` for a noun of our own: the type takes a literal, and refuses a string that could hold anything. */
export function counted<Noun extends string>(amount: number, plural: string extends Noun ? never : Noun): Masked {
  return count(amount, plural) as Masked;
}

/**
 * Vouches for a sentence that another module built from our own words and numbers. These are not masked: with a name
 * like "Pixels" listed, a hole in a known sentence would give it away.
 */
export function ownWords(text: string): Masked {
  return text as Masked;
}
