import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { isWithin, realPath } from '../io/write.ts';

/** A folder's path relative to the top of its git repository, or else to the working directory, if it lies below. */
export function rootInRepository(folder: string): string | undefined {
  const real = realPath(folder);
  let top = real;
  while (!existsSync(join(top, '.git')) && dirname(top) !== top) top = dirname(top);
  if (!existsSync(join(top, '.git'))) top = realPath('.');
  return (isWithin(real, top) && relative(top, real).split(sep).join('/')) || undefined;
}
