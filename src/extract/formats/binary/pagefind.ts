import { CUT_OFF } from '../../bytes/byte-reader.ts';
import { hasSignature } from '../../bytes/signature.ts';
import { BARRIER } from '../../text-builder.ts';
import type { InputFile, Piece } from '../../types.ts';

const MARK_BYTES = 'pagefind_dcd'.length;
const BYTE_STRING = 2;
const TEXT_STRING = 3;

/** Inside its gzip, each of Pagefind's files is a mark and then JSON (a page), WebAssembly or CBOR (words, filters). */
export async function* extract(source: InputFile): AsyncIterable<Piece> {
  const content = (await source.bytes()).subarray(MARK_BYTES);
  if (hasSignature(content, '{') || hasSignature(content, '\0asm')) return yield { kind: 'child', content };

  // Nesting does not matter here: in CBOR (RFC 8949) every item opens with its type and a number.
  const words: string[] = [];
  let at = 0;
  while (at < content.length) {
    const initial = content.readUInt8(at++);
    const extra = initial & 31;
    const width = extra < 24 || extra === 31 ? 0 : 1 << (extra - 24);
    at += width;
    if ((initial >> 5 !== TEXT_STRING && initial >> 5 !== BYTE_STRING) || extra === 31) continue;
    const length = width ? content.readUIntBE(at - width, width) : extra;
    words.push(content.toString('utf8', at, at + length));
    at += length;
  }
  // The words are sorted, so neighbours are no phrase.
  yield { kind: 'text', text: words.join(BARRIER), place: 'search index' };
  if (at > content.length) yield CUT_OFF.gap;
}
