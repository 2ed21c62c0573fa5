import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSite } from '../../src/site/check.ts';
import { folder } from '../support/files.ts';
import { checkFiles, told } from './support.ts';

test.each([
  ['<p>Zero <b>down</b>time', 'overclaim'],
  ['<meta name="description" content="100% secure">Hi', 'overclaim'],
  ['<p>It is not slow.<p>Unhackable', 'overclaim'],
  ['<title>undefined | Docs</title>Hi', 'placeholder'],
  ['<h1>undefined</h1>', 'placeholder'],
  ['<table><tr><td></table><p>undefined', 'placeholder'],
  ['<img alt="TODO">', 'placeholder'],
  ['<code>a</code> {{\n version }}', 'placeholder'],
  ['<p>One\n<<<<<<< HEAD\nTwo', 'hygiene'],
  ['<a href="http://127.0.0.1:8000/docs">the docs</a>', 'hygiene'],
  ['<img src="//localhost/a.png">', 'hygiene'],
  ['<p>zero<p>downtime<!-- end -->', undefined],
  ['<pre>TODO {{ x }}\n<<<<<<< HEAD</pre><kbd>undefined</kbd>', undefined],
  ['<!-- TODO --><script>undefined</script><p hidden>Lorem ipsum</p>Hi', undefined],
  ['<span class="math">\\frac{{a}}{b}</span>', undefined],
  ['<table><tr><td>default<td><p>undefined</table>', undefined],
  ['Open <a href="http://localhost:3000/docs"><code>localhost:3000</code></a>', undefined],
])('%s gives %s', async (html, rule) => {
  const { findings, verdict } = await checkFiles({ 'index.html': html });
  expect(findings.map((finding) => finding.rule)).toEqual(rule ? [rule] : []);
  expect(verdict).toBe(rule ? 'findings' : 'clean');
});

test('litter is found by path, a folder of it once, and conflicts in assets', async () => {
  const files = {
    'index.html': 'Hi',
    '.git/a~': '',
    '.git/b': '',
    'a/.env': '',
    '.env.example': '',
    'a.css': 'a{}\r\n<<<<<<< ours',
  };
  const { findings } = await checkFiles(files);
  expect(findings.map(({ rule, path, line }) => [rule, path, line])).toEqual([
    ['hygiene', '.git', undefined],
    ['hygiene', 'a.css', 2],
    ['hygiene', 'a/.env', undefined],
  ]);
});

test("a repository's working folders, and exclusions, are narrowings", async () => {
  const files = {
    'README.md': '[a](old/a.md#todo)',
    '.git/HEAD': '',
    'node_modules/a.md': 'TODO',
    'old/a.md': '# TODO',
  };
  const report = await checkFiles(files, { exclude: ['old/'] });
  expect(report.verdict).toBe('clean');
  expect(report.narrowings.join()).toMatch(/no claim was examined.*excluded old\/.*not read.*\.git, node_modules/);
});

test('one page can be checked alone', async () => {
  const site = join(folder({ 'README.md': '[a](a.md) [b](b.md)', 'a.md': 'TODO' }), 'README.md');
  expect(told(await checkSite({ site, claims: false }))).toEqual([
    expect.stringMatching(/^link-broken: links to b.md/),
  ]);
});

test.each([
  [{ 'a.txt': 'Hi' }, 'no-pages'],
  [{ 'index.html': '<div id="app"></div><script>go()</script>' }, 'script-rendered'],
  [{ 'index.html': Buffer.from('<p>TODO', 'utf16le') }, 'not-text'],
  [{ 'index.html': 'Hi <!-- <p>TODO' }, 'malformed'],
  [{ 'index.html': 'Hi <p class="a>TODO' }, 'malformed'],
  [{ 'a.md': 'The <script> element\n\nTODO' }, 'malformed'],
  [{ 'a.md': `${'>'.repeat(6000)} x` }, 'too-deep'],
  [{ 'a.md': 'word '.repeat(500_000) }, 'too-large'],
])('site %# cannot be vouched for', async (files, reason) => {
  expect(await checkFiles(files)).toMatchObject({ verdict: 'unavailable', gaps: [{ reason }] });
});

test('a missing site or source is refused', async () => {
  await expect(checkSite({ site: join(folder(), 'none') })).rejects.toMatchObject({ reason: 'no-site' });
  await expect(checkFiles({ 'a.md': 'Hi' }, { source: join(folder(), 'none') })).rejects.toMatchObject({
    reason: 'no-source',
  });
});

test('a waiver names a phrase, a link as written or its target', async () => {
  const files = {
    'blog/a.html': 'Zero\ndowntime <a href="../x#1">x</a> <a href="y">y</a>',
    'index.html': 'zero downtime',
  };
  const waivers = [
    { rule: 'overclaim', text: 'zero downtime', path: 'blog/**', reason: 'A quotation' },
    { rule: 'link-broken', text: '../x#1', reason: 'Added later' },
    { rule: 'link-broken', text: 'blog/y', reason: 'Added later' },
  ];
  const report = await checkFiles(files, { config: { waivers }, suggestWaivers: true });
  expect(report.findings).toMatchObject([{ path: 'index.html' }]);
  expect(report.suggestedWaivers).toEqual([
    { rule: 'overclaim', text: 'zero downtime', path: 'index.html', reason: '' },
  ]);
});

test('a pack adds checks, and one whose sample does not fire is a missing control', async () => {
  const pack = (check) => [
    join(folder({ p: `{ rule: overclaim, message: is hype, remedy: Cut it., checks: [${check}] }` }), 'p'),
  ];
  const site = { 'index.html': 'It is blazingly-fast' };
  expect(
    told(await checkFiles(site, { packs: pack('{ phrase: blazingly fast, samples: [Blazingly fast] }') })),
  ).toEqual(['overclaim: "blazingly-fast" is hype']);
  expect(await checkFiles(site, { packs: pack('{ phrase: blazngly fast, samples: [Blazingly fast] }') })).toMatchObject(
    {
      verdict: 'unavailable',
      controls: { missing: ['a check for overclaim did not fire on its sample "Blazingly fast"'] },
    },
  );
  await expect(checkFiles(site, { packs: pack('{ phrase: fast }') })).rejects.toMatchObject({ reason: 'bad-pack' });
});

test('a site large enough for threads has every page read', async () => {
  const filler = '<p>Some words.</p>'.repeat(25_000);
  const pages = Array.from({ length: 40 }, (_, index) => [
    `${index}.html`,
    `${filler}<a id="end" href="${index + 1}#end">TODO</a>`,
  ]);
  const { findings } = await checkFiles(Object.fromEntries(pages));
  expect(findings.filter(({ rule }) => rule === 'placeholder')).toHaveLength(40);
  expect(findings.filter(({ rule }) => rule !== 'placeholder')).toMatchObject([
    { rule: 'link-broken', path: '39.html' },
  ]);
});
