import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeProgress } from '../../src/cli/progress.ts';
import { decode } from '../../src/extract/formats/image/pictures.ts';
import { PictureQueue } from '../../src/extract/ocr/queue.ts';
import { PictureExchange } from '../../src/workers/picture-exchange.ts';
import { trackProgress } from '../../src/workers/progress.ts';
import { fixture } from '../support/files.ts';
import { places, scanned } from '../support/scan.ts';

test('pages that another thread reads give the same report', async () => {
  const file = fixture('image/pages.tif');
  const rules = { text: 'rules: [{ name: Halvorsen Maritime, match: full }]' };
  const [alone, shared] = await Promise.all([scanned(file, { rules }), scanned(file, { rules, threads: 3 })]);
  expect(places(alone)).toEqual([expect.stringContaining('page 3')]);
  expect([places(shared), shared.controls]).toEqual([places(alone), alone.controls]);
});

test('a picture that another thread fails to read is read here, in its turn', async () => {
  const name = await decode(readFileSync(fixture('image/name.png')));
  const blank = { width: 20, height: 20, data: new Uint8Array(1600) };
  const queue = new PictureQueue({ languages: ['eng'], offer: async () => undefined });
  const texts = [];
  for (const bitmap of [name, blank])
    await queue.add(
      async () => bitmap,
      [],
      async (read) => void texts.push(read()[0]?.text),
    );
  await queue.finish();
  expect(texts).toEqual(['Halvorsen Maritime\n', undefined]);
});

test('when a thread dies, the pictures meant for it go back unread', () => {
  const thread = () => ({
    got: [],
    postMessage({ kind, id, text }) {
      this.got.push([kind, id, text]);
    },
  });
  const [owner, reader] = [thread(), thread()];
  const exchange = new PictureExchange(2, 1);
  exchange.receive(reader, { kind: 'idle' });
  for (const id of [0, 1]) exchange.receive(owner, { kind: 'offer', id, bitmap: { data: new Uint8Array(4) } });
  exchange.lose(reader);
  expect(reader.got).toEqual([['offer', 0, undefined]]);
  expect(owner.got).toEqual([0, 1].map((id) => ['answer', id, undefined]));
  expect(exchange.room[0]).toBe(0);
});

test('progress counts the part of a long file that is done, and forecasts the rest', () => {
  const file = (path) => ({ kind: 'file', entry: { path, size: 1e6 }, share: { index: 0, count: 1 } });
  let latest = 0;
  const progress = trackProgress([file('demo.gif'), file('notes.txt')], true, (_, __, fraction) => {
    latest = fraction;
  });
  progress.finish(1);
  progress.advance([{ index: 0, fraction: 0.25 }]);
  expect(describeProgress(latest, 60)).toBe('Reading, 25% done in 60 s, about 3 min left');
  expect(describeProgress(0, 60)).toBe('Reading, 0% done in 60 s');
});
