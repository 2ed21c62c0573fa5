import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locate } from '../../src/engines/locate.ts';
import { PieceWriter } from '../../src/engines/scan-tree/pieces.ts';
import { createMatcher } from '../../src/match/matcher.ts';
import { createMask } from '../../src/results/mask.ts';
import { folder } from '../support/files.ts';

const filler = fc
  .tuple(fc.constantFrom('a ', 'é', '蒼\n', 'x', '😀 '), fc.nat(9000))
  .map(([unit, times]) => unit.repeat(times));
const credential = fc.oneof(
  fc.nat(3000).map((size) => `<${'q '.repeat(size / 2)}>`),
  fc.nat(7000).map((size) => `Q${'q'.repeat(size)}Q`),
  fc.nat(7000).map((size) => `-----BEGIN ${'q\n'.repeat(size / 2)}>`),
);

test('a credential is whole in some piece, and is traced to its own offset and no other', () => {
  const tree = { folder: folder(), pieceBytes: 10_240 };
  fc.assert(
    fc.property(filler, filler, credential, filler, (other, before, match, after) => {
      const writer = new PieceWriter(tree, 'abc', '1');
      writer.add('other', Buffer.from(other), '.txt');
      writer.add('own', Buffer.from(`${before} ${match} ${after}`), '.txt');
      writer.flush();
      const found = writer.pieces.flatMap((piece) => {
        const bytes = readFileSync(join(tree.folder, piece.file));
        expect(bytes.length <= tree.pieceBytes && isUtf8(bytes)).toBe(true);
        return bytes.includes(match) ? locate({ match, values: [match], line: 0 }, true, piece, bytes) : [];
      });
      expect([...new Set(found.map(({ key, start }) => `${key} ${start}`))]).toEqual([
        `own ${Buffer.byteLength(before) + 1}`,
      ]);
    }),
  );
});

test("another engine's hits pass the matcher's edge and except checks", async () => {
  const match = await createMatcher([{ id: 'r', names: ['Orvo'], except: ['Orvo Lake'] }]);
  const proposed = [1, 10, 21].map((start) => ({ start, end: start + 4 }));
  expect(match(Buffer.from('corvorant Orvo Lake, Orvo'), { proposed })).toEqual([
    { rule: 0, form: 'full', name: 'Orvo', start: 21, end: 25 },
  ]);
});

test('a secret is masked however it is encoded, but a weak password does not hide an everyday word', async () => {
  const mask = await createMask([], ['x8Kq4mZr7Tb3', 'password', 'pwd=password']);
  const paths = ['a/x8Kq4mZr7Tb3.txt', 'a/x8Kq%34mZr7Tb3/b', 'reset-password.html', 'pwd=password.txt'];
  expect(paths.map((path) => mask(path))).toEqual([
    'a/[withheld].txt',
    'a/[withheld]/b',
    'reset-password.html',
    '[withheld].txt',
  ]);
});
