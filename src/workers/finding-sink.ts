import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { frame } from '../controls/markers.ts';
import { type EngineHit, SECRET } from '../engines/engine.ts';
import { owns } from '../extract/driver.ts';
import { describeTrail } from '../extract/places.ts';
import type { Sink } from '../extract/sink.ts';
import { asBuffer } from '../extract/source.ts';
import type { TextPiece } from '../extract/types.ts';
import { sliceText } from '../io/utf8.ts';
import { isFormatsOwnWord } from '../match/context/stock-vocabulary.ts';
import { CONTEXT_BYTES } from '../results/context.ts';
import { type FindingPlace, isFuller, joinPlaces, type RawFinding, withFinders } from '../results/raw-finding.ts';
import { createSearchSink, mayList, placeOf, type SearchedText, type TaskContext } from './search-sink.ts';

/** How much of the text on either side of a match is kept, for excerpts, waivers and allowed phrases. */
const SURROUNDING_BYTES = 240;
/** After so many findings in a run, only as much is kept as a waiver needs, so that memory stays bounded. */
const MOST_WITH_EXCERPTS = 20_000;
/** A shorter match in raw bytes may be chance, or a piece of a longer word. */
const SHORTEST_IN_RAW_BYTES = 10;
const MAX_PICTURES = 20;

/** What is known of a piece that has had a hit. */
interface PieceRecord {
  /** Unique in the run. */
  id: string;
  reading: RawFinding['reading'];
  /** The index of each of its findings in the task's result, by offset and rule. */
  listed: Map<number, number>;
  bytes?: Buffer;
}

/** Says in which file a place lies. `line` is its line in the text that was searched. */
export type Locate = (place: Omit<FindingPlace, 'path'>, line: number) => FindingPlace;

/** The match as the piece spells it, before any escapes or markup were taken off. */
function sourceOf({ view, piece }: SearchedText, { start, end }: EngineHit, record: PieceRecord): string | undefined {
  if (view.via.length === 0) return undefined;
  record.bytes ??= typeof piece.text === 'string' ? Buffer.from(piece.text) : asBuffer(piece.text);
  const from = view.origin(start);
  return sliceText(record.bytes, from, Math.min(view.origin(end), from + 1000));
}

function findingOf(
  text: SearchedText,
  hit: EngineHit,
  place: FindingPlace,
  record: PieceRecord,
  reach: number,
): RawFinding {
  const { rule, start, end, form, name, engines, detectors, isNear } = hit;
  const bytes = text.view.text;
  return {
    rule: rule === SECRET ? 'secret' : rule,
    form,
    name,
    matched: bytes.toString('utf8', start, end),
    before: sliceText(bytes, start - reach, start),
    after: sliceText(bytes, end, end + reach),
    source: sourceOf(text, hit, record),
    place,
    extent: { piece: record.id, last: text.view.origin(end - 1) },
    reading: record.reading,
    engines,
    detectors,
    isNear,
  };
}

/** Writes a searched text to the folder of `leak-sweep extract`. */
function writeText({ setup, result }: TaskContext, folder: string, id: string, text: SearchedText): void {
  const { view, piece, trail } = text;
  const file = `${id}.txt`;
  writeFileSync(join(folder, file), frame({ id, text: view.text, ocr: false }, setup.nonce).framed, { mode: 0o600 });
  result.written.push({ file, location: joinPlaces(describeTrail(trail), piece.place, ...view.via) });
}

/**
 * Turns an engine's hits into findings: each once, though several views of a piece show it. Where a later view shows more
 * of the name, both are listed, and `mergeViews` keeps the fuller one.
 */
export function createFindingSink(context: TaskContext, locate: Locate): Sink {
  const { setup, result } = context;
  const { findings } = result;
  const records = new WeakMap<TextPiece, PieceRecord>();
  let pieces = 0;
  let readings = 0;
  let pictures = 0;

  /** A picture only illustrates a finding, so a failure to draw it is ignored. */
  async function draw(preview: () => Promise<Uint8Array | undefined>): Promise<string | undefined> {
    if (!setup.reveal || pictures++ >= MAX_PICTURES) return undefined;
    const png = await preview().catch(() => undefined);
    return png && `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
  }

  /** Words from raw bytes come without their surroundings, which an exception or a pattern may depend on. */
  function standsAlone({ rule, start, end }: EngineHit): boolean {
    const { names = [], except = [] } = setup.rules[rule] ?? {};
    return end - start >= SHORTEST_IN_RAW_BYTES && names.length > 0 && except.length === 0;
  }

  function recordOf(piece: TextPiece): PieceRecord {
    const record = records.get(piece) ?? {
      id: `${context.id}-${pieces++}`,
      reading: piece.isRawBytes ? 'raw-bytes' : piece.secondaryReading ? readings++ : undefined,
      listed: new Map(),
    };
    records.set(piece, record);
    return record;
  }

  async function addHits(hits: readonly EngineHit[], text: SearchedText): Promise<void> {
    const { view, piece } = text;
    const record = recordOf(piece);
    for (const hit of hits) {
      const origin = view.origin(hit.start);
      const key = origin * (setup.rules.length + 1) + hit.rule;
      const index = record.listed.get(key);
      const listed = index === undefined ? undefined : findings[index];
      if (index !== undefined && listed && !isFuller(hit, listed)) {
        findings[index] = withFinders(listed, hit);
        continue;
      }
      // The start of a line may lie in a window's margin, and the match in its own part.
      if (!(hit.isNear || owns(piece, origin))) continue;
      if (piece.isRawBytes && !standsAlone(hit)) continue;
      const reach = Atomics.load(setup.listed, 0) < MOST_WITH_EXCERPTS ? SURROUNDING_BYTES : CONTEXT_BYTES;
      const place = locate(placeOf(text, hit.start), piece.lineAt?.(origin) ?? 0);
      const finding = findingOf(text, hit, place, record, reach);
      const { trail, spot } = finding.place;
      if (hit.form && isFormatsOwnWord(finding, spot.kind ?? trail.at(-1)?.kind, piece.secondaryReading)) continue;
      if (!mayList(context, findings)) return;
      const { preview } = piece;
      const picture = preview && (await draw(() => preview(origin, view.origin(hit.end))));
      record.listed.set(key, findings.push(picture ? { ...finding, picture } : finding) - 1);
    }
  }

  return {
    ...createSearchSink(context, ({ hits }, text, id) => {
      if (setup.treeFolder) writeText(context, setup.treeFolder, id, text);
      return hits.length > 0 ? addHits(hits, text) : undefined;
    }),
    async finding({ rule, place = '', placeKind, text, preview, secondaryReading }, trail) {
      findings.push({
        rule,
        matched: text,
        before: '',
        after: '',
        place: locate({ trail, spot: { label: place, kind: placeKind } }, 0),
        reading: secondaryReading ? readings++ : undefined,
        picture: preview && (await draw(preview)),
      });
    },
  };
}
