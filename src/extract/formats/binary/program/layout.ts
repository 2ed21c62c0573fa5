// Where a program keeps its code and its data, from the section tables of ELF, PE, Mach-O and WebAssembly.

import { Cursor } from '../../../bytes/cursor.ts';
import type { Span } from '../../../bytes/ranges.ts';
import { hasSignature } from '../../../bytes/signature.ts';

export type InstructionSet = 'x86' | 'x64' | 'arm64' | 'wasm';

export interface Section {
  /** Offsets in the file. */
  start: number;
  end: number;
  /** The low 32 bits of the address at which it is loaded. The sections of an object file have none yet. */
  address?: number;
  isCode: boolean;
}

export interface Layout {
  sections: Section[];
  instructionSet?: InstructionSet;
  pointerBytes: 4 | 8;
  /** The high 32 bits of every 8-byte pointer. Absent for Mach-O, which keeps notes for its loader there. */
  pointerHigh?: number;
}

const NO_LAYOUT: Layout = { sections: [], pointerBytes: 8 };

/** A program that is big-endian or damaged has no sections here, which leaves all its bytes to be read as data. */
export function layoutOf(bytes: Buffer): Layout {
  try {
    const layout = readLayout(bytes);
    const isSound =
      layout.sections.every(({ end }) => end <= bytes.length) &&
      layout.sections.reduce((sum, { start, end }) => sum + end - start, 0) <= bytes.length;
    return isSound ? layout : NO_LAYOUT;
  } catch (error) {
    // A table points past the end of the file.
    if (error instanceof RangeError) return NO_LAYOUT;
    throw error;
  }
}

function readLayout(bytes: Buffer): Layout {
  if (hasSignature(bytes, '\x7fELF') && bytes[5] === 1) return readElf(bytes);
  if (hasSignature(bytes, 'MZ')) return readPe(bytes);
  if (hasSignature(bytes, '\0asm\x01')) return readWasm(bytes);
  return hasSignature(bytes, '\xcf\xfa\xed\xfe') ? readMachO(bytes) : NO_LAYOUT;
}

/** The programs in a universal Mach-O file, one for each architecture. Any other file has none. */
export function architecturesOf(bytes: Buffer): Span[] {
  if (!hasSignature(bytes, '\xca\xfe\xba\xbe')) return [];
  return table(16, 20, bytes.readUInt32BE(4))
    .filter((at) => at + 8 <= bytes.length)
    .map((at): Span => [bytes.readUInt32BE(at), bytes.readUInt32BE(at) + bytes.readUInt32BE(at + 4)])
    .filter(([start, end]) => start > 0 && end <= bytes.length);
}

/** The offsets of a table's entries. */
function table(start: number, entryBytes: number, count: number): number[] {
  return Array.from({ length: Math.min(count, 0xffff) }, (_, index) => start + index * entryBytes);
}

const ELF_MACHINES: Record<number, InstructionSet> = { 3: 'x86', 62: 'x64', 183: 'arm64' };
const ET_REL = 1;
const SHT_NOBITS = 8;
const SHF_ALLOC = 2;
const SHF_EXECINSTR = 4;

function readElf(bytes: Buffer): Layout {
  const word = bytes[4] === 2 ? 8 : 4;
  const isObject = bytes.readUInt16LE(16) === ET_REL;
  const headers = table(bytes.readUInt32LE(24 + 2 * word), 16 + 6 * word, bytes.readUInt16LE(36 + 3 * word));
  const sections = headers.flatMap((at): Section[] => {
    const [flags = 0, address, start = 0, size = 0] = table(at + 8, word, 4).map((field) => bytes.readUInt32LE(field));
    if (!(flags & SHF_ALLOC) || bytes.readUInt32LE(at + 4) === SHT_NOBITS) return [];
    return [{ start, end: start + size, address: isObject ? undefined : address, isCode: (flags & SHF_EXECINSTR) > 0 }];
  });
  return { sections, instructionSet: ELF_MACHINES[bytes.readUInt16LE(18)], pointerBytes: word, pointerHigh: 0 };
}

