import type { Entry } from '../candidate/candidate.ts';
import type { OpenAccount } from '../controls/accounts.ts';
import type { Sample } from '../controls/samples.ts';
import type { Round, Shown } from '../engines/external.ts';
import type { Trail } from '../extract/places.ts';
import type { ExtractContext, ExtractSettings, GapPiece } from '../extract/types.ts';
import type { Collected, CollectSettings } from '../inspect/collect.ts';
import type { NeedleTable } from '../match/needle-table.ts';
import type { Rule } from '../registry/rule.ts';
import type { RawFinding } from '../results/raw-finding.ts';
import type { Gap } from '../results/report.ts';

/** What every thread of a run is told once. Like tasks and results, it is plain data. */
export interface Setup extends ExtractSettings {
  rules: readonly Rule[];
  needles: NeedleTable;
  nonce: string;
  reveal: boolean;
  /** The globs of `--exclude`, which reach into archives. */
  exclude?: readonly string[];
  /** A folder to write the scan tree to. */
  treeFolder?: string;
  /** Set by `inspect`, and by the rule pack for hidden content. */
  collect?: CollectSettings;
  /** Set when external engines run. */
  round?: Round;
  /** One flag for each reader, set by the thread that takes on its canary. */
  canaryClaims: Int32Array;
  /** How many findings and gaps all threads together have listed. */
  listed: Int32Array;
}

export type Task =
  | { kind: 'file'; entry: Entry; share: ExtractContext['share'] }
  /** Each line is a path, or a link with its target. */
  | { kind: 'paths'; lines: { path: string; text: string }[] }
  | { kind: 'samples'; samples: readonly Sample[] }
  | { kind: 'canary'; reader: string };

export interface TaskResult {
  findings: RawFinding[];
  /** What the extractors could not read. */
  gaps: { gap: GapPiece; trail: Trail }[];
  /** Set when the file as a whole was not read. */
  failure?: Gap;
  sha256?: string;
  size?: number;
  /** How many entries of archives each glob left out. */
  excluded: Map<string, number>;
  /** The ids of the readers relied on. */
  used: string[];
  picturesHoldText: boolean;
  textsSearched: number;
  /** Two are due for each text. */
  markers: number;
  /** By rule: the uses of everyday words that were not taken for names. */
  passedOver: Map<number, number>;
  /** The listed words that stand in other people's names, in lower case. */
  othersSurnames: Set<string>;
  /** How many accounts of a file's bytes, pages or parts added up. */
  balancedAccounts: number;
  /** Those that did not. Another thread's share of the file may cover the rest. */
  openAccounts: OpenAccount[];
  /** For the samples: the rule under test where it fired, or else -1. */
  fired?: Int32Array;
  /** The canaries that this task's thread took on: by reader, where the phrase was found. */
  canaries: [reader: string, locations: string[]][];
  /** When the scan tree is written: each file of it, and what it shows. */
  written: { file: string; location: string }[];
  shown?: Shown;
  collected?: Collected;
}

export function emptyResult(): TaskResult {
  return {
    findings: [],
    gaps: [],
    excluded: new Map(),
    used: [],
    picturesHoldText: false,
    textsSearched: 0,
    markers: 0,
    passedOver: new Map(),
    othersSurnames: new Set(),
    balancedAccounts: 0,
    openAccounts: [],
    canaries: [],
    written: [],
  };
}
