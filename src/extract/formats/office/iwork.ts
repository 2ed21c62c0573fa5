import { isUtf8 } from 'node:buffer';
import { uncompress } from 'snappyjs';
import { damage } from '../../bytes/byte-reader.ts';
import type { Place } from '../../places.ts';
import { openSource } from '../../source.ts';
import type { ExtractContext, InputFile, Meter, Piece } from '../../types.ts';
import { readRecords } from './binary/records.ts';
import { Flow } from './flow.ts';

/** The programs write blocks of 64 KiB. */
const LARGEST_BLOCK = 1 << 24;

/** Snappy blocks, each after a zero and its length in three bytes. */
async function* expand(bytes: Buffer): AsyncIterable<Uint8Array> {
  for (let at = 0; at < bytes.length; ) {
    const end = at + 4 + bytes.readUIntLE(at + 1, 3);
    if (bytes[at] !== 0 || end > bytes.length) throw damage('a compressed block is damaged or cut off');
    yield uncompress(bytes.subarray(at + 4, end), LARGEST_BLOCK);
    at = end;
  }
}

/** A number written seven bits to the byte, and the offset after it. */
function varintAt(bytes: Buffer, start: number): [value: number, end: number] {
  let [value, at] = [0, start];
  for (let scale = 1; at < start + 10; scale *= 128) {
    const byte = bytes[at++] ?? 0x80;
    value += (byte & 0x7f) * scale;
    if (byte < 0x80) return [value, at];
  }
  return [0, Infinity];
}

type Field = [number: number, value: number | Buffer];
const FIXED_SIZES: Record<number, number> = { 1: 8, 5: 4 };

/** The numbers and byte strings of a Protocol Buffers message, or nothing if the bytes are not one. */
function fieldsOf(message: Buffer): Field[] | undefined {
  const fields: Field[] = [];
  let at = 0;
  while (at < message.length) {
    const [tag, start] = varintAt(message, at);
    const [number, wire] = [Math.floor(tag / 8), tag % 8];
    const [value, end] = varintAt(message, start);
    at = wire === 0 ? end : wire === 2 ? end + value : start + (FIXED_SIZES[wire] ?? Infinity);
    if (wire === 0 || wire === 2) fields.push([number, wire === 0 ? value : message.subarray(end, at)]);
  }
  return at === message.length ? fields : undefined;
}

const DEEPEST = 32;

/** With no schema, a byte string is taken for text if it reads as text, and for a message if it parses as one. */
function* stringsIn(bytes: Buffer, depth = 0): Iterable<string> {
  const fields = depth < DEEPEST ? fieldsOf(bytes) : undefined;
  const text = isUtf8(bytes) ? bytes.toString() : '';
  if (/\p{L}/u.test(text) && (!fields || !/[^\P{Cc}\s]/u.test(text))) yield text;
  for (const [, value] of fields ?? []) if (typeof value !== 'number') yield* stringsIn(value, depth + 1);
}

/** What the objects of some types hold. */
const PLACES = new Map<number, Place>([
  [2001, { label: 'text' }],
  [6005, { label: 'table' }],
  [3056, { label: 'comment', kind: 'comment' }],
  [212, { label: 'author', kind: 'reviewer' }],
]);
const SETTINGS: Place = { label: 'settings', kind: 'internal-name' };

/** An `.iwa` file of Pages, Numbers or Keynote: objects, each a header and the messages that it lists. */
export async function* extract(source: InputFile, context: ExtractContext, meter: Meter): AsyncIterable<Piece> {
  const expanded = await openSource('', meter(expand(await source.bytes())), context.limits);
  const bytes = await expanded.bytes();
  const flow = new Flow();
  for (let at = 0; at < bytes.length; ) {
    const [size, start] = varintAt(bytes, at);
    at = start + size;
    for (const [number, info] of fieldsOf(bytes.subarray(start, at)) ?? []) {
      if (number !== 2 || typeof info === 'number') continue;
      const { 1: type, 3: length = 0 } = Object.fromEntries(fieldsOf(info) ?? []);
      const message = bytes.subarray(at, at + Number(length));
      for (const text of stringsIn(message)) flow.addSeparately(text, PLACES.get(Number(type)) ?? SETTINGS);
      at += Number(length);
    }
    yield* flow.batch();
  }
  yield* flow.pieces();
  yield* readRecords(bytes, 'records', context);
  const failure = await expanded.close();
  if (failure) throw failure;
}
