import { phrasesIn } from './bytes/phrases.ts';
import { type View, viewsOf } from './decode/index.ts';
import { type Budget, openBudget } from './expansion-budget.ts';
import { FORMATS } from './formats/index.ts';
import { type InputAccount, InputAccounts, type Unit } from './input-account.ts';
import { gapOf, limitGap } from './limits.ts';
import { OCR } from './ocr/index.ts';
import type { Place, Trail } from './places.ts';
import { asBuffer, openSource } from './source.ts';
import { sectionAt } from './text-builder.ts';
import type { ChildPiece, ExtractContext, FindingPiece, Format, GapPiece, Piece, TextPiece } from './types.ts';

/** Where the driver delivers what it finds. An error thrown here ends the run; it never becomes a gap. */
export interface Sink {
  text(view: View, piece: TextPiece, trail: Trail): void | Promise<void>;
  finding(piece: FindingPiece, trail: Trail): void | Promise<void>;
  gap(piece: GapPiece, trail: Trail): void;
  /** A reader has finished a file. When threads share the file, each account covers only that thread's share. */
  accounted?(account: InputAccount, reader: string, trail: Trail): void;
  /** A format, or OCR, is about to be relied on. */
  used(id: string): void;
  /** A file with a name is about to be read. Its own texts come with this very trail. */
  opened?(name: string, trail: Trail): void | Promise<void>;
}

/** Where the driver stands: how many files deep, and on which file's budget. */
interface Level {
  depth: number;
  budget: Budget;
}

class SinkError extends Error {}

export const WHOLE = { index: 0, count: 1 };
const UNKNOWN: GapPiece = { kind: 'gap', reason: 'unsupported', detail: 'its bytes are of no format that is read' };

/** Takes one file on disk apart. Recursion and limits live here and nowhere else. */
export async function extractFile(
  file: Pick<ChildPiece, 'name' | 'content'>,
  context: ExtractContext,
  sink: Sink,
  formats: readonly Format[] = FORMATS,
): Promise<void> {
  const { limits } = context;
  const isFile = (head: Buffer): boolean => formats.some(({ id, accepts }) => id !== 'text' && accepts(head, ''));
  /** Inside bytes that only look like a file: there, damage shows that they were none. */
  let guesses = 0;

  function report(gap: GapPiece, trail: Trail): void {
    if (guesses === 0 || gap.reason !== 'malformed') sink.gap(gap, trail);
  }

  async function deliver(send: () => void | Promise<void>): Promise<void> {
    try {
      await send();
    } catch (cause) {
      throw new SinkError('the sink failed', { cause });
    }
  }

  /** Runs one step of the work, and turns its failure into a gap. */
  async function guarded(what: string, trail: Trail, step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (error instanceof SinkError) throw error;
      report(gapOf(error, what), trail);
    }
  }

  async function readFile(child: Omit<ChildPiece, 'kind'>, trail: Trail, level: Level): Promise<void> {
    const { depth, budget } = level;
    if (depth > limits.depth) return report(limitGap('depth', limits), trail);
    const name = child.name?.split(/[\\/]/).at(-1) ?? '';
    if (name) await deliver(() => sink.opened?.(name, trail));
    const source = await openSource(name, depth === 0 ? child.content : budget.meter(child.content), limits);
    const format =
      formats.find(({ accepts }) => accepts(source.head, name)) ?? formats.find(({ id }) => id === child.fallback);
    const share = depth === 0 && format?.divisibleFrom !== undefined ? context.share : WHOLE;
    let thrown: unknown;
    let accounts: InputAccounts | undefined;
    try {
      if (depth === 0 && share === WHOLE && context.share.index > 0) return;
      if (!format) report(UNKNOWN, trail);
      const reader = format ?? formats.find(({ id }) => id === 'strings');
      if (!reader) return;
      sink.used(reader.id);
      const { extract } = await reader.load();
      const kept = new InputAccounts();
      // An extractor that never yields its total has a shortfall too.
      for (const unit of reader.accountsFor ?? []) kept.expect(unit, 1);
      for await (const piece of extract(source, { ...context, share }, budget.meter)) {
        await readPiece(piece, trail, level);
        if (budget.isSpent()) return;
        if (piece.covers) kept.cover(piece.covers);
        if (piece.kind === 'account')
          for (const [unit, total] of Object.entries(piece.totals ?? {})) kept.expect(unit as Unit, total);
      }
      if (reader.accountsFor?.includes('bytes')) kept.expect('bytes', await source.size());
      accounts = kept;
      if (share.index > 0 || reader.id === 'text') return;
      for (const piece of phrasesIn(source.held() ?? source.head)) await readText(piece, trail, level);
    } catch (error) {
      if (error instanceof SinkError) throw error;
      thrown = error ?? new Error();
    } finally {
      const failure = (await source.close()) ?? thrown;
      // The gap answers for whatever the failure left unread.
      if (failure) report(gapOf(failure, format?.id ?? 'file'), trail);
      else if (guesses === 0)
        for (const account of accounts?.close() ?? []) sink.accounted?.(account, format?.id ?? 'strings', trail);
    }
  }

  async function readPiece(piece: Piece, trail: Trail, level: Level): Promise<void> {
    switch (piece.kind) {
      case 'text':
        return readText(piece, trail, level);
      case 'child': {
        const inner = extend(trail, { label: piece.place ?? piece.name ?? '', kind: piece.placeKind });
        if (piece.name)
          await readText({ kind: 'text', text: piece.name, place: 'its name', placeKind: 'file-name' }, inner, level);
        return readFile(piece, inner, { depth: level.depth + 1, budget: level.budget.inner() });
      }
      case 'picture': {
        if (!context.ocr) return;
        const inner = extend(trail, { label: piece.place ?? '', kind: piece.placeKind ?? 'picture' });
        return guarded('picture', inner, async () => {
          sink.used(OCR.id);
          const { readPicture } = await import('./ocr/read.ts');
          for await (const read of readPicture(await piece.load(), context)) {
            await readPiece({ secondaryReading: piece.secondaryReading, ...read }, inner, level);
          }
        });
      }
      case 'finding':
        return deliver(() => sink.finding(piece, trail));
      case 'gap':
        return report(piece, trail);
    }
  }

  async function readText(piece: TextPiece, trail: Trail, level: Level): Promise<void> {
    const text = typeof piece.text === 'string' ? Buffer.from(piece.text) : asBuffer(piece.text);
    for (const found of viewsOf(text, isFile)) {
      if (found.kind === 'view') await deliver(() => sink.text(found, piece, trail));
      else if (owns(piece, found.offset)) {
        guesses += Number(found.isGuess);
        await readPiece(found.piece, extend(trail, placeIn(piece, found.offset)), level);
        guesses -= Number(found.isGuess);
      }
    }
  }

  try {
    await readFile(file, [], { depth: 0, budget: openBudget(limits) });
  } catch (error) {
    throw error instanceof SinkError ? error.cause : error;
  }
}

function extend(trail: Trail, place: Place): Trail {
  return place.label || place.kind ? [...trail, place] : trail;
}

/** Whether this piece, and not a neighbouring window, answers for an offset. */
export function owns({ own }: TextPiece, offset: number): boolean {
  return !own || (offset >= own.from && offset < own.to);
}

/** The place of an offset in a piece. */
export function placeIn({ place, placeKind, sections, locate, lineAt }: TextPiece, offset: number): Place {
  const label = [place, locate?.(offset), lineAt && `line ${lineAt(offset)}`].filter(Boolean).join(', ');
  return { label, kind: sectionAt(sections ?? [], offset)?.kind ?? placeKind };
}
