const AND = /\s*&\s*|\s+(?:and|\+)\s+/gi;

/** How German and Nordic letters are typed where they are not to be had. */
const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };

/** What an ASCII-only program leaves of a Latin name: "Fj?llbryggeri". Too little of a short one is left to know it by. */
function damaged(name: string): string[] {
  const forms = [name.normalize(), name.normalize('NFKD').replace(/\p{M}/gu, '')];
  return forms
    .filter((form) => /(?![ -~])\p{L}/u.test(form) && /^(?:[^a-z]*[a-z]){10}/i.test(form))
    .filter((form) => !/(?!\p{sc=Latin})\p{L}/u.test(form))
    .map((form) => form.replace(/[^ -~]/gu, '?'));
}

/** The ways to write some words that differ in their letters. Case, accents and separators are the fold's concern. */
export function spellingsOf(words: string): string[] {
  if (/^[a-z ]+$/i.test(words) && !/^the | and /i.test(words)) return [words];
  const spellOut = (letter: string): string => SPELLED_OUT[letter.toLowerCase()] ?? letter;
  // "The Kestrel Group" is also written without its article. "The Times" is not just any times.
  const spellings = [words, words.replace(/^the\s+(?=\S+\s+\S)/i, '')]
    .flatMap((spelling) => [spelling.replace(AND, ' & '), spelling.replace(AND, ' and ')])
    .flatMap((spelling) => [spelling, spelling.normalize().replace(/[äöüøå]/gi, spellOut)]);
  return [...new Set([...spellings, ...damaged(words)])];
}
