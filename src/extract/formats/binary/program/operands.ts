// Finds the addresses and constants in machine code. Instructions are recognised by their own bytes, with no
// disassembly from an entry point, so a few operands are chance and whoever takes them must allow for that.
import type { InstructionSet, Section } from './layout.ts';

export interface OperandSink {
  /** The code takes this address. Only its low 32 bits are given. */
  address(address: number): void;
  /** The instruction at an offset of the file holds a constant, which is so many bytes of `source` from `start` on. */
  constant(at: number, source: Buffer, start: number, size: number): void;
  /** The instruction at an offset of the file loads or compares the 16 bytes at this address. */
  vector(at: number, address: number): void;
}

type Scanner = (bytes: Buffer, section: Section, sink: OperandSink) => void;

const OPERAND_SIZE_16 = 0x66;
const LEA = 0x8d;
/** After 0x0f: movups, movaps, movdqa and movdqu, pcmpeqb, pxor. */
const VECTOR_LOADS = new Set([0x10, 0x28, 0x6f, 0x74, 0xef]);

const isRexW = (prefix = 0): boolean => (prefix & 0xf8) === 0x48;
const isRipRelative = (modRm = 0): boolean => (modRm & 0xc7) === 5;

/** The offset after the ModR/M byte at an offset, with its SIB byte and displacement. */
function afterModRm(bytes: Buffer, at: number): number {
  const modRm = bytes[at] ?? 0;
  const mode = modRm >> 6;
  if (mode === 3) return at + 1;
  const hasSib = (modRm & 7) === 4;
  const base = (hasSib ? (bytes[at + 1] ?? 0) : modRm) & 7;
  return at + 1 + Number(hasSib) + (mode === 1 ? 1 : mode === 2 || base === 5 ? 4 : 0);
}

/** The `mov`, `cmp` and `xor` instructions that have an immediate operand. */
function findImmediate(bytes: Buffer, at: number, sink: OperandSink): void {
  const opcode = bytes[at] as number;
  const isWord = bytes[at - 1] === OPERAND_SIZE_16 || (bytes[at - 2] === OPERAND_SIZE_16 && bytes[at - 1] === 0x41);
  const size = isWord ? 2 : 4;
  const operation = ((bytes[at + 1] as number) >> 3) & 7;
  if (opcode >> 3 === 0xb8 >> 3) sink.constant(at, bytes, at + 1, isRexW(bytes[at - 1]) ? 8 : size);
  else if (opcode === 0x35 || opcode === 0x3d) sink.constant(at, bytes, at + 1, size);
  else if (opcode >= 0xc6 ? operation === 0 : operation >= 6)
    sink.constant(at, bytes, afterModRm(bytes, at + 1), opcode === 0xc7 || opcode === 0x81 ? size : 1);
}

const HAS_IMMEDIATE = new Uint8Array(256).fill(1, 0xb8, 0xc0);
for (const opcode of [0x35, 0x3d, 0x80, 0x81, 0x83, 0xc6, 0xc7]) HAS_IMMEDIATE[opcode] = 1;

const scanX64: Scanner = (bytes, { start, end, address = 0 }, sink) => {
  /** A displacement counts from the end of its instruction. */
  const target = (at: number): number => (address + at + 4 - start + bytes.readInt32LE(at)) >>> 0;
  for (let at = start; at + 7 <= end; at++) {
    const opcode = bytes[at] as number;
    if (HAS_IMMEDIATE[opcode]) findImmediate(bytes, at, sink);
    else if (opcode === LEA && isRipRelative(bytes[at + 1])) sink.address(target(at + 2));
    else if (opcode === 0x0f && isRipRelative(bytes[at + 2]) && VECTOR_LOADS.has(bytes[at + 1] as number))
      sink.vector(at, target(at + 3));
  }
};

/** Addresses are absolute, and any instruction may hold one. */
const scanX86: Scanner = (bytes, { start, end }, sink) => {
  for (let at = start; at + 5 <= end; at++) {
    if (HAS_IMMEDIATE[bytes[at] as number]) findImmediate(bytes, at, sink);
    sink.address(bytes.readUInt32LE(at + 1));
  }
};

const isAdrp = (word: number): boolean => (word & 0x9f000000) >>> 0 === 0x90000000;
const isAddImmediate = (word: number): boolean => word >>> 22 === 0x244;
const isMovz = (word: number): boolean => (word & 0x7f800000) === 0x52800000;
const isMovk = (word: number): boolean => (word & 0x7f800000) === 0x72800000;
/** `cmp` and `ccmp` hold too few bits for more than one letter. */
const isCmpImmediate = (word: number): boolean => (word & 0x7fc0001f) === 0x7100001f;
/** How far apart a compiler schedules the instructions that fill one register. */
const ARM_LOOKAHEAD_BYTES = 48;

/** An address is a page (`adrp`) and an offset (`add`). A constant is built 16 bits at a time (`movz`, `movk`). */
const scanArm64: Scanner = (bytes, { start, end, address = 0 }, sink) => {
  const pages = new Uint32Array(32);
  const value = Buffer.alloc(8);
  for (let at = start; at + 4 <= end; at += 4) {
    const word = bytes.readUInt32LE(at);
    const register = word & 31;
    if (isAdrp(word)) {
      const distance = (((word >>> 5) & 0x7ffff) << 2) | ((word >>> 29) & 3);
      pages[register] = ((address + at - start) & ~0xfff) + (distance << 12);
    } else if (isAddImmediate(word)) sink.address((pages[(word >>> 5) & 31] as number) + ((word >>> 10) & 0xfff));
    else if (isCmpImmediate(word)) {
      value.writeUInt16LE((word >>> 10) & 0xfff);
      sink.constant(at, value, 0, 2);
    } else if (isMovz(word)) {
      value.fill(0);
      for (let next = at; next + 4 <= Math.min(end, at + ARM_LOOKAHEAD_BYTES); next += 4) {
        const part = bytes.readUInt32LE(next);
        if ((part & 31) !== register) continue;
        if (next > at && isMovz(part)) break;
        if (next === at || isMovk(part)) value.writeUInt16LE((part >>> 5) & 0xffff, 2 * ((part >>> 21) & 3));
      }
      sink.constant(at, value, 0, 8);
    }
  }
};

const I32_CONST = 0x41;
const I64_CONST = 0x42;

/** Addresses and constants are both the LEB128 operand of a `const` instruction. */
const scanWasm: Scanner = (bytes, { start, end }, sink) => {
  const value = Buffer.alloc(10);
  for (let at = start; at + 2 < end; at++) {
    if ((bytes[at] !== I32_CONST && bytes[at] !== I64_CONST) || (bytes[at + 1] as number) < 0x80) continue;
    value.fill(0);
    for (let group = 0, byte = 0x80; byte >= 0x80 && group < 10; group++) {
      byte = bytes[at + 1 + group] ?? 0;
      const offset = (7 * group) >> 3;
      value.writeUInt16LE((value[offset] as number) | ((byte & 0x7f) << ((7 * group) & 7)), offset);
    }
    sink.address(value.readUInt32LE());
    sink.constant(at, value, 0, bytes[at] === I32_CONST ? 4 : 8);
  }
};

export const SCANNERS: Record<InstructionSet, Scanner> = {
  x86: scanX86,
  x64: scanX64,
  arm64: scanArm64,
  wasm: scanWasm,
};
