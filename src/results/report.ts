import type { Waiver } from '../config/schema.ts';
import type { EngineRecord } from '../engines/engine.ts';

export type Verdict = 'clean' | 'findings' | 'unavailable';

/** Something that must not be published. Every field but `excerpt` and `picture` is safe for a public log. */
export interface Finding {
  rule: string;
  /** The file on disk, relative to the candidate's root, with forward slashes. */
  path: string;
  /** The way to the place inside the file, in words that an editor can follow. */
  location: string;
  /** The line in the file on disk, where it has lines. */
  line?: number;
  message: string;
  /** How to remove it. */
  remedy: string;
  /** The id of the claim concerned. */
  claim?: string;
  /** The engines that found it. */
  engines?: string[];
  /** The matched text in its surroundings. Present only when revealing. */
  excerpt?: string;
  /** A `data:image/png` URI of the page or image with the hit boxed. Present only when revealing. */
  picture?: string;
}

/** Something that was not examined. Without a path it concerns the whole run. */
export interface Gap {
  reason: string;
  path?: string;
  location?: string;
  message: string;
  /** The one step that mends it. */
  remedy: string;
  /** The digest by which a waiver can accept this gap. A gap without one cannot be waived. */
  sha256?: string;
}

export interface Controls {
  expected: number;
  observed: number;
  /** One sentence for each control that was not observed. */
  missing: string[];
}

/** The result of either command: what `--format json` prints, and all that the other formats know. */
export interface Report {
  tool: 'leak-sweep' | 'site-honesty';
  version: string;
  verdict: Verdict;
  /** The way from the top of the repository to the candidate's root, masked. Absent if there is none, or it is not known. */
  root?: string;
  findings: Finding[];
  gaps: Gap[];
  controls: Controls;
  /** The engines that ran, where there were external ones. */
  engines?: EngineRecord[];
  /** Counts of what was examined, by plural noun: `{ files: 3, bytes: 1200, rules: 8 }`. */
  coverage: Record<string, number>;
  /** From a command that scans nothing, such as `verify`: what its verdict means, in place of the counts. */
  summary?: string;
  /** Whatever made this run look at less: exclusions, waivers, switches. Printed with the verdict. */
  narrowings: string[];
  /** Questions that this run did not ask, so that `clean` is not read as more than it is. */
  notAsked: string[];
  warnings: string[];
  /** With `--suggest-waivers`: one for each finding and gap that can be waived. */
  suggestedWaivers?: Waiver[];
}
