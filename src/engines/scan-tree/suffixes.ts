/**
 * Some built-in rules fire only in files of a certain name, while other names make an engine skip a file. So a piece
 * never has its original's name, only one of these fixed endings.
 */
const SUFFIXES: readonly [RegExp, string][] = [
  [/\.(?:tf|hcl)$/i, '.tf'],
  [/\.ya?ml$/i, '.yaml'],
  [/\.php$/i, '.php'],
  [/nuget\.config$/i, '.nuget.config'],
];

export const PLAIN_SUFFIX = '.txt';

export function suffixFor(name: string): string {
  return SUFFIXES.find(([ending]) => ending.test(name))?.[1] ?? PLAIN_SUFFIX;
}

/** One rule fires on this ending alone, so such a file gets a piece that stands for its name. */
export const KEY_STORE_SUFFIX = '.p12';

export function isKeyStore(name: string): boolean {
  return /\.(?:p12|pfx)$/i.test(name);
}
