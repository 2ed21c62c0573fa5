import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../support/files.ts';
import { checkSite, repeated } from './support.ts';

const onLinux = test.runIf(process.platform === 'linux');
const page = (body) => `<!doctype html><title>Page</title><p>Text</p>${body}`;
const BROKEN = '<a href="nowhere.html">link</a>';
const problems = ({ findings, gaps }) => [...findings.map(({ rule }) => rule), ...gaps.map(({ reason }) => reason)];

test('20,000 pages are read to the last', async () => {
  const pages = Array.from({ length: 20_000 }, (_, n) => [`${n}.html`, page(`<a href="${n + 1}.html">next</a>`)]);
  expect((await checkSite(Object.fromEntries(pages))).findings).toMatchObject([
    { rule: 'link-broken', path: '19999.html' },
  ]);
});

test('200,000 broken links are findings', async () => {
  const links = Array.from({ length: 200_000 }, (_, n) => `<a href="gone-${n}.html">link</a>\n`);
  expect((await checkSite({ 'index.html': page(links.join('')) }, { megabytes: 600 })).findings).toHaveLength(200_000);
});

test.each([
  ['nested elements', '<div>'.repeat(200_000)],
  ['unclosed inline elements', '<b>x'.repeat(200_000)],
  ['stray end tags', `${'<div>'.repeat(50_000)}${'</span>'.repeat(200_000)}`],
  ['one line of 20 MB', repeated('plain words ', 20)],
])('a broken link after %s is found', async (_, body) => {
  expect(problems(await checkSite({ 'index.html': page(`${body}${BROKEN}`) }))).toEqual(['link-broken']);
});

onLinux('pipes, link loops and odd names are gaps or are read', async () => {
  const root = folder({ 'index.html': page(''), 'a\nb.html': page(BROKEN), '[c]*\\.html': page(BROKEN) });
  writeFileSync(Buffer.from(`${root}/d\xff.html`, 'latin1'), page(BROKEN));
  execFileSync('mkfifo', [join(root, 'pipe.html')]);
  symlinkSync('loop.html', join(root, 'loop.html'));
  symlinkSync('.', join(root, 'up'));
  const { findings, gaps } = await checkSite(root);
  expect(findings.map(({ path }) => path)).toEqual(['[c]*\\.html', 'a\nb.html']);
  expect(gaps.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    'd%FF.html unreadable',
    'loop.html unreadable',
    'pipe.html unreadable',
  ]);
});
