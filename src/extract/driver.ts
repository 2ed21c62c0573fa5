import { isUtf8 } from 'node:buffer';
import { phrasesIn } from './bytes/phrases.ts';
import { Coverage, type Span } from './bytes/ranges.ts';
import { viewsOf } from './decode/index.ts';
import { withDigest } from './digest.ts';
import { type Budget, openBudget } from './expansion-budget.ts';
import { globExcluding, hasLegacyBytes, partsOf } from './file-names.ts';
import { FORMATS } from './formats/index.ts';
import { InputAccounts } from './input-account.ts';
import { gapOf, limitGap } from './limits.ts';
import { OCR } from './ocr/index.ts';
import type { PictureQueue } from './ocr/queue.ts';
import type { Place, Trail } from './places.ts';
import { deliver, failureOf, type Sink, SinkError } from './sink.ts';
import { asBuffer, type OpenFile, openSource } from './source.ts';
import { sectionAt } from './text-builder.ts';
import type { Bitmap, ChildPiece, ExtractContext, Format, GapPiece, PicturePiece, Piece, TextPiece } from './types.ts';

export type { Sink };

/** The inner file, or the place in one, that is being read. */
interface Position {
  trail: Trail;
  /** The path that exclusions are matched against, in which an archive counts as a folder. */
  path: string;
  depth: number;
  budget: Budget;
  /** The format was only a guess. Damage then shows that the guess was wrong, and is not reported as a gap. */
  isGuess: boolean;
}

type File = Pick<ChildPiece, 'name' | 'content' | 'fallback'>;

export const WHOLE = { index: 0, count: 1 };
const UNKNOWN: GapPiece = { kind: 'gap', reason: 'unsupported', detail: 'its bytes are of no format that is read' };

const fileTests = new WeakMap<readonly Format[], (head: Buffer) => boolean>();

/** Tests whether decoded bytes are a file. It is cached, since the decoders key their own caches by this function. */
function fileTestOf(formats: readonly Format[]): (head: Buffer) => boolean {
  const test =
    fileTests.get(formats) ?? ((head) => formats.some(({ id, accepts }) => id !== 'text' && accepts(head, '')));
  fileTests.set(formats, test);
  return test;
}

/**
 * Reads one file on disk, and gives the sink every text, finding and gap in it. A format's extractor yields the pieces
 * of a single file. The driver recurses into inner files, decodes texts, queues pictures and enforces the limits.
 */
