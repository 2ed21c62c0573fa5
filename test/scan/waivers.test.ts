import { expect, test } from 'vitest';
import { loadConfig } from '../../src/config/load.ts';
import { folder, run } from '../support/files.ts';
import { places, REGISTRY, scanned } from '../support/scan.ts';

const OPAQUE = Buffer.from(Array.from({ length: 3000 }, (_, index) => (index * index * 31 + 7) % 251));

async function waiversFor(files) {
  const { suggestedWaivers } = await scanned(files, { suggestWaivers: true });
  return suggestedWaivers.map((waiver) => ({ ...waiver, reason: 'Agreed' }));
}

test('a waiver of a finding survives a rebuild, and covers no other mention', async () => {
  const config = { waivers: await waiversFor({ 'about.html': '<script src="a1.js"></script><p>Thanks to Orvo.</p>' }) };
  const rebuilt = '<h1>New</h1>\n<script src="b2.js"></script><p>Thanks to Orvo.</p>';
  expect(await scanned({ 'about.html': rebuilt }, { config })).toMatchObject({
    verdict: 'clean',
    narrowings: ['waiver 1 covers 1 finding of rule c7: Agreed'],
  });
  const report = await scanned({ 'about.html': `${rebuilt}\n<p>Orvo owes us.</p>`, 'other.html': rebuilt }, { config });
  expect(places(report)).toEqual(['c7 about.html: line 3', 'c7 other.html: line 2']);
});

test('a waiver of a gap lapses when the bytes change', async () => {
  const config = { waivers: await waiversFor({ 'a.bin': OPAQUE }) };
  expect((await scanned({ 'moved.bin': OPAQUE }, { config })).verdict).toBe('clean');
  expect(await scanned({ 'a.bin': OPAQUE.subarray(1) }, { config })).toMatchObject({
    verdict: 'unavailable',
    warnings: [expect.stringMatching(/^waiver 1 was not used/)],
  });
});

test('a waiver of a gap does not cover a name in the same file', async () => {
  const files = { 'a.bin': Buffer.concat([OPAQUE, Buffer.from('\0 sold to Quillfinch \0')]) };
  const waivers = (await waiversFor(files)).filter(({ sha256 }) => sha256);
  expect(await scanned(files, { config: { waivers } })).toMatchObject({ verdict: 'findings', gaps: [] });
});

test('a waiver holds through its last day and no longer', async () => {
  const [waiver] = await waiversFor({ 'a.txt': 'Orvo' });
  const until = (expires) => scanned({ 'a.txt': 'Orvo' }, { config: { waivers: [{ ...waiver, expires }] } });
  expect((await until(new Date().toISOString().slice(0, 10))).verdict).toBe('clean');
  expect(await until('2020-01-01')).toMatchObject({
    verdict: 'findings',
    warnings: ['waiver 1 expired on 2020-01-01; renew or remove it'],
  });
});

test('suggested waivers hold no name, and work once they are given a reason', async () => {
  const site = folder({ 'orvo.txt': 'Quillfinch', 'a.bin': OPAQUE });
  const sweep = (cwd, ...flags) => run('leak-sweep', [site, ...flags], { cwd, env: { LEAK_SWEEP_RULES: REGISTRY } });
  const pasted = /^waivers:\n(?: {2}- .*\n)+/m.exec(sweep(folder(), '--suggest-waivers').stdout)[0];
  expect(pasted).not.toMatch(/orvo|quillfinch/i);
  await expect(loadConfig(`${folder({ c: pasted })}/c`)).rejects.toThrow(/reason must not be empty/);
  expect(sweep(folder({ 'leak-sweep.yaml': pasted.replaceAll('reason: ""', 'reason: Agreed') })).status).toBe(0);
});
