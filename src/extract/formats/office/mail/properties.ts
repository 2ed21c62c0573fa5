import { hasSignature } from '../../../bytes/signature.ts';
import { decodePage, readUndeclared, UTF16 } from '../../../charsets.ts';
import type { Place } from '../../../places.ts';
import type { ExtractContext, Piece } from '../../../types.ts';
import { readRecords } from '../binary/records.ts';
import { inside } from '../place.ts';

// Numbers of [MS-OXPROPS] and [MS-OXCDATA] 2.11.1.
export const [NARROW_TEXT, WIDE_TEXT, BINARY] = [0x1e, 0x1f, 0x102];
export const CONTENTS = 0x3701;
const [RTF_BODY, HTML_BODY] = [0x1009, 0x1013];

const LABELS = new Map([
  [0x0037, 'subject'],
  [0x0c1a, 'sender'],
  [0x0e04, 'recipients'],
  [0x1000, 'body'],
  [RTF_BODY, 'formatted body'],
  [HTML_BODY, 'HTML body'],
  [0x3001, 'name'],
  [CONTENTS, 'contents'],
  [0x3704, 'file name'],
  [0x3707, 'file name'],
]);
const HEADERS = 0x007d;

/** A value of an Outlook message, recipient or attachment, as both .msg and winmail.dat hold it. */
export interface Property {
  id: number;
  type: number;
  bytes: Buffer;
}

export async function* readProperty(
  { id, type, bytes }: Property,
  owner: Place,
  context: ExtractContext,
): AsyncIterable<Piece> {
  const known = LABELS.get(id);
  const label = known ?? (id === HEADERS ? 'headers' : `property ${id.toString(16).toUpperCase().padStart(4, '0')}`);
  const { label: place, kind: placeKind } = inside(owner, label, known ? undefined : 'internal-name');
  const single = type & 0xfff;
  if (single === WIDE_TEXT) yield { kind: 'text', text: decodePage(bytes, UTF16), place, placeKind };
  else if (id === RTF_BODY) yield { kind: 'child', content: expandRtf(bytes), place, placeKind };
  else if (id === HTML_BODY || id === CONTENTS) yield { kind: 'child', content: bytes, place, placeKind };
  else if (single === NARROW_TEXT)
    yield { kind: 'text', text: readUndeclared(bytes, context.scripts), place, placeKind };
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
