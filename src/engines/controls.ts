import { randomInt } from 'node:crypto';
import { MARKER_KEYWORD, markerOf, markerPrefix } from '../controls/markers.ts';
import { tally } from '../controls/tally.ts';
import { digits } from '../report/numbers.ts';
import type { Controls } from '../results/report.ts';
import type { CustomRule, Occurrence, Output } from './adapter.ts';
import { type Piece, PieceWriter, roomIn, sanitised, type Tree } from './scan-tree/pieces.ts';
import { PLAIN_SUFFIX } from './scan-tree/suffixes.ts';
import type { TranslatedRule } from './translate.ts';

interface Check {
  isMet(occurrence: Occurrence): boolean;
  /** Ends the sentence "gitleaks did not ...". */
  duty: string;
}

/** A piece that we wrote, and what the engine must report in it. Nothing found in one is ever a finding. */
interface Planted extends Check {
  piece: Piece;
}

export interface ControlPlan {
  nonce: string;
  /** The rules that serve the controls alone. */
  rules: CustomRule[];
  planted: Planted[];
  pieces: Piece[];
}

const MARKER_RULE = 'ls-marker';
const HEX = '0123456789abcdef';
const ALPHANUMERIC = `${HEX}ghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ`;

const CANARIES = [
  { kind: 'GitHub', prefix: 'ghp_', alphabet: ALPHANUMERIC, length: 36 },
  { kind: 'npm', prefix: 'npm_', alphabet: ALPHANUMERIC, length: 36 },
  { kind: 'Pulumi', prefix: 'pul-', alphabet: HEX, length: 40 },
];

/** A token of a real shape that was never issued. Drawing without replacement keeps it above every entropy floor. */
export function drawToken({ prefix, alphabet, length } = CANARIES[0] as (typeof CANARIES)[number]): string {
  const bag = [...alphabet.repeat(Math.ceil(length / alphabet.length))];
  const token = prefix + Array.from({ length }, () => bag.splice(randomInt(bag.length), 1)).join('');
  return /false/i.test(token) ? drawToken({ kind: '', prefix, alphabet, length }) : token;
}

/** Longer than the gap that a translated name allows between its words. */
const SAMPLE_SEPARATOR = `\n${'~'.repeat(16)}\n`;
/** A batch fits the smallest piece, and stays under TruffleHog's limit of 100 matches in a chunk. */
const BATCH = { samples: 50, bytes: 8000 };

type Sample = TranslatedRule['samples'][number] & { id: string };

/**
 * The samples that can share a piece. An engine spends more on opening a file than on a sample, so names are batched.
 * A sample stays alone if another could match in its place: that of a pattern, or of a rule with several samples.
 */
function sampleBatches(translated: readonly TranslatedRule[]): Sample[][] {
  const batches: Sample[][] = [];
  let shared: Sample[] = [];
  let bytes = 0;
  for (const { id, finds, samples } of translated) {
    for (const sample of samples.map((own) => ({ ...own, id }))) {
      if (finds !== 'name' || samples.length > 1) {
        batches.push([sample]);
        continue;
      }
      const size = Buffer.byteLength(sample.text) + SAMPLE_SEPARATOR.length;
      if (shared.length === BATCH.samples || bytes + size > BATCH.bytes) [shared, bytes] = [[], 0];
      if (shared.push(sample) === 1) batches.push(shared);
      bytes += size;
    }
  }
  return batches;
}

/** Writes the samples, the canaries and the span control into a tree, as content is written. */
export function plantControls(
  tree: Tree,
  nonce: string,
  translated: readonly TranslatedRule[],
  idOf: (rule: number) => string,
): ControlPlan {
  const writer = new PieceWriter(tree, nonce, '0-0');
  const planted: Planted[] = [];
  const plant = (text: string, ...checks: Check[]): void => {
    writer.add('', sanitised(Buffer.from(text)), PLAIN_SUFFIX);
    writer.flush();
    for (const check of checks) planted.push({ ...check, piece: writer.pieces.at(-1) as Piece });
  };

  for (const batch of sampleBatches(translated)) {
    const checks = batch.map(({ id, rule }) => ({
      isMet: (occurrence: Occurrence) => occurrence.rule === id,
      duty: `find the sample of rule ${idOf(rule)}`,
    }));
    plant(batch.map(({ text }) => text).join(SAMPLE_SEPARATOR), ...checks);
  }
  for (const canary of CANARIES) {
    const token = drawToken(canary);
    plant(`${token} # gitleaks:allow betterleaks:allow trufflehog:ignore`, {
      isMet: ({ rule, match }) => !isCustom(rule) && match.includes(token),
      duty: `find the ${canary.kind} canary with its built-in detectors`,
    });
  }
  // Markers show that a piece was read. These two show that it was read as one chunk, and that rules are kept apart.
  const spans = ['ls-span-1', 'ls-span-2'];
  plant(
    `${'lsspan.a\n'.padEnd(roomIn(tree) - 9, `${'~'.repeat(63)}\n`)}\nlsspan.z`,
    ...spans.map((id) => ({ isMet: ({ rule }: Occurrence) => rule === id, duty: 'read a full piece as one chunk' })),
  );

  const rules = [
    { id: MARKER_RULE, regex: `${markerPrefix(nonce).replace('.', '\\.')}\\.[0-9-]+\\.[HT]`, keyword: MARKER_KEYWORD },
    ...spans.map((id) => ({ id, regex: 'lsspan\\.a[~\\n]+lsspan\\.z', keyword: 'lsspan' })),
  ];
  return { nonce, rules, planted, pieces: writer.pieces };
}

export function isCustom(rule: string): boolean {
  return /^ls-(?:rule-\d+|span-\d|marker)$/.test(rule);
}

/** The pieces of each task, with the words by which messages refer to that task. */
export type Content = readonly { subject: string; pieces: readonly Piece[] }[];

/** Checks an engine's output against all that was written to its tree. `byFile` gives what it reported in each piece. */
export function checkControls(
  controls: Controls,
  name: string,
  { nonce, planted, pieces }: ControlPlan,
  content: Content,
  { totals, errors, byFile }: Omit<Output, 'occurrences'> & { byFile: ReadonlyMap<string, readonly Occurrence[]> },
): void {
  const check = (isMet: boolean, failure: string): void =>
    tally(controls, 1, Number(isMet), () => `${name} ${failure}`);
  for (const { piece, isMet, duty } of planted) check(byFile.get(piece.file)?.some(isMet) ?? false, `did not ${duty}`);

  let [bytes, files] = [0, 0];
  for (const { subject, pieces: own } of [...content, { subject: 'its controls', pieces }]) {
    let returned = 0;
    for (const { id, file, size } of own) {
      bytes += size;
      files++;
      for (const end of ['H', 'T'] as const) {
        const marker = markerOf(nonce, id, end);
        if (byFile.get(file)?.some(({ rule, match }) => rule === MARKER_RULE && match === marker)) returned++;
      }
    }
    const expected = 2 * own.length;
    tally(
      controls,
      expected,
      returned,
      () => `${name} returned ${digits(returned)} of ${digits(expected)} markers from ${subject}`,
    );
  }
  check(totals.bytes === bytes && (totals.files ?? files) === files, 'did not count all that it was given as read');
  check(errors === 0, 'logged an error');
}