export async function extractFile(
  file: File,
  context: ExtractContext,
  sink: Sink,
  formats: readonly Format[] = FORMATS,
): Promise<void> {
  const { limits, excludedBy } = context;
  const isFile = fileTestOf(formats);
  let gaps = 0;
  let exclusions = 0;
  let pictures: PictureQueue | undefined;
  /** How much of the file on disk itself has been read, for the progress display. */
  let outermost: InputAccounts | undefined;

  function report(gap: GapPiece, { trail, isGuess }: Position): void {
    if (isGuess && gap.reason === 'malformed') return;
    gaps++;
    sink.gap(gap, trail);
  }

  /** Finds a file's format and reads it. Text and unknown bytes are also read as each format that they resemble. */
  async function readFile(file: File, at: Position): Promise<void> {
    const name = file.name?.split(/[\\/]/).at(-1) ?? '';
    if (name) await deliver(() => sink.opened?.(name, at.trail));
    const source = await openSource(name, at.depth === 0 ? file.content : at.budget.meter(file.content), limits);
    const format = formatOf(source, formats, file.fallback);
    const share = at.depth === 0 && format?.divisibleFrom !== undefined ? context.share : WHOLE;
    // The first thread reads all of a file that cannot be divided.
    if (at.depth === 0 && share === WHOLE && context.share.index > 0) return;

    const mayBeOther = share.index === 0 && (!format || format.id === 'text');
    const others = mayBeOther ? formats.filter(({ resembles }) => resembles?.(source.head, name)) : [];
    const thrown = await failureOf(async () => {
      if (at.depth > limits.depth) return report(limitGap('depth', limits), at);
      if (!format) report(UNKNOWN, at);
      // A stream can be read only once.
      if (others.length > 0) await source.bytes();
      const reader = format ?? formats.find(({ id }) => id === 'strings');
      if (reader) await readAs(reader, source, at, share);
      for (const other of others) {
        const guess = { ...at, isGuess: true };
        const failure = await failureOf(() => readAs(other, source, guess, WHOLE));
        if (failure) report(gapOf(failure, other.id), guess);
      }
    });
    // A checksum comes last, so a stream is read to its end even where its reader stopped early.
    if (at.depth > 0 && !at.budget.isSpent()) await source.size();
    const failure = (await source.close()) ?? thrown;
    if (failure) report(gapOf(failure, format?.id ?? 'file'), at);
  }

  /** Runs one format's extractor, and reports whether its pieces added up to the whole file. */
  async function readAs(format: Format, source: OpenFile, at: Position, share: typeof WHOLE): Promise<void> {
    sink.used(format.id, at.trail);
    const { extract } = await format.load();
    const accounts = new InputAccounts(format.accountsFor);
    outermost ??= accounts;
    const exclusionsBefore = exclusions;
    const inChildren = new Coverage();
    for await (const piece of extract(source, { ...context, share }, at.budget.meter)) {
      if (!(format.isArchive && isExcluded(piece, at))) await readPiece(piece, at);
      if (at.budget.isSpent()) return;
      accounts.add(piece);
      const span = piece.kind === 'child' && spanIn(source.held() ?? source.head, piece.content);
      if (span) inChildren.add(...span);
    }
    if (format.accountsFor?.includes('bytes')) accounts.expect('bytes', await source.size());
    // A broken stream is reported as a gap, which also explains why some bytes were left unread.
    if (!source.hasFailed())
      for (const account of accounts.close()) await deliver(() => sink.accounted?.(account, format.id, at.trail));
    // Plain words in the raw bytes are a last safeguard. They are skipped after an exclusion, which they would undo.
    if (share.index > 0 || format.id === 'text' || exclusions > exclusionsBefore) return;
    const raw = source.held() ?? source.head;
    for (const piece of phrasesIn(raw, inChildren.uncovered(raw.length))) await readText(piece, at);
  }

  function isExcluded(piece: Piece, { path }: Position): boolean {
    const glob = excludedBy && piece.kind === 'child' && piece.name && globExcluding(path, piece.name, excludedBy);
    if (!glob) return false;
    exclusions++;
    sink.excluded?.(glob);
    return true;
  }

  async function readPiece(piece: Piece, at: Position): Promise<void> {
    if (piece.kind === 'text') await readText(piece, at);
    else if (piece.kind === 'child') await readChild(piece, at);
    else if (piece.kind === 'picture') await readPixels(piece, at);
    else if (piece.kind === 'finding') await deliver(() => sink.finding(piece, at.trail));
    else if (piece.kind === 'gap') report(piece, at);
  }

  async function readChild(child: ChildPiece, at: Position): Promise<void> {
    const { name, place, placeKind, hiddenAreas } = child;
    const step = child.step ?? { label: place ?? name ?? '', kind: placeKind, ...(hiddenAreas && { hiddenAreas }) };
    // The name gets a copy of the step, so that a waiver for the file's digest does not cover the name.
    if (name) await readName(name, inside(at, { ...step }));
    const inner = { ...inside(at, step), depth: at.depth + 1, budget: at.budget.inner() };
    if (!name || !step.label) return readFile(child, inner);

    const gapsBefore = gaps;
    const { content, digest } = withDigest(child.content);
    await readFile({ ...child, content }, { ...inner, path: [at.path, ...partsOf(name)].join('/') });
    // Past the expansion limit other files go unread too, so this file's digest must not be able to waive the gap.
    if (gaps > gapsBefore && !at.budget.isSpent()) step.sha256 = digest();
  }

  async function readName(name: string, at: Position): Promise<void> {
    const piece = { kind: 'text', place: 'its name', placeKind: 'file-name' } as const;
    await readText({ ...piece, text: name }, at);
    if (!hasLegacyBytes(name)) return;
    const readings = (await import('./charsets.ts')).readingsOfPath(name, context.scripts);
    for (const text of readings) await readText({ ...piece, text, secondaryReading: true }, at);
  }

  async function readPixels(piece: PicturePiece, outer: Position): Promise<void> {
    const { place = '', placeKind = 'picture', hiddenAreas, secondaryReading } = piece;
    const at = inside(outer, { label: place, kind: placeKind, ...(hiddenAreas && { hiddenAreas }) });
    let bitmap: Promise<Bitmap> | undefined;
    const load = (): Promise<Bitmap> => (bitmap ??= piece.load());
    await deliver(() => sink.picture?.({ ...piece, load }, at.trail));
    const { ocr } = context;
    if (!ocr) return;
    const guarded = async (step: () => Promise<void>): Promise<void> => {
      const failure = await failureOf(step);
      if (failure) report(gapOf(failure, 'picture'), at);
    };
    await guarded(async () => {
      sink.used(OCR.id, at.trail);
      ocr.onProgress?.(outermost?.fractionDone() ?? 0);
      pictures ??= new (await import('./ocr/queue.ts')).PictureQueue(ocr);
      const hidden = at.trail.findLast((step) => step.hiddenAreas)?.hiddenAreas ?? [];
      await pictures.add(load, hidden, (read) =>
        guarded(async () => {
          for (const text of read()) await readPiece({ secondaryReading, ...text }, at);
        }),
      );
    });
  }

  async function readText(piece: TextPiece, at: Position): Promise<void> {
    const text = typeof piece.text === 'string' ? Buffer.from(piece.text) : asBuffer(piece.text);
    for (const found of viewsOf(text, isFile, context.scripts, context.pool)) {
      if (found.kind === 'view') await deliver(() => sink.text(found, piece, at.trail));
      else if (owns(piece, found.offset))
        await readPiece(found.piece, {
          ...inside(at, placeIn(piece, found.offset)),
          isGuess: at.isGuess || found.isGuess,
        });
    }
  }

  try {
    await readFile(file, { trail: [], path: file.name ?? '', depth: 0, budget: openBudget(limits), isGuess: false });
    await pictures?.finish();
  } catch (error) {
    throw error instanceof SinkError ? error.cause : error;
  }
}

