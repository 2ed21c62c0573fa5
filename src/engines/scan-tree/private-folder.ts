import { lstatSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { withCleanup } from '../../io/on-exit.ts';
import { causeOf, Refusal } from '../../refusal.ts';

const OURS = /^leak-sweep-private-(\d+)-\w+$/;

function remove(folder: string): void {
  // Threads may still be writing. Under another name the folder gets no more files.
  const aside = `${folder}_`;
  try {
    renameSync(folder, aside);
  } catch {
    // It is gone already, or Windows will not move a folder in use.
  }
  for (const path of [aside, folder]) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

/** A folder that only this user can read, for all that holds the registry or the candidate's text. It goes on every exit. */
export async function withPrivateFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  let folder: string | undefined;
  return withCleanup(
    () => folder && remove(folder),
    async () => {
      try {
        folder = mkdtempSync(resolve(tmpdir(), `leak-sweep-private-${process.pid}-`));
      } catch (error) {
        const remedy = 'Set TMPDIR (TEMP on Windows) to a writable folder.';
        throw new Refusal('write-failed', `the private folder could not be made (${causeOf(error)})`, remedy);
      }
      return work(folder);
    },
  );
}

function isAbandoned(folder: string, owner: number): boolean {
  // In a container, each run may get the same process id.
  if (owner === process.pid) return lstatSync(folder).mtimeMs < Date.now() - (process.uptime() + 0.1) * 1000;
  try {
    process.kill(owner, 0);
    return false;
  } catch (error) {
    return causeOf(error) === 'ESRCH';
  }
}

/** Removes the private folders of runs that were killed. It does what it can: another user's are not ours to remove. */
export function removeAbandonedFolders(): void {
  const attempt = (step: () => void): void => {
    try {
      step();
    } catch {}
  };
  attempt(() => {
    for (const name of readdirSync(tmpdir())) {
      const [folder, owner] = [join(tmpdir(), name), OURS.exec(name)?.[1]];
      if (owner) attempt(() => isAbandoned(folder, Number(owner)) && rmSync(folder, { recursive: true }));
    }
  });
}
