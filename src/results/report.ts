import type { Waiver } from '../config/schema.ts';
import type { EngineRecord } from '../engines/engine.ts';
import type { PlaceKind } from '../extract/places.ts';
import type { Form } from '../match/forms.ts';

export type ScanVerdict = 'clean' | 'findings' | 'unavailable';

/** The two others end in exit code 0 and vouch for nothing: an overridden gate, and `extract`, which seeks nothing. */
export type Verdict = ScanVerdict | 'overridden' | 'extracted';

/**
 * Something that must not be published. `Text` is the type of the fields that hold a user's words: `Masked` on the way
 * out of a scan. The fields that say "only when revealing" are the only ones unfit for a public log.
 */
export interface Finding<Text extends string = string> {
  rule: Text;
  /** The file on disk, relative to the candidate's root, with forward slashes. */
  path: Text;
  /** The way to the place inside the file, in words that an editor can follow. */
  location: Text;
  /** The line in the file on disk, where it has lines. */
  line?: number;
  message: Text;
  /** How to remove it. */
  remedy: string;
  /** For a name: the way in which it is written here. */
  form?: Form;
  /** The kind of place, and whether it is one that a reader does not see. */
  place?: PlaceKind;
  hidden?: boolean;
  /** In history: how many commits hold this same text, if several do. */
  commits?: number;
  /** The id of the claim concerned. */
  claim?: Text;
  /** For a stale reference or version on a site: the text as the page has it. */
  text?: Text;
  /** For a finding in a built page: its Markdown source, relative to `--source`. */
  source?: { path: Text; line?: number };
  /** The engines that found it. */
  engines?: string[];
  /** The name as the registry lists it. Only when revealing. */
  name?: Text;
  /** Where `name` is an alias, a former name or a domain: the first name of its rule. Only when revealing. */
  aliasOf?: Text;
  /** The text as it is written. Only when revealing. */
  matched?: Text;
  /** The matched text in its surroundings, and where in them it starts and ends. Only when revealing. */
  excerpt?: Text;
  highlight?: [start: number, end: number];
  /** A `data:image/png` URI of the page or image with the hit boxed. Only when revealing. */
  picture?: Text;
  /** With `suggestWaivers`: the waiver that would accept it. */
  waiver?: Waiver;
}

/** How many findings one rule has. */
export interface RuleCount {
  rule: string;
  /** Only when revealing. */
  name?: string;
  findings: number;
  files: number;
  /** Those in a place that a reader does not see. */
  hidden: number;
}

/** Something that was not examined. Without a path it concerns the whole run. */
export interface Gap<Text extends string = string> {
  reason: string;
  path?: Text;
  location?: Text;
  message: string;
  /** The one step that mends it. */
  remedy: string;
  /** The digest by which a waiver can accept this gap. A gap without one cannot be waived. */
  sha256?: string;
  /** The digests of the inner files or layers that hold the gap, outermost first. A waiver can name any of them too. */
  innerSha256?: string[];
  /** With `suggestWaivers`: the waiver that would accept it. */
  waiver?: Waiver;
}

export interface Controls<Text extends string = string> {
  expected: number;
  observed: number;
  /** One sentence for each control that was not observed. */
  missing: Text[];
}

/** The result of either command: what `--format json` prints, and all that the other formats know. */
export interface Report<Text extends string = string> {
  tool: 'leak-sweep' | 'site-honesty';
  version: string;
  verdict: Verdict;
  /** Where there are findings: their counts by rule, the largest first. */
  byRule?: RuleCount[];
  /** Set when findings and gaps show names, so that the report must stay private. */
  revealed?: boolean;
  /** The way from the top of the repository to the candidate's root, masked. Absent if there is none, or it is not known. */
  root?: string;
  findings: Finding[];
  gaps: Gap[];
  controls: Controls<Text>;
  /** The engines that ran, where there were external ones. */
  engines?: EngineRecord[];
  /** Counts of what was examined, by plural noun: `{ files: 3, bytes: 1200, rules: 8 }`. */
  coverage: Record<string, number>;
  /** From a command that scans nothing, such as `verify`: what its verdict means, in place of the counts. */
  summary?: string;
  /** Whatever made this run look at less: exclusions, waivers, switches. Printed with the verdict. */
  narrowings: Text[];
  /** Questions that this run did not ask, so that `clean` is not read as more than it is. */
  notAsked: Text[];
  warnings: Text[];
  /** What else is worth knowing, such as which columns of a spreadsheet were read. */
  notes?: Text[];
  /** With `--reveal`: the names whose everyday words had uses that were not taken for names, the most first. */
  passedOver?: { name: string; uses: number }[];
  /** With `--suggest-waivers`: one for each finding and gap that can be waived. */
  suggestedWaivers?: Waiver[];
  /** With `planRewrite` and `reveal`, where something was found. */
  historyRewrite?: HistoryRewrite;
}

/** The content of the input files for git-filter-repo. They hold the names. */
export interface HistoryRewrite {
  /** For `--replace-text` and `--replace-message`. */
  replacements: string;
  /** For `--mailmap`. */
  mailmap: string;
  /** For `--paths-from-file`. */
  renames: string;
  /** How many findings these files do not remove, since they are not in plain text. */
  beyondReach: number;
}
