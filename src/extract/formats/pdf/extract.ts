import { isUtf8 } from 'node:buffer';
import type { ExtractContext, Piece, Source } from '../../types.ts';
import { type Edges, seam } from './blocks.ts';
import { core, dictOf, isStream, limitStreams, offsetOf } from './core.ts';
import type { Dict, PdfStream } from './core-types.ts';
import { type Inventory, takeInventory } from './inventory.ts';
import { guarded, readStream } from './leftovers.ts';
import { renderPage } from './render.ts';
import { contentsOf, inherited, openRevision, type Revision, reach } from './revision.ts';
import { describe, roleOf } from './roles.ts';
import { damage, edgesOfSurface, SurfaceReader } from './surface.ts';

/** The last share also reads all that is not a page, so it takes this much less of its part of the pages. */
const RELIEF = 0.3;

export async function* extract(source: Source, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const start = bytes.indexOf('%PDF-');
  const { index, count } = context.share;
  const isLast = index === count - 1;
  if (onlySpeaksOfPdf(bytes, start)) {
    if (isLast) yield { kind: 'text', text: bytes };
    return;
  }
  limitStreams(context.limits);
  // pdf.js takes the file to begin at the start of its ArrayBuffer.
  const file = bytes.byteOffset === 0 ? new Uint8Array(bytes.buffer, 0, bytes.length) : new Uint8Array(bytes);
  const current = openRevision(file, start, file.length, true);
  const xref = current?.xref ?? new core.PDFDocument({}, new core.Stream(file)).xref;
  const reader = new SurfaceReader(xref, new Set(), context);
  if (current) {
    const { length } = current.pages;
    const bound = (share: number): number => Math.min(length, Math.round((length * share) / (count - RELIEF)));
    yield* readPages(current, bound(index), bound(index + 1), reader, file);
  } else if (isLast) yield damage('the list of its pages');
  if (!isLast) return;

  if (start > 0)
    yield { kind: 'child', content: bytes.subarray(0, start), place: 'before the PDF', fallback: 'strings' };
  const inventory = takeInventory(file, start, current?.xref);
  yield* inventory.pieces;
  // What follows the last marker is read as it stands, but objects there mean that the file was cut.
  const end = inventory.ends.at(-1) ?? 0;
  if (end === 0 || inventory.streams.some(({ offset }) => offset > end)) yield damage('the end of the file');
  if (current) yield* readEarlierRevisions(file, start, current, inventory, reader.scope.done, context);
  yield* readLeftovers(inventory, current?.pages ?? [], reader);
}

/** Text that quotes a PDF's opening lines has no packed stream to miss, and no table at its end. */
function onlySpeaksOfPdf(bytes: Buffer, start: number): boolean {
  const isWhole = bytes.subarray(-1024).includes('startxref') && bytes.subarray(-32).includes('%%EOF');
  return start > 0 && !isWhole && isUtf8(bytes) && !(bytes.includes('/Filter') && bytes.includes('endstream'));
}

/** Reads a range of pages, and what they could draw but do not. The pages before it are another share's. */
async function* readPages(
  { xref, pages }: Revision,
  from: number,
  to: number,
  reader: SurfaceReader,
  file: Uint8Array,
) {
  const { done } = reader.scope;
  const seen = new Set<unknown>();
  const drawable = (page: Dict): PdfStream[] => {
    const streams = contentsOf(page, xref);
    reach(page, xref, seen, (object) => {
      if (isStream(object) && /drawing|picture/.test(roleOf(object.dict))) streams.push(object);
    });
    return streams;
  };
  const others: PdfStream[] = [];
  let edges: Edges | undefined;
  // Damage in these pages is reported by the share that reads them.
  for await (const _ of guarded('', async function* () {
    for (const page of pages.slice(0, from)) others.push(...drawable(page));
    const before = pages[from - 1];
    if (before && from < to) edges = edgesOfSurface(await reader.page(before));
    yield* [];
  }));
  const unused: { stream: PdfStream; page: Dict; place: string }[] = [];
  for (const [at, page] of pages.slice(from, to).entries()) {
    const number = from + at + 1;
    const place = `page ${number}`;
    yield* guarded(place, async function* () {
      const surface = await reader.page(page);
      const { tails = [] } = edges ?? {};
      edges = edgesOfSurface(surface);
      yield* reader.pieces(surface, place, (scale) => renderPage(file, number, scale));
      const text = seam(tails, edges.heads);
      if (text) yield { kind: 'text', text, place: `from page ${number - 1} to page ${number}`, echo: true };
      for (const stream of drawable(page)) unused.push({ stream, page, place: `${place}, content that is not shown` });
    });
  }
  for (const stream of others) done.add(offsetOf(stream));
  for (const { stream, page, place } of unused) {
    const resources = (): Dict[] => [dictOf(inherited(page, 'Resources'))];
    yield* guarded(place, () => readStream(stream, roleOf(stream.dict), place, reader, resources()));
  }
}

/** Reads the pages that an incremental save has since changed or removed. */
async function* readEarlierRevisions(
  file: Uint8Array,
  start: number,
  current: Revision,
  { ends }: Inventory,
  done: Set<number>,
  context: ExtractContext,
): AsyncIterable<Piece> {
  let later = current;
  for (let count = ends.length - 1; count > 0; count--) {
    // A marker may end no revision, as in a linearized file. Streams that no revision shows are read as leftovers.
    const revision = openRevision(file, start, ends[count - 1] ?? 0, false);
    if (!revision) continue;
    const { xref, pages } = revision;
    const reader = new SurfaceReader(xref, done, context);
    const laterXref = later.xref;
    const hasChanged = (num: number): boolean =>
      JSON.stringify(xref.getEntry(num)) !== JSON.stringify(laterXref.getEntry(num));
    let seen = new Set<unknown>();
    let edges: Edges | undefined;
    for (const [at, page] of pages.entries()) {
      const place = `revision ${count}, page ${at + 1}`;
      yield* guarded(place, async function* () {
        let changed = contentsOf(page, xref).some((stream) => !done.has(offsetOf(stream)));
        reach(page, xref, seen, (_, num) => {
          changed ||= num !== undefined && hasChanged(num);
        });
        const { tails = [] } = edges ?? {};
        edges = undefined;
        if (!changed) return;
        // What has changed may be shared with the next page.
        seen = new Set();
        const surface = await reader.page(page);
        edges = edgesOfSurface(surface);
        yield* reader.pieces(surface, place);
        if (tails.length) yield { kind: 'text', text: seam(tails, edges.heads), place, echo: true };
      });
    }
    later = revision;
  }
}

/** Reads the pages that are in no page tree, then every stream that is still unread. */
async function* readLeftovers(
  inventory: Inventory,
  shown: readonly Dict[],
  reader: SurfaceReader,
): AsyncIterable<Piece> {
  const { pages, streams, keys } = inventory;
  const { xref, done } = reader.scope;
  const resources = new Set<Dict>();
  for (const { num, value } of [...shown.map((value) => ({ num: 0, value })), ...pages]) {
    const place = `deleted page (object ${num})`;
    yield* guarded(place, async function* () {
      resources.add(dictOf(inherited(value, 'Resources')));
      if (contentsOf(value, xref).every((stream) => done.has(offsetOf(stream)))) return;
      yield* reader.pieces(await reader.page(value), place);
    });
  }
  const candidates = [...resources];
  for (const { num, value } of streams.splice(0)) {
    const place = describe(num, value, keys.get(num));
    yield* guarded(place, () => readStream(value, roleOf(value.dict, keys.get(num)), place, reader, candidates));
  }
}
