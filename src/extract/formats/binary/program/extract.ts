import { BUILT_IN_NOISE, readOpaqueFile } from '../../../bytes/opaque.ts';
import { Coverage, type Span } from '../../../bytes/ranges.ts';
import { piecesOf } from '../../../bytes/strings.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import { hasStringTable, readStringTable } from './cython/table.ts';
import { flushStrings } from './flush-strings.ts';
import { readHeaderless } from './headerless.ts';
import { layoutsOf } from './layout.ts';
import { referencesOf } from './references.ts';

/** Machine code and WebAssembly: constants, symbols, debug data and resources are all strings or embedded files. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  if (source.head.subarray(0, 1024).includes('UPX!')) {
    const remedy = 'Publish it unpacked (upx -d).';
    yield { kind: 'gap', reason: 'unsupported', detail: 'a program packed with UPX is not read', remedy };
  }
  const bytes = await source.bytes();
  const layouts = layoutsOf(bytes);
  const read = ([start, end]: Span, among?: 'code'): AsyncIterable<Piece> =>
    readOpaqueFile(bytes.subarray(start, end), context, { base: start, among, refuseNoise: BUILT_IN_NOISE });

  const references = layouts.map((layout) => referencesOf(bytes, layout));
  const notData = new Coverage(hasStringTable(bytes) ? yield* readStringTable(bytes, context) : []);
  for (const { offsets } of references) for (const span of yield* readHeaderless(bytes, offsets)) notData.add(...span);
  for (const { start, end, isCode } of layouts.flatMap(({ sections }) => sections)) {
    if (!isCode) continue;
    notData.add(start, end);
    yield* read([start, end], 'code');
  }
  for (const span of notData.uncovered(bytes.length)) yield* read(span);

  for (const { offsets, inlined } of references)
    for (const piece of piecesOf([...flushStrings(bytes, offsets), ...inlined], { areApart: true }))
      yield { ...piece, secondaryReading: true };
}
