import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../package.ts';

/** Declarations and notices do not run, and V8's code cache differs from one machine to the next. */
const NOT_CODE = /^types$|^THIRD-PARTY-NOTICES\.txt$|\.cache$|^\./;

function filesUnder(folder: string): string[] {
  return readdirSync(packagePath(folder), { withFileTypes: true })
    .filter(({ name }) => !NOT_CODE.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : `${folder}/${entry.name}`));
}

let known: string | undefined;

/**
 * Identifies the code that is running: the files of dist/ and the pinned versions of the packages that they load.
 * It is taken from the installed files, so a build that was patched or damaged afterwards has another digest.
 */
export function buildDigest(): string {
  if (known) return known;
  const { dependencies } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const digest = createHash('sha256').update(JSON.stringify(dependencies));
  for (const file of filesUnder('dist').sort()) {
    const bytes = readFileSync(packagePath(file));
    digest.update(`\0${file}\0${bytes.length}\0`).update(bytes);
  }
  known = digest.digest('hex');
  return known;
}
