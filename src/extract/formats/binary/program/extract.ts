import { BUILT_IN_NOISE, readOpaqueFile } from '../../../bytes/opaque.ts';
import { Coverage, type Span } from '../../../bytes/ranges.ts';
import { piecesOf } from '../../../bytes/strings.ts';
import { byteRange } from '../../../input-account.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import { hasStringTable, readStringTable } from './cython/table.ts';
import { flushStrings } from './flush-strings.ts';
import { readHeaderless } from './headerless.ts';
import { architecturesOf, layoutOf } from './layout.ts';
import { referencesOf } from './references.ts';

/** Machine code and WebAssembly: constants, symbols, debug data and resources are all strings or embedded files. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  if (source.head.subarray(0, 1024).includes('UPX!')) {
    const remedy = 'Publish it unpacked (upx -d).';
    yield { kind: 'gap', reason: 'unsupported', detail: 'a program packed with UPX is not read', remedy };
  }
  const bytes = await source.bytes();
  const architectures = architecturesOf(bytes);
  const notData = architectures.length > 0 ? readArchitectures(bytes, architectures) : readCode(bytes, context);
  for (const span of new Coverage(yield* notData).uncovered(bytes.length)) yield* readSpan(bytes, span, context);
}

function readSpan(bytes: Buffer, [start, end]: Span, context: ExtractContext, among?: 'code'): AsyncIterable<Piece> {
  return readOpaqueFile(bytes.subarray(start, end), context, { base: start, among, refuseNoise: BUILT_IN_NOISE });
}

function* readArchitectures(bytes: Buffer, spans: Span[]): Generator<Piece, Span[]> {
  for (const [index, span] of spans.entries()) {
    const content = bytes.subarray(...span);
    yield { kind: 'child', place: `architecture ${index + 1}`, content, covers: byteRange(...span) };
  }
  return spans;
}

/** Reads the code, and the constants that only the code explains. Returns the bytes that it has accounted for. */
async function* readCode(bytes: Buffer, context: ExtractContext): AsyncGenerator<Piece, Span[]> {
  const layout = layoutOf(bytes);
  const code = layout.sections.filter(({ isCode }) => isCode).map(({ start, end }): Span => [start, end]);
  for (const span of code) yield* readSpan(bytes, span, context, 'code');

  const { offsets, inlined } = referencesOf(bytes, layout);
  for (const piece of piecesOf([...flushStrings(bytes, offsets), ...inlined], { areApart: true }))
    yield { ...piece, secondaryReading: true };
  const table = hasStringTable(bytes) ? yield* readStringTable(bytes, context) : [];
  return [...code, ...table, ...(yield* readHeaderless(bytes, offsets))];
}
