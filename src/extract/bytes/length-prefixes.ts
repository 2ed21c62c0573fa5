/** The Latin letters that a small number turns into when it is read as UTF-16 a byte out of step. */
const COUNT = /[\u0100\u0200\u1e00]/;

/** Drops the words that are such numbers: they have one of these letters, and no two plain ones together. */
export function withoutCounts(text: string): string {
  if (!COUNT.test(text)) return text;
  return text.replace(/\p{sc=Latin}+/gu, (word) => (COUNT.test(word) && !/[a-z]{2}/i.test(word) ? ' ' : word));
}
