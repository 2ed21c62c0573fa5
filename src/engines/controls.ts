import { randomInt } from 'node:crypto';
import { MARKER_KEYWORD, markerOf, markerPrefix } from '../controls/markers.ts';
import { tally } from '../controls/tally.ts';
import type { Controls } from '../results/report.ts';
import type { CustomRule, Occurrence, Output } from './adapter.ts';
import { disarmed, type Piece, PieceWriter, roomIn, type Tree } from './scan-tree/pieces.ts';
import { PLAIN_SUFFIX } from './scan-tree/suffixes.ts';
import type { TranslatedRule } from './translate.ts';

/** A piece of our own, and what must come back from it. Nothing found in one is ever a finding. */
interface Planted {
  piece: Piece;
  isMet(occurrence: Occurrence): boolean;
  /** Ends the sentence "gitleaks did not ...". */
  duty: string;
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

/** Writes the samples, the canaries and the span control into a tree, as content is written. */
export function plantControls(
  tree: Tree,
  nonce: string,
  translated: readonly TranslatedRule[],
  idOf: (rule: number) => string,
): ControlPlan {
  const writer = new PieceWriter(tree, nonce, '0-0');
  const planted: Planted[] = [];
  const plant = (text: string, ...duties: Omit<Planted, 'piece'>[]): void => {
    writer.add('', disarmed(Buffer.from(text)), PLAIN_SUFFIX);
    writer.flush();
    for (const duty of duties) planted.push({ ...duty, piece: writer.pieces.at(-1) as Piece });
  };

  for (const { id, samples } of translated) {
    for (const { rule, text } of samples)
      plant(text, { isMet: (occurrence) => occurrence.rule === id, duty: `find the sample of rule ${idOf(rule)}` });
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

/** The pieces of the candidate, under the name by which a message knows their source. */
export type Content = readonly { subject: string; pieces: readonly Piece[] }[];

/** Holds an engine's output against all that was planted and written. `byFile` gives its sightings in each piece. */
export function checkControls(
  controls: Controls,
  name: string,
  { nonce, planted, pieces }: ControlPlan,
  content: Content,
  { totals, errors, byFile }: Omit<Output, 'sightings'> & { byFile: ReadonlyMap<string, readonly Occurrence[]> },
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
    tally(controls, expected, returned, () => `${name} returned ${returned} of ${expected} markers from ${subject}`);
  }
  check(totals.bytes === bytes && (totals.files ?? files) === files, 'did not count all that it was given as read');
  check(errors === 0, 'logged an error');
}
