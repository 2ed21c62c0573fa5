import { isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer/sniffer';
import iconv from 'iconv-lite';
import { readOpaque } from '../../bytes/opaque.ts';
import { readStrings } from '../../bytes/strings.ts';
import { codePagesOf } from '../../charsets.ts';
import type { ExtractContext, Piece, TextPiece } from '../../types.ts';
import { isBinary } from './sniff.ts';
import { lineCounter, type Window } from './windows.ts';

const BLOCK_BYTES = 1024;

/** UTF-16 or UTF-32 as UTF-8. Other text appended to it, or other bytes, come out as nonsense, so its strings follow. */
export async function* narrowed(chunks: AsyncIterable<Buffer>, encoding: string): AsyncIterable<Buffer> {
  const decoder = iconv.getDecoder(encoding);
  for await (const chunk of chunks) {
    yield Buffer.from(decoder.write(chunk));
    const narrow = chunk.toString('latin1').match(/[ -~\t\r\n]{12,}/g);
    if (narrow) yield Buffer.from(`\n${narrow.join('\n')}\n`);
  }
  yield Buffer.from(decoder.end() ?? '');
}

function readAs({ bytes, from, to, line }: Window, encoding: string): TextPiece {
  const decode = (part: Buffer): string =>
    iconv.encodingExists(encoding) ? iconv.decode(part, encoding) : new TextDecoder(encoding).decode(part);
  const [before = '', own = '', after = ''] = [
    bytes.subarray(0, from),
    bytes.subarray(from, to),
    bytes.subarray(to),
  ].map(decode);
  const text = Buffer.from(before + own + after);
  const range = { from: Buffer.byteLength(before), to: text.length - Buffer.byteLength(after) };
  return { kind: 'text', text, own: range, lineAt: lineCounter(text, line) };
}

/**
 * Text that is not plain UTF-8. What it declares may be wrong and most of it declares nothing, so no encoding is
 * guessed: it is read in each one in which a name of the registry could be written.
 */
export async function* otherReadings(window: Window, head: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  const { scripts } = context;
  const { bytes } = window;
  if (bytes.includes('\x1b$')) yield { ...readAs(window, 'iso-2022-jp'), secondaryReading: true };
  if (bytes.includes(0)) yield { ...readStrings(bytes, scripts), secondaryReading: true };
  if (isUtf8(bytes)) return;

  const declared = getEncoding(head, { defaultEncoding: 'windows-1252' }).toLowerCase();
  for (const encoding of new Set([declared, 'utf-8', ...codePagesOf(scripts)])) {
    yield { ...readAs(window, encoding), secondaryReading: encoding !== declared };
  }
  for (let offset = 0; offset < bytes.length; offset += BLOCK_BYTES) {
    const block = bytes.subarray(offset, offset + BLOCK_BYTES);
    if (!isBinary(block, { countZero: false }) || !block.toString().includes('\ufffd')) continue;
    const place = `line ${lineCounter(bytes, window.line)(offset)}`;
    for await (const piece of readOpaque(bytes, context)) if (piece.kind === 'child') yield piece;
    return yield { kind: 'gap', reason: 'unsupported', place, detail: 'binary data stands within its text' };
  }
}
