import { isUnnamedBrotli } from '../../bytes/compression/signatures.ts';
import { readOpaqueFile } from '../../bytes/opaque.ts';
import { stringsOf } from '../../bytes/strings.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { unreadKindOf } from './unread-formats.ts';

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const kind = unreadKindOf(source.head);
  if (kind) yield kind.gap;
  if (kind?.isMedia) return yield* stringsOf(source.chunks(), context);
  // Brotli has no signature, so bytes that no format claims may be that.
  if (!kind && isUnnamedBrotli(source.head))
    yield { kind: 'child', name: 'data.br', place: 'read as brotli', content: await source.bytes() };
  yield* readOpaqueFile(await source.bytes(), context);
}
