import { hasSignature } from '../../../bytes/signature.ts';
import type { Place } from '../../../places.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import { readNativeData } from '../binary/ole-object.ts';
import { joinSeparated, readRecords } from '../binary/records.ts';
import { readProperty } from '../mail/properties.ts';
import { PictureUses } from '../picture-uses.ts';
import { within } from '../place.ts';
import { type Container, type Entry, openContainer } from './container.ts';
import { readExcel } from './excel.ts';
import { readMacroDirectory, readMacroModule } from './macros.ts';
import { readPowerPoint } from './powerpoint.ts';
import { readProperties } from './properties.ts';
import { ENCRYPTED, type Stream, type StreamReader } from './stream.ts';
import { readVisio } from './visio.ts';
import { readWord } from './word.ts';

const asRecords: StreamReader = ({ name, bytes, place, usesIn }, context) =>
  readRecords(bytes, place, context, { uses: usesIn(name) });
/** Records that hold a document's text, uncompressed. */
const asText: StreamReader = ({ bytes, place }, context) => readRecords(bytes, place, context, { kind: 'body' });
/** A stream of unknown role may be compressed in a way of its own, so it is a gap unless some format knows it. */
const asFile: StreamReader = ({ bytes, place, folder }) => [
  { kind: 'child', content: bytes, place, placeKind: folder.kind },
];

/** [MS-OXMSG] 2.1.3: a stream is named after a property's number and type. */
const PROPERTY_STREAM = /^__substg1\.0_([\dA-F]{4})([\dA-F]{4})/i;

const readOutlookProperty: StreamReader = ({ name, bytes, folder }, context) => {
  const [, id = 0, type = 0] = PROPERTY_STREAM.exec(name)?.map((hex) => Number.parseInt(hex, 16)) ?? [];
  return readProperty({ id, type, bytes }, folder, context);
};

/** The reader of a stream by its name. Names that begin with a control character are reserved for OLE itself. */
const READERS: readonly (readonly [RegExp, StreamReader])[] = [
  [/^WordDocument$/i, readWord],
  [/^(Workbook|Book)$/i, readExcel],
  [/^PowerPoint Document$/i, readPowerPoint],
  [/^VisioDocument$/, readVisio],
  // The text of Works 3 and 4, and of Project.
  [/^(MN0|Var2Data)$/, asText],
  [/^\p{Cc}(Document)?SummaryInformation$/u, readProperties],
  [/^\p{Cc}Ole10Native$/iu, ({ bytes, folder }, context) => readNativeData(bytes.subarray(4), folder.label, context)],
  [PROPERTY_STREAM, readOutlookProperty],
  [/^(\p{Cc}|__SRP_|_VBA_PROJECT$|PROJECT(wm|lk)?$|__properties_version|Olk\d+SideProps)/iu, asRecords],
  [
    /^([01]Table|Data|Pictures|Current User|Equation Native|Ctls|Revision Log|User Names|XML|List Data|ETExtData|WpsCustomData|[fox])$/i,
    asRecords,
  ],
  // The other streams of Visio, Publisher, Works and Project.
  [/^(VisioInformation|Escher(Delay)?Stm|MM|SPELLING|Props\d*|Fixed2?(Data|Meta)|VarMeta)$/, asRecords],
];

/** Many programs call a stream "Contents". By its first bytes: a form's control, Publisher's pages, and its or Works' text. */
const CONTENTS: readonly (readonly [string, StreamReader])[] = [
  ['\0\x02', asRecords],
  ['\xe8\xac', asRecords],
  ['CHNK', asText],
];

function readerOf({ name, folders }: Entry, stream: Stream): StreamReader {
  const reader = READERS.find(([pattern]) => pattern.test(name))?.[1];
  if (folders.at(-1)?.toUpperCase() === 'VBA' && !/^_(_SRP_|VBA_PROJECT$)/i.test(name)) {
    return name.toLowerCase() === 'dir' ? readMacroDirectory : readMacroModule;
  }
  // [MS-OXMSG] 2.2.3: these streams are hash buckets, though they are named like properties.
  if (folders.at(-1) === '__nameid_version1.0') return asRecords;
  if (folders.at(-1) === '_SX_DB_CUR') return asRecords;
  const byContent = /^contents$/i.test(name) && CONTENTS.find(([start]) => hasSignature(stream.bytes, start))?.[1];
  return reader ?? (byContent || asFile);
}

