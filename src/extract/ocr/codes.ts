const DIGITS: Record<string, string> = { O: '0', o: '0', l: '1', I: '1', S: '5', B: '8' };

/**
 * Other ways to read a word that looks like a code. Patterns are matched exactly, and nothing around a code helps the
 * engine to tell O from 0, a hyphen from a dash, or a narrow J from I.
 */
export function otherSpellings(word: string): string[] {
  if (!/\d\D?\d/.test(word)) return [];
  const mended = word
    .replace(/[-–—~]+/g, '-')
    .replace(/(?<=[A-Z])[\])}]+J?(?=-)|J[\])}I](?=-)/g, 'J')
    .replace(/(?<![A-Za-z])[\dOolISB]{3,}(?![A-Za-z])/g, (run) =>
      run.replace(/\D/g, (letter) => DIGITS[letter] ?? letter),
    );
  return [...new Set([mended, mended.replace(/I(?=[A-Z]*-\d)/g, 'J')])].filter((spelling) => spelling !== word);
}
