import { hasSignature } from '../../bytes/signature.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { joinSeparated, readRecords } from './binary/records.ts';
import { ENCRYPTED } from './compound/stream.ts';

/** [MS-ONESTORE] 2.6.13: an attached file or a picture follows this mark, its length, and twelve unused bytes. */
const STORED_FILE = Buffer.from('e716e3bd65261145a4c48d4d0b7a9eac', 'hex');
const FILE_HEADER_BYTES = 36;
/** Section 2.5.19: what opens the key of a section with a password. Its description is XML, in either layout. */
const KEY_MARKS = [
  Buffer.from('67a0d1da85a36bfb', 'hex'),
  Buffer.from('<keyEncryptor'),
  Buffer.from('<keyEncryptor', 'utf16le'),
];
/** The numbers of the properties that hold a pen stroke, and that point to an attached file. */
const INK_PATH = Buffer.from('0b34001c', 'hex');
const ATTACHED_FILE = Buffer.from('9b1d0020', 'hex');

const remedy = 'Export the section as a PDF, and scan that.';

/** A OneNote section, with every revision of its pages. Text is stored uncompressed, so its strings are all of it. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const rest: Buffer[] = [];
  let from = 0;
  for (let at = bytes.indexOf(STORED_FILE); at >= 0; at = bytes.indexOf(STORED_FILE, from)) {
    const start = at + FILE_HEADER_BYTES;
    rest.push(bytes.subarray(from, start));
    from = start + bytes.readUInt32LE(at + STORED_FILE.length);
    const content = bytes.subarray(start, from);
    yield { kind: 'child', content, place: `embedded file ${rest.length}`, placeKind: 'attachment' };
  }
  const records = joinSeparated([...rest, bytes.subarray(from)]);
  yield* readRecords(records, 'notes', context, { kind: 'body' });
  if (KEY_MARKS.some((mark) => records.includes(mark))) yield ENCRYPTED;
  if (records.includes(INK_PATH))
    yield { kind: 'gap', reason: 'unsupported', detail: 'handwriting is not read', remedy };
  // A section that was downloaded from the web has another layout, in which nothing marks the bounds of a file.
  if (hasSignature(bytes, '\x2f\xe9\x8d\x63', 48) && records.includes(ATTACHED_FILE))
    yield { kind: 'gap', reason: 'unsupported', detail: 'its attached files may not all be read', remedy };
}