/** Project's password flag, of one byte, when it is off: its size, its number, four unused bytes and its value. */
const NO_PROJECT_PASSWORD = Buffer.from('01000000000040350000000000', 'hex');

/** Whether a stream shows that its storage is encrypted. Excel says so in a record, which its reader meets. */
function showsEncryption({ name, bytes }: Entry): boolean {
  if (name === 'WordDocument') return ((bytes[11] ?? 0) & 1) === 1;
  if (name === 'Current User') return hasSignature(bytes, '\xdf\xc4\xd1\xf3', 12);
  if (/^Props\d+$/.test(name)) return !bytes.includes(NO_PROJECT_PASSWORD);
  return /^(EncryptedPackage|EncryptedSummary|\tDRMContent)$/i.test(name);
}

const FOLDER_WORDS: readonly (readonly [RegExp, string])[] = [
  [/^__attach_version1\.0_#/, 'attachment'],
  [/^__recip_version1\.0_#/, 'recipient'],
];

/** The storages that hold an attachment or an embedded object. */
const EMBEDDING = /^(__attach_version|ObjectPool$|MBD[\dA-F]{8}$)/;

function folderWords(name: string): string {
  const [pattern, word] = FOLDER_WORDS.find(([each]) => each.test(name)) ?? [];
  if (pattern) return `${word} ${Number.parseInt(name.replace(pattern, ''), 16) + 1}`;
  return name === '__substg1.0_3701000D' ? 'attached item' : printable(name);
}

/** These are read last, when the places of their pictures are known. */
const PICTURE_STREAM = /^(Data|Pictures)$/i;

const printable = (name: string): string => name.replace(/\p{Cc}/gu, '');

/** Every stream of a compound file, and then the bytes that belong to none. */
export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const file = await source.bytes();
  let container: Container;
  try {
    container = openContainer(file);
  } catch {
    container = { streams: [], leftovers: [file], isCut: true };
  }
  const { streams, leftovers, isCut } = container;
  if (isCut) yield { kind: 'gap', reason: 'malformed', detail: 'the compound file is damaged or cut off' };
  const keyOf = (folders: readonly string[], name: string): string => [...folders, name].join('/').toLowerCase();
  const byPath = new Map(streams.map(({ folders, name, bytes }) => [keyOf(folders, name), bytes]));
  const locked = new Set(streams.filter(showsEncryption).map(({ folders }) => keyOf(folders, '')));
  if (locked.size > 0) yield ENCRYPTED;

  yield { kind: 'account', totals: { parts: streams.length } };
  const uses = new Map<string, PictureUses>();
  const usesOf = (key: string): PictureUses =>
    uses.get(key) ?? (uses.set(key, new PictureUses()).get(key) as PictureUses);
  streams.sort((a, b) => Number(PICTURE_STREAM.test(a.name)) - Number(PICTURE_STREAM.test(b.name)));
  for (const [index, entry] of streams.entries()) {
    const { name, folders, bytes } = entry;
    const folder: Place = {
      label: folders.map(folderWords).join(', '),
      kind: folders.some((each) => EMBEDDING.test(each)) ? 'attachment' : undefined,
    };
    const place = within(folder.label, `stream ${printable(name)}`);
    const stream: Stream = {
      name,
      bytes,
      folder,
      place,
      sibling: (other) => byPath.get(keyOf(folders, other)),
      usesIn: (other) => usesOf(keyOf(folders, other)),
    };
    const reader = readerOf(entry, stream);
    const isLocked = locked.has('') || locked.has(keyOf(folders, ''));
    try {
      if (bytes.length > 0 && (!isLocked || reader === readProperties)) yield* reader(stream, context);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      yield { kind: 'gap', reason: 'malformed', detail: 'its records are damaged or cut off', place };
      yield* asRecords(stream, context);
    }
    yield { kind: 'account', covers: { parts: [[index, index + 1]] } };
  }
  yield* readRecords(joinSeparated(leftovers), 'stream names and unused space', context);
}
