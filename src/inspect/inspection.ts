import type { Controls, Gap } from '../results/report.ts';
import type { HiddenKind } from './hidden-kinds.ts';
import type { ListedName } from './names/group.ts';

export interface HiddenContent {
  kind: HiddenKind;
  /** The file on disk, relative to the candidate's root. */
  path: string;
  location: string;
  /** Its lines or cells with a bar between them, cut after 4,000 characters. Empty for a picture with no text. */
  text: string;
  /** How to remove it. */
  remedy: string;
}

export interface Picture {
  path: string;
  location: string;
  /** A reader sees none of it, or only a part. */
  hidden: boolean;
  /** How often it stands in the files. */
  count: number;
  /** A small `data:image/jpeg` URI. */
  thumbnail: string;
}

/** The result of `inspect`: what `--format json` prints. Nothing in it is masked, and it has no verdict. */
export interface Inspection {
  tool: 'leak-sweep';
  version: string;
  /** Everything was read, and every control was observed. */
  complete: boolean;
  hiddenContent: HiddenContent[];
  names: ListedName[];
  /** Present when thumbnails were asked for. */
  pictures?: Picture[];
  gaps: Gap[];
  controls: Controls;
  /** Counts of what was read, by plural noun. */
  coverage: Record<string, number>;
  /** The options that made this run read less, in words. */
  narrowings: string[];
  warnings: string[];
}
