import { byteRange } from '../input-account.ts';
import { asBuffer } from '../source.ts';
import { BARRIER, lastAtMost } from '../text-builder.ts';
import type { AccountPiece, TextPiece } from '../types.ts';
import { ByteReader } from './byte-reader.ts';
import { type RunOptions, runsOf, type TextRun } from './text-runs.ts';

const WINDOW_BYTES = 1 << 20;
const OVERLAP_BYTES = 512;

/** Runs this close are fields of one record, and a name may go on from one to the next. */
const NEIGHBOUR_BYTES = 8;

const RUNS_PER_PIECE = 50_000;

type StringsPiece = TextPiece & { text: string };

interface JoinOptions {
  /** The offset in the file of the bytes that the runs are in. */
  base?: number;
  /** Each run is a whole string, so no name goes on from one to the next. */
  areApart?: boolean;
}

/** Joins any number of runs into pieces of a moderate size. */
export function* piecesOf(runs: Iterable<TextRun>, options?: JoinOptions): Iterable<TextPiece> {
  const batch: TextRun[] = [];
  for (const run of runs) if (batch.push(run) === RUNS_PER_PIECE) yield pieceOf(batch.splice(0), options);
  if (batch.length > 0) yield pieceOf(batch, options);
}

/** Joins runs into one piece that knows the offset of each. */
function pieceOf(runs: Iterable<TextRun>, { base = 0, areApart }: JoinOptions = {}): StringsPiece {
  const parts: string[] = [];
  const origins: number[] = [];
  let last: TextRun | undefined;
  for (const run of runs) {
    const distance = last ? run.start - last.end : 0;
    parts.push((!areApart && distance >= 0 && distance <= NEIGHBOUR_BYTES ? '\t' : BARRIER) + run.text);
    origins.push(base + run.start);
    last = run;
  }
  let starts: number[] | undefined;
  function locate(offset: number): string {
    let size = 0;
    starts ??= parts.map((part) => {
      const start = size;
      size += Buffer.byteLength(part);
      return start;
    });
    return `string at byte ${origins[lastAtMost(starts, offset)]}`;
  }
  return { kind: 'text', text: parts.join(''), locate };
}

/** The readable text in opaque bytes: UTF-8, legacy code pages, UTF-16 and UTF-32. `scripts` are the registry's. */
export function readStrings(bytes: Uint8Array, scripts: readonly string[] = [], base = 0): StringsPiece {
  return pieceOf(runsOf(asBuffer(bytes), { scripts }), { base });
}

/** The strings of any number of bytes, a window at a time. The pieces cover those bytes, counted from `base`. */
export async function* stringsOf(
  content: Buffer | AsyncIterable<Buffer>,
  options: RunOptions,
  base = 0,
): AsyncIterable<TextPiece | AccountPiece> {
  const reader = new ByteReader(content);
  for (;;) {
    const window = await reader.peek(WINDOW_BYTES);
    const start = base + reader.position;
    const runs = runsOf(window, options);
    const covers = byteRange(start, start + window.length);
    yield runs.length > 0 ? { ...pieceOf(runs, { base: start }), covers } : { kind: 'account', covers };
    if (window.length < WINDOW_BYTES) return;
    // The next window opens between words, so that the tail of a word is not taken for a whole one.
    let step = WINDOW_BYTES - OVERLAP_BYTES;
    while (step > WINDOW_BYTES - 2 * OVERLAP_BYTES && (window[step] ?? 0) >= 0x30) step--;
    await reader.take(step);
  }
}
