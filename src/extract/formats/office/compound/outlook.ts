import { hasSignature } from '../../../bytes/signature.ts';
import { decodePage, readUndeclared, UTF16 } from '../../../charsets.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { readRecords } from '../binary/records.ts';
import { inside } from '../place.ts';
import type { Stream } from './stream.ts';

/** [MS-OXMSG] 2.1.3: a stream is named after a property's number and type. */
export const PROPERTY_STREAM = /^__substg1\.0_([\dA-F]{4})([\dA-F]{4})/i;

const LABELS: Record<string, string> = {
  '0037': 'subject',
  '007D': 'headers',
  '0C1A': 'sender',
  '0E04': 'recipients',
  '1000': 'body',
  '1009': 'formatted body',
  '1013': 'HTML body',
  '3001': 'name',
  '3701': 'contents',
  '3704': 'file name',
  '3707': 'file name',
};

export async function* readOutlookProperty(stream: Stream, context: ExtractContext): AsyncIterable<Piece> {
  const { bytes } = stream;
  const [, id = '', type = ''] = PROPERTY_STREAM.exec(stream.name.toUpperCase()) ?? [];
  const { label: place, kind: placeKind } = inside(
    stream.folder,
    LABELS[id] ?? `property ${id}`,
    LABELS[id] ? undefined : 'internal-name',
  );
  if (type.endsWith('01F')) yield { kind: 'text', text: decodePage(bytes, UTF16), place, placeKind };
  else if (id === '1009') yield { kind: 'child', content: expandRtf(bytes), place, placeKind };
  else if (id === '1013' || id === '3701') yield { kind: 'child', content: bytes, place, placeKind };
  else if (type.endsWith('01E')) yield { kind: 'text', text: readUndeclared(bytes, context.scripts), place, placeKind };
  else yield* readRecords(bytes, place, context);
}

/** What the window holds before the first byte, by [MS-OXRTFCP] 2.1.2.1. */
const DICTIONARY =
  '{\\rtf1\\ansi\\mac\\deff0\\deftab720{\\fonttbl;}{\\f0\\fnil \\froman \\fswiss \\fmodern \\fscript \\fdecor MS Sans ' +
  'SerifSymbolArialTimes New RomanCourier{\\colortbl\\red0\\green0\\blue0\r\n\\par \\pard\\plain\\f0\\fs20\\b\\i\\u\\tab\\tx';
const WINDOW_BYTES = 4096;

/** Gives the RTF a window at a time, so that the driver's limits hold. */
async function* expandRtf(bytes: Buffer): AsyncIterable<Uint8Array> {
  if (!hasSignature(bytes, 'LZFu', 8)) return yield bytes.subarray(16);
  const window = Buffer.alloc(WINDOW_BYTES);
  let next = window.write(DICTIONARY, 'latin1');
  let output: number[] = [];
  const put = (byte: number): void => {
    output.push(byte);
    window[next] = byte;
    next = (next + 1) % WINDOW_BYTES;
  };
  for (let at = 16, flags = 1; at < bytes.length; flags >>= 1) {
    if (flags === 1) flags = 0x100 | bytes.readUInt8(at++);
    if (flags & 1) {
      const token = bytes.readUInt16BE(at);
      const from = token >> 4;
      if (from === next) break;
      for (let index = 0; index < 2 + (token & 15); index++) put(window.readUInt8((from + index) % WINDOW_BYTES));
      at += 2;
    } else put(bytes.readUInt8(at++));
    if (output.length >= WINDOW_BYTES) {
      yield Uint8Array.from(output);
      output = [];
    }
  }
  yield Uint8Array.from(output);
}
