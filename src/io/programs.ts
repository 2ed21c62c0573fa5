import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';

/** A relative folder on PATH would let the working directory supply the program. */
export const searchPath = (): string[] =>
  (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** A program at its given path, or else on PATH. Left to itself, Windows would look in the working directory first. */
export function locateProgram(name: string, path?: string): string | undefined {
  const places = path === undefined ? searchPath().map((folder) => join(folder, name)) : [resolve(path)];
  return places.flatMap((place) => (process.platform === 'win32' ? [`${place}.exe`, place] : place)).find(isProgram);
}