const PE_MACHINES: Record<number, InstructionSet> = { 332: 'x86', 34404: 'x64', 43620: 'arm64' };
const PE32_PLUS = 0x20b;
const CLR_DIRECTORY = 14;
const IMAGE_SCN_MEM_EXECUTE = 0x20000000;

function readPe(bytes: Buffer): Layout {
  const header = bytes.readUInt32LE(60) + 4;
  const optional = header + 20;
  const isWide = bytes.readUInt16LE(optional) === PE32_PLUS;
  const base = bytes.readUInt32LE(optional + (isWide ? 24 : 28));
  const headers = table(optional + bytes.readUInt16LE(header + 16), 40, bytes.readUInt16LE(header + 2));
  // A .NET assembly keeps its strings and resources in the section of its code.
  const isManaged = bytes.readUInt32LE(optional + (isWide ? 112 : 96) + 8 * CLR_DIRECTORY) > 0;
  const sections = headers.map((at): Section => {
    const [address = 0, size = 0, start = 0] = table(at + 12, 4, 3).map((field) => bytes.readUInt32LE(field));
    const isCode = !isManaged && (bytes.readUInt32LE(at + 36) & IMAGE_SCN_MEM_EXECUTE) > 0;
    return { start, end: start + size, address: (base + address) >>> 0, isCode };
  });
  const instructionSet = PE_MACHINES[bytes.readUInt16LE(header)];
  return { sections, instructionSet, pointerBytes: isWide ? 8 : 4, pointerHigh: bytes.readUInt32LE(optional + 28) };
}

const MACH_O_CPUS: Record<number, InstructionSet> = { 7: 'x64', 12: 'arm64' };
const LC_SEGMENT_64 = 0x19;
const S_ATTR_PURE_INSTRUCTIONS = 0x80000000;

function readMachO(bytes: Buffer): Layout {
  const sections: Section[] = [];
  const end = 32 + bytes.readUInt32LE(20);
  for (let command = 32; command < end; command += Math.max(8, bytes.readUInt32LE(command + 4))) {
    if (bytes.readUInt32LE(command) !== LC_SEGMENT_64) continue;
    for (const at of table(command + 72, 80, bytes.readUInt32LE(command + 64))) {
      const [address, size = 0, offset = 0] = table(at + 32, 8, 3).map((field) => bytes.readUInt32LE(field));
      const isCode = bytes.readUInt32LE(at + 64) >= S_ATTR_PURE_INSTRUCTIONS;
      // A section of zeros takes no room in the file.
      if (offset > 0) sections.push({ start: offset, end: offset + size, address, isCode });
    }
  }
  return { sections, instructionSet: MACH_O_CPUS[bytes.readUInt8(4)], pointerBytes: 8 };
}

const WASM_CODE = 10;
const WASM_DATA = 11;
/** The start of a data segment that is loaded at a constant address: its flags, then `i32.const`. */
const ACTIVE_SEGMENT = '\0\x41';
const PASSIVE_SEGMENT = '\x01';

function readWasm(bytes: Buffer): Layout {
  const sections: Section[] = [];
  const cursor = new Cursor(bytes, 8);
  while (cursor.at < bytes.length) {
    const id = cursor.byte();
    const end = cursor.leb128() + cursor.at;
    if (id === WASM_CODE) sections.push({ start: cursor.at, end, isCode: true });
    for (let count = id === WASM_DATA ? cursor.leb128() : 0; count > 0; count--) {
      const isActive = cursor.skip(ACTIVE_SEGMENT);
      if (!isActive && !cursor.skip(PASSIVE_SEGMENT)) break;
      const address = isActive ? cursor.leb128() : undefined;
      if (isActive) cursor.byte();
      const size = cursor.leb128();
      sections.push({ start: cursor.at, end: cursor.at + size, address, isCode: false });
      cursor.at += size;
    }
    cursor.at = end;
  }
  return { sections, instructionSet: 'wasm', pointerBytes: 4 };
}
