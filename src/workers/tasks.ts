import type { Entry } from '../candidate/candidate.ts';
import type { OpenAccount } from '../controls/accounts.ts';
import type { Finders } from '../engines/engine.ts';
import type { Round, Shown } from '../engines/external.ts';
import type { ExtractContext, ExtractSettings, GapPiece } from '../extract/types.ts';
import type { Collected, CollectSettings } from '../inspect/collect.ts';
import type { Rule } from '../registry/rule.ts';
import type { Gap } from '../results/report.ts';

/** What every thread of a run is told once. Like tasks and results, it is plain data. */
export interface Setup extends ExtractSettings {
  rules: readonly Rule[];
  nonce: string;
  reveal: boolean;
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
  | { kind: 'samples' }
  | { kind: 'canary'; reader: string };

/** A hit on its way to being a finding. Nothing in it is masked yet. */
export interface Lead extends Finders {
  /** The index of a rule of the registry, or a rule that needs none. */
  rule: number | 'failed-redaction' | 'secret';
  path: string;
  /** The way to the innermost file. */
  part: string;
  location: string;
  line?: number;
  /** Where it starts in its text. */
  offset?: number;
  isNear?: boolean;
  secondaryReading: boolean;
  isRawBytes?: boolean;
  /** Found in history, where no edit of a file removes it. */
  isPast?: boolean;
  /** A fast digest of the text around it, for waivers. */
  context: string;
  excerpt?: string;
  picture?: string;
}

export interface TaskResult {
  leads: Lead[];
  /** What the extractors could not read. */
  unread: { gap: GapPiece; location: string }[];
  /** Set when the file as a whole was not read. */
  failure?: Gap;
  sha256?: string;
  size?: number;
  /** The ids of the readers relied on. */
  used: string[];
  picturesHoldText: boolean;
  projections: number;
  markers: number;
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
    leads: [],
    unread: [],
    used: [],
    picturesHoldText: false,
    projections: 0,
    markers: 0,
    balancedAccounts: 0,
    openAccounts: [],
    canaries: [],
    written: [],
  };
}
