import type { Gap } from '../results/report.ts';

/** What to examine: one tree, a range of history, or both. */
export interface Source {
  /** The files and folders to be published. */
  paths?: readonly string[];
  /** A revision, whose tree is read as git holds it. */
  git?: string;
  /** The index: all that the next commit would hold, or with `changes` only what differs from HEAD. */
  staged?: boolean | 'changes';
  /** A range of commits, such as `origin/main..HEAD`. */
  history?: string;
  /** Texts that are published but are in no file, such as a commit's message. */
  texts?: readonly { path: string; place: string; bytes: Uint8Array }[];
  /** A folder of the git repository. By default the working directory. */
  repository?: string;
}

export interface Blob {
  repository: string;
  id: string;
}

export interface Entry {
  /** Relative to the candidate's root, with forward slashes. */
  path: string;
  /** Where to read it: a file's name (as bytes, if it is not UTF-8), a blob, or the content as a latin1 string. */
  file: string | Uint8Array | Blob | { bytes: string };
  size: number;
  /** Set only on entries from history: their place in it, such as "commit 1a2b3c". */
  past?: string;
}

export function isBlob(file: Entry['file']): file is Blob {
  return typeof file === 'object' && 'id' in file;
}

export interface Link {
  path: string;
  target: string;
}

/** What is about to be published. Nothing in it is masked yet. */
export interface Candidate {
  /** The path of its root, relative to the top of the repository. It is not published, and so not scanned. */
  root?: string;
  entries: Entry[];
  /** Symbolic links. One that does not lead to something scanned is among the gaps too. */
  links: Link[];
  emptyFolders: string[];
  gaps: Gap[];
  /** How many files and folders each exclusion left out. */
  excluded: Map<string, number>;
  /** The paths of files whose content is left to an earlier certificate or another shard. */
  otherPaths?: string[];
  /** Its tree is that of a commit or of the index. */
  isFromGit?: boolean;
  /** The commit whose tree this is. */
  commit?: string;
  history?: History;
  /** It holds only the files that changed, so it cannot be certified or open the gate. */
  isPartial?: boolean;
}

export interface History {
  /** As it was given. */
  range: string;
  commits: number;
  /** Of the ids of all objects in the range. */
  digest: string;
  /** The paths that only history has, each with the place where it first stands. */
  paths: Map<string, string>;
}

export function emptyCandidate(exclude: readonly string[] = []): Candidate {
  return { entries: [], links: [], emptyFolders: [], gaps: [], excluded: new Map(exclude.map((glob) => [glob, 0])) };
}
