import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, resolve } from 'node:path';

/** Windows spells it `Path`, and ignores the case only on the main thread: a worker has a plain copy of `process.env`. */
function pathVariable(): string | undefined {
  const { env, platform } = process;
  return (
    env.PATH ?? (platform === 'win32' ? Object.entries(env).find(([name]) => /^path$/i.test(name))?.[1] : undefined)
  );
}

/** A relative folder on PATH would let the working directory supply the program. Windows allows quotes around one. */
export const searchPath = (): string[] =>
  (pathVariable() ?? '')
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => isAbsolute(folder));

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
