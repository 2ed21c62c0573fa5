import type { CurrentNames } from './current-names.ts';
import type { Commit, History } from './history.ts';
import type { Mention } from './mentions.ts';

export interface PageMentions {
  /** The page's path in the site. */
  path: string;
  /** The path of its source in the repository. */
  source: string;
  mentions: readonly Mention[];
}

/** What is known of the project, against which its docs are judged. */
export interface Evidence {
  history: History;
  current: CurrentNames;
  /** The files of the repository, as it is now. */
  files: readonly string[];
  read(path: string): string;
  ownNames: ReadonlySet<string>;
  /** Whether a path is on disk, or is one that git ignores, such as a build's output. */
  isGenerated(path: string): Promise<boolean>;
}

/** A mention of something that a commit removed. It is stale if the page already had it then. */
export interface Suspect {
  page: PageMentions;
  mention: Mention;
  commit: Commit;
  /** The file that defined the name, or the path itself. */
  path: string;
  /** What the page should probably say now. */
  successor(): Promise<string | undefined>;
}
