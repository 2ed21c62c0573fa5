import type { Gap } from '../verdict/report.ts';

export interface Entry {
  /** Relative to the candidate's root, with forward slashes. */
  path: string;
  /** Where to read it. Bytes, where its name is not UTF-8. */
  file: string | Uint8Array;
  size: number;
}

export interface Link {
  path: string;
  target: string;
}

/** What is about to be published. Nothing in it is masked yet. */
export interface Candidate {
  entries: Entry[];
  /** Symbolic links. One that does not lead to something scanned is among the gaps too. */
  links: Link[];
  emptyFolders: string[];
  gaps: Gap[];
  /** How many files and folders each exclusion left out. */
  excluded: Map<string, number>;
}
