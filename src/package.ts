import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** The path of a file shipped in this package. Both src/ and the flat dist/ lie one level below its root. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

export const VERSION: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
