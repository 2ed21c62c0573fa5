import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { type Edges, pairLines } from './blocks.ts';
import { core, dictOf, isStream, limitStreams, offsetOf } from './core.ts';
import type { Dict, PdfStream } from './core-types.ts';
import { damage, withDamageAsGap } from './damage.ts';
import { readEarlierRevisions } from './earlier-revisions.ts';
import { takeInventory } from './inventory.ts';
import { readLeftovers, readStream } from './leftovers.ts';
import { edgesOfPage, PageReader } from './page.ts';
import { Viewer } from './render.ts';
import { contentsOf, inherited, openRevision, type Revision, resourcesOf, visitReachable } from './revision.ts';
import { roleOf } from './roles.ts';
import { HEADER, isPdf } from './signature.ts';

/**
 * The last share reads everything that is not a page, and so gets this fraction fewer pages than the others. Each
 * thread that reads pages must parse the fonts and warm up its code anew, so in a smaller file the last reads none.
 */
const lastShareDiscount = (file: Uint8Array): number => (file.length < 2_500_000 ? 1 : 0.3);

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  // A damaged header leaves the offsets as they are. One that follows an object belongs to a file inside this one.
  const header = bytes.indexOf(HEADER);
  const start = header > 0 && !bytes.subarray(0, header).includes(' obj') ? header : 0;
  const isGuess = !isPdf(source.head, source.name);
  limitStreams(context.limits);
  // pdf.js takes the file to begin at the start of its ArrayBuffer.
  const file = bytes.byteOffset === 0 ? new Uint8Array(bytes.buffer, 0, bytes.length) : new Uint8Array(bytes);
  const viewer = new Viewer(file);
  try {
    yield* readShare(file, start, isGuess, viewer, context);
  } finally {
    await viewer.close();
  }
}

/**
 * Each share reads a range of pages, and the last goes on to everything else. With `isGuess` the file is read as text
 * too, and that reading covers the bytes outside the objects.
 */
async function* readShare(
  file: Uint8Array,
  start: number,
  isGuess: boolean,
  viewer: Viewer,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const { index, count } = context.share;
  const isLast = index === count - 1;
  const current = openRevision(file, start, file.length, true);
  const xref = current?.xref ?? new core.PDFDocument({}, new core.Stream(file)).xref;
  const reader = new PageReader(xref, new Set(), context);
  const length = current?.pages.length ?? 0;
  const pagesPerShare = length / (count - lastShareDiscount(file) || 1);
  const bound = (share: number): number => Math.min(length, Math.ceil(share * pagesPerShare));
  const [from, to] = [bound(index), bound(index + 1)];
  // A later share without pages keeps no account, since the first may have settled its own by reading them all.
  yield { kind: 'account', totals: { pages: index === 0 || from < to ? length : 0 } };
  if (current) yield* readPages(current, from, to, reader, viewer);
  else if (isLast) yield damage('the list of its pages');
  if (!isLast) return;

  if (start > 0 && !isGuess)
    yield {
      kind: 'child',
      content: file.subarray(0, start),
      place: 'before the PDF',
      placeKind: 'leftover',
      fallback: 'strings',
    };
  const inventory = takeInventory(file, start, current);
  if (!isGuess) yield* inventory.outside;
  for (const piece of inventory.pieces) yield isGuess ? { ...piece, secondaryReading: true } : piece;
  // What follows the last marker is read as it stands, but objects there mean that the file was cut.
  const end = inventory.ends.at(-1) ?? 0;
  if (end === 0 || inventory.streams.some(({ offset }) => offset > end)) yield damage('the end of the file');
  if (current) yield* readEarlierRevisions(file, start, current, inventory.ends, reader, viewer, context);
  yield* readLeftovers(inventory, current?.pages ?? [], reader);
}

/** Reads a range of pages, and what they could draw but do not. The pages before it are another share's. */
async function* readPages(
  { xref, pages }: Revision,
  from: number,
  to: number,
  reader: PageReader,
  viewer: Viewer,
): AsyncIterable<Piece> {
  const { done } = reader.scope;
  const seen = new Set<unknown>();
  const drawable = (page: Dict): PdfStream[] => {
    const streams: PdfStream[] = [];
    visitReachable(resourcesOf(page), xref, seen, (object) => {
      if (isStream(object) && /drawing|picture/.test(roleOf(object.dict))) streams.push(object);
    });
    return streams;
  };
  const others: PdfStream[] = [];
  let edges: Edges | undefined;
  for (const page of pages.slice(0, from)) {
    try {
      others.push(...contentsOf(page, xref), ...drawable(page));
      if (page === pages[from - 1] && from < to) edges = edgesOfPage(await reader.page(page));
    } catch {
      // The share that reads this page reports its damage.
    }
  }
  const unused: { stream: PdfStream; page: Dict; place: string }[] = [];
  for (const [at, page] of pages.slice(from, to).entries()) {
    const number = from + at + 1;
    const place = `page ${number}`;
    yield* withDamageAsGap(place, async function* () {
      const laidOut = await reader.page(page);
      const { tails = [] } = edges ?? {};
      edges = edgesOfPage(laidOut);
      yield* reader.pieces(laidOut, { label: place }, viewer.page(number));
      const text = pairLines(tails, edges.heads);
      if (text)
        yield { kind: 'text', text, place: `from page ${number - 1} to page ${number}`, secondaryReading: true };
      for (const stream of drawable(page))
        unused.push({ stream, page, place: `${place}, unused or background content` });
    });
    yield { kind: 'account', covers: { pages: [[number - 1, number]] } };
  }
  for (const stream of others) done.add(offsetOf(stream));
  for (const { stream, page, place } of unused) {
    const resources = (): Dict[] => [dictOf(inherited(page, 'Resources'))];
    yield* withDamageAsGap(place, () => readStream(stream, roleOf(stream.dict), place, reader, resources()));
  }
}
