import type { Answer, Engine } from '../engines/engine.ts';
import { isKeyStore, KEY_STORE_SUFFIX, suffixFor } from '../engines/scan-tree/suffixes.ts';
import type { View } from '../extract/decode/index.ts';
import { placeIn } from '../extract/driver.ts';
import { shortfallOf } from '../extract/input-account.ts';
import { describeTrail, type Trail } from '../extract/places.ts';
import type { Sink } from '../extract/sink.ts';
import type { GapPiece, TextPiece } from '../extract/types.ts';
import { count } from '../report/numbers.ts';
import { addCount } from '../results/group-by.ts';
import type { FindingPlace } from '../results/raw-finding.ts';
import type { Setup, TaskResult } from './tasks.ts';

/** A text that was searched, with the way back from it to a place in a file. */
export interface SearchedText {
  view: View;
  piece: TextPiece;
  trail: Trail;
}

/** What the sinks of one task share. */
export interface TaskContext {
  setup: Setup;
  result: TaskResult;
  /** Unique in the run. The ids of the task's texts start with it. */
  id: string;
  engine: Engine;
}

/** The findings and gaps of a run. Past this, memory is kept bounded by listing only the first of each file. */
const MAX_LISTED = 200_000;

const TOO_MANY: GapPiece = {
  kind: 'gap',
  reason: 'limit-reached',
  detail: `the run has more than ${count(MAX_LISTED, 'findings')} and gaps, and the rest of this file's are not listed`,
  remedy: 'Remove what is listed and run again.',
};

/** External engines know a key store by its file name, so they are shown a stand-in text under such a name. */
const KEY_STORE_NAME: Omit<SearchedText, 'trail'> = {
  view: { kind: 'view', text: Buffer.from('~'), via: [], origin: () => 0 },
  piece: { kind: 'text', text: '~', place: 'its name', placeKind: 'file-name' },
};

const isCutShort = ({ gaps }: TaskResult): boolean => gaps.at(-1)?.gap === TOO_MANY;

/** Whether there is room for one more finding or gap. Where there is none, the file gets a gap that says so. */
export function mayList({ setup, result }: TaskContext, listedSoFar: readonly unknown[]): boolean {
  if (Atomics.add(setup.listed, 0, 1) < MAX_LISTED || listedSoFar.length === 0) return true;
  if (!isCutShort(result)) result.gaps.push({ gap: TOO_MANY, trail: [] });
  return false;
}

/** The place of an offset in a searched text. */
export function placeOf({ view, piece, trail }: SearchedText, at: number): Omit<FindingPlace, 'path'> {
  const offset = view.origin(at);
  const line = trail.length === 0 ? piece.lineAt?.(offset) : undefined;
  return { trail, spot: placeIn(piece, offset), line, offset, isEncoded: view.via.includes('base64') };
}

/** Sends each text to the engine, and records its markers, the gaps and the readers used. */
export function createSearchSink(
  context: TaskContext,
  onAnswer: (answer: Answer, text: SearchedText, id: string) => void | Promise<void>,
): Sink {
  const { setup, result, engine } = context;
  const suffixes = new WeakMap<Trail, string>();

  function search(text: SearchedText, suffix?: string): void | Promise<void> {
    // Nothing more of this file can be listed, and its gap says so.
    if (result.findings.length > 0 && isCutShort(result)) return;
    const ocr = text.piece.ocr ?? false;
    const id = `${context.id}-${result.textsSearched++}`;
    const answer = engine.search({ id, text: text.view.text, ocr, suffix });
    result.markers += answer.markers;
    // Other views and readings repeat the same words.
    if (text.view.via.length === 0 && !text.piece.secondaryReading)
      for (const rule of answer.passedOver ?? []) addCount(result.passedOver, rule);
    for (const word of answer.othersSurnames ?? []) result.othersSurnames.add(word);
    result.picturesHoldText ||= ocr;
    return onAnswer(answer, text, id);
  }

  return {
    text: (view, piece, trail) => search({ view, piece, trail }, suffixes.get(trail)),
    opened(file, trail) {
      if (!setup.round) return;
      suffixes.set(trail, suffixFor(file));
      if (isKeyStore(file)) return search({ ...KEY_STORE_NAME, trail }, KEY_STORE_SUFFIX);
    },
    finding() {},
    accounted(account, reader, trail) {
      if (shortfallOf(account) === 0) result.balancedAccounts++;
      else result.openAccounts.push({ ...account, reader, location: describeTrail(trail) });
    },
    gap(gap, trail) {
      if (mayList(context, result.gaps)) result.gaps.push({ gap, trail });
    },
    excluded(glob) {
      addCount(result.excluded, glob);
    },
    used(id) {
      if (!result.used.includes(id)) result.used.push(id);
    },
  };
}
