import { CUT_OFF } from '../../bytes/byte-reader.ts';
import { hasSignature } from '../../bytes/signature.ts';
import { byteRange } from '../../input-account.ts';
import { BARRIER } from '../../text-builder.ts';
import type { InputFile, Piece } from '../../types.ts';
import { cborItem, stringsIn } from './records/items.ts';

const MARK_BYTES = 'pagefind_dcd'.length;

/** Inside its gzip, each of Pagefind's files is a mark and then JSON (a page), WebAssembly or CBOR (words, filters). */
export async function* extract(source: InputFile): AsyncIterable<Piece> {
  const content = (await source.bytes()).subarray(MARK_BYTES);
  const covers = byteRange(0);
  if (hasSignature(content, '{') || hasSignature(content, '\0asm')) return yield { kind: 'child', content, covers };

  const { strings, end } = stringsIn(content, cborItem);
  // The words are sorted, so neighbours are no phrase.
  const text = strings.map((span) => content.toString('utf8', ...span)).join(BARRIER);
  yield { kind: 'text', text, place: 'search index', covers };
  if (end !== content.length) yield CUT_OFF.gap;
}
