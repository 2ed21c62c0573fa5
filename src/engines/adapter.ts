/** A rule of ours in RE2 syntax. An engine tries it only on pieces that hold its keyword, in any case. */
export interface CustomRule {
  id: string;
  regex: string;
  keyword?: string;
}

/** One item of an engine's report. Any field but `rule` may hold a withheld name or a secret. */
export interface Occurrence {
  file: string;
  /** The id of a custom rule, or the name of a built-in detector. */
  rule: string;
  /** The text that the rule matched, after any decoding by the engine. */
  match: string;
  /** The credential within the match, and then any other parts of it. */
  values: string[];
  line: number;
}

/** Where an engine's config and output lie, outside the tree. */
export interface Files {
  config: string;
  report: string;
  stdout: string;
  stderr: string;
}

export interface Output {
  occurrences: Occurrence[];
  /** What the engine says it read. */
  totals: { bytes?: number; files?: number };
  errors: number;
}

/** All that is particular to one program. */
export interface Adapter {
  /** The largest file that it always reads as one chunk. */
  pieceBytes: number;
  /** Its Go module, by which its binary records the version. */
  module: string;
  oldest: string;
  howToGet: string;
  versionArguments: readonly string[];
  /** False if a keyword that is not ASCII never matches, which the program does not report. */
  takesUnicodeKeywords: boolean;
  configName: string;
  configOf(rules: readonly CustomRule[]): string;
  /** To be run in the tree. They keep the program offline, and make it ignore allow comments. */
  argumentsOf(files: Files): string[];
  /** Markers always fire, so only the exit code for "found something" is a success. */
  foundCode: number;
  /** Throws if the output is not what the program writes. */
  read(files: Files): Promise<Output>;
}
