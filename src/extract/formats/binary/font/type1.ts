// Adobe Type 1 Font Format, chapter 7.

import { readOpaque } from '../../../bytes/opaque.ts';
import { piecesOfUndeclared } from '../../../charsets.ts';
import { byteRange } from '../../../input-account.ts';
import type { ExtractContext, Piece } from '../../../types.ts';

/** The clear part holds the names and notices. The rest is scrambled with a fixed key, and holds comments too. */
export async function* readType1(file: Buffer, context: ExtractContext): AsyncIterable<Piece> {
  const program = withoutSegmentHeaders(file);
  const text = program.toString('latin1');
  const opening = /currentfile eexec[ \t\r\n]+/.exec(text);
  const start = opening ? opening.index + opening[0].length : text.length;
  yield* piecesOfUndeclared(program.subarray(0, start), context.scripts, { place: 'font header' });

  const hex = /^[\da-f]{4}[\da-f\s]*/i.exec(text.slice(start))?.[0];
  const scrambled = hex ? Buffer.from(hex.replace(/\s/g, ''), 'hex') : program.subarray(start);
  yield* readOpaque(unscrambled(scrambled), context, { among: 'numbers' });
  const rest = start + (hex?.length ?? 0);
  yield* readOpaque(program.subarray(rest), context, { base: rest });
  yield { kind: 'account', covers: byteRange(0) };
}

function withoutSegmentHeaders(file: Buffer): Buffer {
  const parts: Buffer[] = [];
  let at = 0;
  while (file[at] === 0x80 && (file[at + 1] === 1 || file[at + 1] === 2)) {
    const start = at + 6;
    at = start + file.readUInt32LE(at + 2);
    parts.push(file.subarray(start, at));
  }
  return Buffer.concat([...parts, file.subarray(at)]);
}

function unscrambled(bytes: Buffer): Buffer {
  const plain = Buffer.allocUnsafe(bytes.length);
  for (let at = 0, key = 55665; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    plain[at] = byte ^ (key >> 8);
    key = (Math.imul(byte + key, 52845) + 22719) & 0xffff;
  }
  return plain;
}
