import { ByteReader } from '../../bytes/byte-reader.ts';
import { inflate } from '../../bytes/compression/inflate.ts';
import type { Piece } from '../../types.ts';
import { lineCounter, type Window } from './windows.ts';

const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';

/** A line's first letter, A to z, counts its bytes. Five digits of base 85 then make four bytes. */
function decodeLine(line: string): Buffer {
  const bytes = Buffer.alloc(line.length);
  for (let group = 0; group * 5 + 6 <= line.length; group++) {
    const digits = [...line.slice(group * 5 + 1, group * 5 + 6)];
    bytes.writeUInt32BE(digits.reduce((value, digit) => value * 85 + DIGITS.indexOf(digit), 0) >>> 0, group * 4);
  }
  return bytes.subarray(0, DIGITS.indexOf(line.charAt(0)) - 9);
}

/** The files in a patch made by `git diff --binary` or `git format-patch`, as they become and as they were. */
export function* binaryHunks({ bytes, from, to, line }: Window): Iterable<Piece> {
  const text = bytes.toString('latin1');
  const lineAt = lineCounter(bytes, line);
  for (const { 0: header, 1: kind, index } of text.matchAll(/^(literal|delta) [1-9]\d*\r?\n(?=[A-Za-z]\S{5,65}$)/gm)) {
    if (index < from || index >= to) continue;
    const place = `line ${lineAt(index)}, binary patch`;
    const lines: Buffer[] = [];
    const row = /([A-Za-z]\S{5,65})(?:\r?\n|$)/y;
    row.lastIndex = index + header.length;
    for (let next = row.exec(text); next; next = row.exec(text)) lines.push(decodeLine(next[1] as string));
    const content = inflate(new ByteReader(Buffer.concat(lines)), 'zlib');
    yield { kind: 'child', place, content, fallback: kind === 'delta' ? 'strings' : undefined };
    if (kind === 'delta')
      yield { kind: 'gap', reason: 'unsupported', place, detail: 'it changes a binary file that it does not hold' };
  }
}