function formatOf({ head, name }: OpenFile, formats: readonly Format[], fallback?: string): Format | undefined {
  const format = formats.find(({ accepts }) => accepts(head, name));
  // In a block of known role, letters followed by binary data are a record, and not damaged text.
  const isRecord = format?.id === 'text' && fallback === 'strings' && !isUtf8(head);
  return format && !isRecord ? format : formats.find(({ id }) => id === fallback);
}

/** Where a child's bytes stand in its parent's, if they are stored there as they are. */
function spanIn(parent: Buffer, content: ChildPiece['content']): Span | undefined {
  if (!(content instanceof Uint8Array) || content.buffer !== parent.buffer) return undefined;
  const start = content.byteOffset - parent.byteOffset;
  return start < 0 ? undefined : [start, start + content.length];
}

function inside(at: Position, step: Place): Position {
  return step.label || step.kind || step.hiddenAreas ? { ...at, trail: [...at.trail, step] } : at;
}

/** Whether an offset is in this piece's own range, and not in the margin that it shares with a neighbouring window. */
export function owns({ own }: TextPiece, offset: number): boolean {
  return !own || (offset >= own.from && offset < own.to);
}

/** The place of an offset in a piece. */
export function placeIn({ place, placeKind, sections, locate, lineAt }: TextPiece, offset: number): Place {
  const { kind, tagSides } = sectionAt(sections ?? [], offset) ?? {};
  const cropped = kind === 'cropped-picture' && 'in the cropped-off part';
  const label = [place, locate?.(offset), lineAt && `line ${lineAt(offset)}`, cropped].filter(Boolean).join(', ');
  return { label, kind: kind ?? placeKind, tagSides };
}
