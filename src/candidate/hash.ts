import type { Gap } from '../results/report.ts';
import type { Entry } from './candidate.ts';
import { readEntry } from './read.ts';

export interface Hashed {
  files: { path: string; sha256: string; size: number }[];
  gaps: Gap[];
}

/** The digests of some files, which are not otherwise read. */
export async function hashEntries(entries: readonly Entry[]): Promise<Hashed> {
  const hashed: Hashed = { files: [], gaps: [] };
  for (const entry of entries) {
    const reading = await readEntry(entry);
    if (reading.gap) hashed.gaps.push(reading.gap);
    else {
      hashed.files.push({ path: entry.path, sha256: reading.sha256, size: reading.size });
      if (reading.failure) hashed.gaps.push(reading.failure);
    }
  }
  return hashed;
}
