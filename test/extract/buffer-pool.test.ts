import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEntry } from '../../src/candidate/read.ts';
import { extractFile, WHOLE } from '../../src/extract/driver.ts';
import { DEFAULT_LIMITS } from '../../src/extract/limits.ts';
import { createBufferPool, NO_POOL } from '../../src/io/buffer-pool.ts';
import { fixture, folder } from '../support/files.ts';
import { tar } from './archive-builders.ts';

test('memory is lent again once the very Buffer that was taken comes back', () => {
  const pool = createBufferPool();
  const first = pool.take(100);
  pool.giveBack(first.subarray(0, 100));
  expect(pool.take(100).buffer).not.toBe(first.buffer);
  pool.giveBack(first);
  pool.giveBack(first);
  expect(pool.take(200).buffer).toBe(first.buffer);
  expect(pool.take(200).buffer).not.toBe(first.buffer);
});

/** Overwrites what comes back at once, so that any later use of it shows. */
function overwritingPool() {
  const lent = new WeakSet();
  const pool = {
    returned: 0,
    take(size) {
      const buffer = Buffer.alloc(size, '?');
      lent.add(buffer);
      return buffer;
    },
    giveBack(buffer) {
      if (lent.delete(buffer)) pool.returned += buffer.fill('#').length;
    },
  };
  return pool;
}

/** The digest of a file and of each text in it, and its gaps. */
async function readWith(pool, file, ocr) {
  const seen = [];
  const sink = {
    text: (view) => void seen.push(createHash('sha256').update(view.text).digest('hex')),
    gap: ({ reason }) => void seen.push(reason),
    finding() {},
    used() {},
  };
  const context = { limits: DEFAULT_LIMITS, scripts: [], share: WHOLE, ocr, pool };
  const entry = { path: file, file, size: statSync(file).size };
  const { sha256 } = await readEntry(entry, (content) => extractFile({ name: file, content }, context, sink), pool);
  return [sha256, ...seen];
}

async function expectSameWithPool(files, ocr) {
  const pool = overwritingPool();
  for (const file of files) expect(await readWith(pool, file, ocr), file).toEqual(await readWith(NO_POOL, file, ocr));
  expect(pool.returned).toBeGreaterThan(0);
}

test.each(['text', 'web', 'archive'])('no memory of a file in the %s corpus is used after its return', async (kind) => {
  const entries = readdirSync(fixture(`corpus/${kind}`), { recursive: true, withFileTypes: true });
  await expectSameWithPool(
    entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name)),
  );
});

test('no memory of a long text is used after its return, nor that of a picture in it', async () => {
  const picture = readFileSync(fixture('image/name.png'));
  const lines = Array.from({ length: 90_000 }, (_, line) => `<p>Line&nbsp;${line} of caf%C3%A9 \\u00e9 notes</p>\n`);
  const page = `<img src="data:image/png;base64,${picture.toString('base64')}">\n${lines.join('')}`;
  const root = folder({
    'page.html': page,
    'mixed.log': Buffer.concat([Buffer.from(page.slice(-200_000)), picture, Buffer.from(page)]),
    'pages.tar': tar(['a.html', 'b.html'].map((name) => ({ name, content: page }))),
  });
  await expectSameWithPool(
    readdirSync(root).map((name) => join(root, name)),
    { languages: ['eng'] },
  );
});
