import { isUtf8 } from 'node:buffer';
import { GapError } from '../../limits.ts';
import type { PlaceKind } from '../../places.ts';
import { BARRIER } from '../../text-builder.ts';
import type { Piece } from '../../types.ts';
import { xmp } from '../image/xmp.ts';
import { formResources } from './annotations.ts';
import { bytesOf, core, dictOf, isDict, offsetOf, watchForLoss } from './core.ts';
import type { Dict, PdfStream } from './core-types.ts';
import { damage, withDamageAsGap } from './damage.ts';
import type { Inventory } from './inventory.ts';
import { labelOf, wordsFor } from './labels.ts';
import { type PageReader, textsOf } from './page.ts';
import { storedPicture } from './pictures.ts';
import { contentsOf, inherited } from './revision.ts';
import { type Role, roleOf } from './roles.ts';

const FONT_SELECTION = /\/([^\s/[\]()<>]+)\s+[-\d.]+\s+Tf/g;
const LOOKS_DRAWN = /(^|\s)BT\s[\s\S]*T[jJ]\s|\d\s+c\s+[-\d.][\s\S]*\sf\*?\s|\sBI\s*\/[\s\S]*\sID\s/;
const MOST_GUESSES = 16;

/** Reads a stream that no page has drawn. `resources` are those that a drawing without its own may have used. */
export async function* readStream(
  stream: PdfStream,
  role: Role,
  place: string,
  reader: PageReader,
  resources: readonly Dict[],
): AsyncIterable<Piece> {
  const { done } = reader.scope;
  if (done.has(offsetOf(stream)) || role === 'structure') return;
  done.add(offsetOf(stream));
  if (role === 'picture') {
    for (const piece of storedPicture(stream, resources[0] ?? core.Dict.empty, place, reader.decode))
      yield { ...piece, placeKind: 'leftover' };
    return;
  }
  const lost = watchForLoss();
  const content = bytesOf(stream);
  if (lost()) yield damage('its data', place);
  if (
    role === 'drawing' ||
    role === 'glyph' ||
    (role === 'data' && LOOKS_DRAWN.test(content.toString('latin1', 0, 1 << 14)))
  ) {
    const own = stream.dict.get('Resources');
    for (const guess of guessesFor(content, isDict(own) ? [own] : resources)) {
      const laidOut = await reader.form(stream, guess);
      // The shape of a Type 3 glyph is read where it is used, among its neighbours.
      if (role === 'glyph') yield* textsOf(laidOut, { label: place, kind: 'markup' });
      else yield* reader.pieces(laidOut, { label: place, kind: stream.dict.has('PatternType') ? 'body' : 'leftover' });
    }
    if (role !== 'data') return;
  }
  const placeKind =
    STREAM_KINDS[role] ??
    (role === 'data' && !stream.dict.has('N') && !stream.dict.has('FunctionType') ? 'internal-name' : 'markup');
  if (role === 'attachment') yield { kind: 'child', content, place, placeKind };
  else if (role === 'font') yield { kind: 'text', text: wordsOfFont(content), place, placeKind };
  else if (role === 'mapping' && isUtf8(content)) yield { kind: 'text', text: content, place, placeKind };
  else if (role === 'metadata' && isUtf8(content)) yield xmp(content, place);
  else yield { kind: 'child', content, place, placeKind, fallback: 'strings' };
  if (stream.slack) yield { kind: 'child', content: stream.slack, place, placeKind: 'leftover', fallback: 'strings' };
}

const STREAM_KINDS: Partial<Record<Role, PlaceKind>> = { attachment: 'attachment', script: 'internal-name' };

/** The resources that give different meanings to the fonts which this content selects. */
function guessesFor(content: Buffer, candidates: readonly Dict[]): Dict[] {
  const names = [...new Set([...content.toString('latin1').matchAll(FONT_SELECTION)].map(([, name = '']) => name))];
  if (!names.length) return [candidates[0] ?? core.Dict.empty];
  const guesses = new Map<string, Dict>();
  for (const resources of candidates) {
    const fonts = dictOf(resources.get('Font'));
    if (names.every((name) => fonts.has(name))) guesses.set(names.map((name) => fonts.getRaw(name)).join(), resources);
  }
  if (guesses.size > MOST_GUESSES) throw new GapError(UNKNOWN_FONTS);
  return guesses.size ? [...guesses.values()] : [candidates[0] ?? core.Dict.empty];
}

const UNKNOWN_FONTS = {
  kind: 'gap',
  reason: 'unsupported',
  detail: 'it is left from a deleted page, and its fonts cannot be told',
  remedy: 'Save the PDF afresh, which drops unused objects.',
} as const;

/** Names and notices, in ASCII or UTF-16. Shorter runs in a font program are chance, and would spell short names. */
function wordsOfFont(program: Buffer): string {
  const runs = program.toString('latin1').match(/[ -~\t\r\n]{10,}|(?:\0[ -~\xa0-\xff]){4,}/g) ?? [];
  // Tables of glyph numbers pass for runs of accented letters.
  return runs
    .join(BARRIER)
    .replace(/(?:\0[\xa0-\xff]){4,}/g, BARRIER)
    .replaceAll('\0', '');
}

/** Reads the pages that are in no page tree, then every stream that is still unread. */
export async function* readLeftovers(
  inventory: Inventory,
  shown: readonly Dict[],
  reader: PageReader,
): AsyncIterable<Piece> {
  const { pages, streams, keys, fileNames } = inventory;
  const { xref, done } = reader.scope;
  const resources = new Set<Dict>();
  for (const { num, value } of [...shown.map((value) => ({ num: 0, value })), ...pages]) {
    const place = `deleted page (object ${num})`;
    yield* withDamageAsGap(place, async function* () {
      resources.add(dictOf(inherited(value, 'Resources')));
      if (contentsOf(value, xref).every((stream) => done.has(offsetOf(stream)))) return;
      yield* reader.pieces(await reader.page(value), { label: place, kind: 'leftover' });
    });
  }
  const candidates = [...resources, formResources(xref)];
  // Each stream is taken off the list, so that its decompressed bytes can be freed.
  for (let next = streams.reverse().pop(); next; next = streams.pop()) {
    const { num, value } = next;
    const place = fileNames.has(num) ? `attachment ${fileNames.get(num)}` : labelOf(num, wordsFor(value, keys.of(num)));
    yield* withDamageAsGap(place, () => readStream(value, roleOf(value.dict, keys.of(num)), place, reader, candidates));
  }
}
