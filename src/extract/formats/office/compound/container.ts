import { joinBuffers } from '../../../source.ts';

/** A storage or a stream. A storage has no bytes. */
export interface Entry {
  name: string;
  /** The names of the storages around it, outermost first. */
  folders: readonly string[];
  bytes: Buffer;
}

export interface Container {
  streams: Entry[];
  /** The file with every stream and allocation table blanked: names, and what was deleted but not wiped. */
  leftovers: Buffer[];
  /** Whether a stream or the directory is shorter than it should be. */
  isCut: boolean;
}

const LAST_SECTOR = 0xfffffffa;
const ENTRY_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
const MINI_STREAM_BELOW = 4096;
const STREAM = 2;
const DEEPEST_FOLDER = 32;

/** Sectors, and the table that chains them. A sector is handed out once, which rules out loops and overlaps. */
class Sectors {
  readonly leftover: Buffer;
  isCut = false;
  table: Buffer = Buffer.alloc(0);
  readonly #bytes: Buffer;
  readonly #size: number;
  readonly #taken = new Set<number>();

  constructor(bytes: Buffer, size: number) {
    this.#bytes = bytes;
    this.#size = size;
    this.leftover = Buffer.from(bytes);
  }

  take(sector: number, length = this.#size): Buffer {
    if (this.#taken.has(sector)) throw new RangeError('a sector is used twice');
    this.#taken.add(sector);
    const start = sector * this.#size;
    const end = start + Math.min(length, this.#size);
    this.isCut ||= end > this.#bytes.length;
    this.leftover.subarray(start, end).fill(0);
    return this.#bytes.subarray(start, end);
  }

  chain(first: number, length = Infinity): Buffer {
    const parts: Buffer[] = [];
    for (let sector = first, rest = length; rest > 0 && sector * 4 + 4 <= this.table.length; rest -= this.#size) {
      parts.push(this.take(sector, rest));
      sector = this.table.readUInt32LE(sector * 4);
    }
    return joinBuffers(parts);
  }
}

/** Takes a compound file ([MS-CFB]) apart so that each of its bytes is in a stream or among the leftovers. */
export function openContainer(file: Buffer): Container {
  const sectorSize = file.readUInt16LE(30) === 12 ? 4096 : 512;
  const sectors = new Sectors(file.subarray(sectorSize), sectorSize);
  sectors.table = allocationTable(file, sectors);
  const directory = sectors.chain(file.readUInt32LE(48));
  const entries = Array.from({ length: Math.floor(directory.length / ENTRY_BYTES) }, (_, index) =>
    directory.subarray(index * ENTRY_BYTES, (index + 1) * ENTRY_BYTES),
  );
  const mini = new Sectors(sectors.chain(directory.readUInt32LE(116), directory.readUInt32LE(120)), MINI_SECTOR_BYTES);
  mini.table = sectors.chain(file.readUInt32LE(60));

  const streams: Entry[] = [];
  let { isCut } = sectors;
  for (const [entry, folders] of walk(entries)) {
    if (entry[66] !== STREAM) continue;
    const size = entry.readUInt32LE(120);
    const bytes = (size < MINI_STREAM_BELOW ? mini : sectors).chain(entry.readUInt32LE(116), size);
    isCut ||= bytes.length < size;
    streams.push({ name: nameOf(entry), folders, bytes });
  }
  return { streams, isCut, leftovers: [file.subarray(0, sectorSize), directory, sectors.leftover, mini.leftover] };
}

/** The header lists the table's first 109 sectors, and a chain of further sectors lists the rest. */
function allocationTable(file: Buffer, sectors: Sectors): Buffer {
  const lists = [file.subarray(76, 512)];
  for (let next = file.readUInt32LE(68), left = file.readUInt32LE(72); left > 0 && next < LAST_SECTOR; left--) {
    const list = sectors.take(next);
    lists.push(list.subarray(0, -4));
    next = list.readUInt32LE(list.length - 4);
  }
  const list = Buffer.concat(lists);
  const count = Math.min(file.readUInt32LE(44), list.length / 4);
  return Buffer.concat(Array.from({ length: count }, (_, index) => sectors.take(list.readUInt32LE(index * 4))));
}

/** The entries that the root leads to, each with its folders. What it does not lead to stays among the leftovers. */
function walk(entries: Buffer[]): Map<Buffer, readonly string[]> {
  const found = new Map<Buffer, readonly string[]>();
  const visit = (index: number, folders: readonly string[]): void => {
    const entry = entries[index];
    if (entry && !found.has(entry)) found.set(entry, folders);
  };
  visit(0, []);
  for (const [entry, folders] of found) {
    visit(entry.readUInt32LE(68), folders);
    visit(entry.readUInt32LE(72), folders);
    visit(entry.readUInt32LE(76), entry === entries[0] ? [] : [...folders, nameOf(entry)].slice(-DEEPEST_FOLDER));
  }
  return found;
}

function nameOf(entry: Buffer): string {
  return entry.toString('utf16le', 0, Math.min(64, entry.readUInt16LE(64)) - 2);
}
