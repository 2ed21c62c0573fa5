import { isUtf8 } from 'node:buffer';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { readEmbedded } from '../../bytes/opaque.ts';
import { readStrings } from '../../bytes/strings.ts';
import { codePagesOf, decodeAs } from '../../charsets.ts';
import type { Covers } from '../../input-account.ts';
import type { ExtractContext, Piece, TextPiece } from '../../types.ts';
import { isBinary } from './sniff.ts';
import { lineCounter, type Window } from './windows.ts';

const BLOCK_BYTES = 1024;
const WESTERN = 'windows-1252';

/** Only a page or an XML file declares its encoding in markup. In source code, such a tag is about some other text. */
function declaredEncodingOf(head: Buffer): string {
  const isMarkup = /^(?:\xef\xbb\xbf)?\s*</.test(head.toString('latin1', 0, 1024));
  return isMarkup ? getEncoding(head, { defaultEncoding: WESTERN }).toLowerCase() : WESTERN;
}

function readAs({ bytes, from, to, line }: Window, encoding: string): TextPiece {
  const [before = '', own = '', after = ''] = [
    bytes.subarray(0, from),
    bytes.subarray(from, to),
    bytes.subarray(to),
  ].map((part) => decodeAs(part, encoding));
  const text = Buffer.from(before + own + after);
  const range = { from: Buffer.byteLength(before), to: text.length - Buffer.byteLength(after) };
  return { kind: 'text', text, own: range, lineAt: lineCounter(text, line) };
}

/**
 * Text that is not plain UTF-8. What it declares may be wrong and most of it declares nothing, so no encoding is
 * guessed: it is read in each one in which a name of the registry could be written.
 */
export async function* otherReadings(
  window: Window,
  covers: Covers,
  head: Buffer,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const { scripts } = context;
  const { bytes } = window;
  if (bytes.includes('\x1b$')) yield { ...readAs(window, 'iso-2022-jp'), secondaryReading: true };
  if (bytes.includes(0)) yield { ...readStrings(bytes, scripts), secondaryReading: true };
  if (isUtf8(bytes)) return;

  const declared = declaredEncodingOf(head);
  for (const encoding of new Set([declared, 'utf-8', ...codePagesOf(scripts)])) {
    yield { ...readAs(window, encoding), ...(encoding === declared ? { covers } : { secondaryReading: true }) };
  }
  // Their offsets are the window's, so they answer for no bytes of the file.
  for await (const { covers: _, ...piece } of readEmbedded(bytes, context)) yield piece;
  for (let offset = 0; offset < bytes.length; offset += BLOCK_BYTES) {
    const block = bytes.subarray(offset, offset + BLOCK_BYTES);
    if (!isBinary(block, { countZero: false }) || !block.toString().includes('\ufffd')) continue;
    const place = `line ${lineCounter(bytes, window.line)(offset)}`;
    return yield { kind: 'gap', reason: 'unsupported', place, detail: 'binary data stands within its text' };
  }
}
