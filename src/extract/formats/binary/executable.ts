import { BUILT_IN_NOISE, readOpaqueFile } from '../../bytes/opaque.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';

/** Machine code and WebAssembly: constants, symbols, debug data and resources are all strings or embedded files. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  if (source.head.subarray(0, 1024).includes('UPX!')) {
    const remedy = 'Publish it unpacked (upx -d).';
    yield { kind: 'gap', reason: 'unsupported', detail: 'a program packed with UPX is not read', remedy };
  }
  yield* readOpaqueFile(await source.bytes(), context, { refuseNoise: BUILT_IN_NOISE });
}
