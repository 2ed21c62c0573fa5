import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkSite } from '../../src/site/check.ts';
import { folder } from '../support/files.ts';
import { checkFiles, told } from './support.ts';

const CLEAN = /^$/;
const refresh = (url) => `<meta http-equiv="Refresh" content="0; URL='${url}'">`;

describe('as a static host resolves them', () => {
  const files = {
    'index.html': 'Home',
    'guide.html': '<h1 id="café">G</h1><a name="old"></a><template><p id="inert"></template>',
    'api/index.html': '<p id="x">API',
    'my file #1.pdf': '',
    '100%.png': '',
    'img/a.png': '',
    'moved.html': refresh('guide.html'),
    'circle.html': refresh('circle.html#x'),
    _redirects:
      '# Moves\r\n/docs/was/* /docs/:splat 301\r\n/docs/dead /docs/nothing\r\n/docs/ext https://example.com/\r\n/* /docs/404.html 404\r\n/* /docs/index.html 200',
  };
  test.each([
    ...[
      '',
      '#',
      '#top',
      '?q=1',
      '..',
      '/docs',
      '../guide',
      '../guide.html?x#caf%C3%A9',
      '../guide#old',
      '../api#x',
      '/docs/api/',
    ].map((url) => [url, CLEAN]),
    ...[
      '../my%20file%20%231.pdf#page=2',
      '../100%.png',
      ' ..\\guide.html ',
      '../guide#/route',
      '../guide#old:~:text=G',
      '../moved#old',
    ].map((url) => [url, CLEAN]),
    ...[
      '/docs/was/guide#old',
      '/docs/ext#any',
      'https://example.org/blog/',
      '//example.com/x',
      'mailto:a@example.org',
      'http://host:port/',
    ].map((url) => [url, CLEAN]),
    ['../Guide.html', /^link-broken.*Guide.html, which is not there; the nearest is "guide.html"$/],
    ['../guide/', /^link-broken.*guide\/, which is not there/],
    ['../img/', /^link-broken.*a folder with no index.html/],
    ['/guide.html', /^link-broken.*outside the site's base path \/docs\//],
    ['http://example.org/docs/gone', /^link-broken.*links to gone,/],
    ['/docs/dead', /^link-broken.*links to nothing,/],
    ['/docs/..%2Fdocs/index.html', /^link-broken/],
    ['../circle', /^link-broken.*redirects without end/],
    ['#nope', /^anchor-broken.*not in a\/page.html/],
    ['../guide#Old', /^anchor-broken.*nearest is "old"/],
    ['../guide#inert', /^anchor-broken/],
    ['../moved#nope', /^anchor-broken.*not in guide.html/],
  ])('%s', async (url, expected) => {
    const report = await checkFiles(
      { ...files, 'a/page.html': `<a href="${url}">x</a>` },
      { siteUrl: 'https://example.org/docs' },
    );
    expect(
      told({ ...report, findings: report.findings.filter(({ path }) => path !== 'circle.html') }).join('\n'),
    ).toMatch(expected);
  });
});

test('every kind of resource is followed, from the base element', async () => {
  const html = `<base href="/a/"><link rel=stylesheet href=1><script src=2></script><img SRC=3 srcset="4,x 2x, 5,  data:x,y 3x">
    <video poster=6></video><svg><use xlink:href="7#i"/></svg><!-- <a href=8> --><p hidden><a href="9?a&amp;b">x</a></p>Text`;
  const { findings } = await checkFiles({ 'index.html': html });
  expect(findings.map(({ message }) => /a\/\S+(?=,)/.exec(message)[0])).toEqual(
    ['1', '2', '3', '4,x', '5', '6', '7', '9'].map((name) => `a/${name}`),
  );
});

describe('the base path', () => {
  const page = '<script src="/p/app.js"></script><a href="/p/a">A</a>';
  const files = { 'index.html': page, 'a.html': 'A', 'app.js': '' };
  test.each([
    ['the canonical link', { 'a.html': '<link rel="canonical" href="https://example.org/p/a">A' }, {}],
    ['the sitemap', { 'sitemap.xml': '<loc>https://example.org/p/</loc><loc>https://example.org/p/a</loc>' }, {}],
    ['the config', {}, { config: { siteUrl: '/p/' } }],
  ])('comes from %s', async (_, more, options) => {
    expect((await checkFiles({ ...files, ...more }, options)).verdict).toBe('clean');
  });

  test('is one gap when it can only be guessed, and findings when it is wrong', async () => {
    expect(told(await checkFiles(files))).toEqual([expect.stringMatching(/^site-url-unknown.*base path \/p\//)]);
    expect((await checkFiles(files, { siteUrl: '/' })).findings).toHaveLength(2);
    await expect(checkFiles(files, { siteUrl: 'example.org' })).rejects.toMatchObject({ reason: 'bad-site-url' });
  });
});

test('Markdown links lead to files, in the site or around it', async () => {
  const good = [
    'b.md#whats-new',
    'b.md#whats-new-1',
    'b#own',
    'b.html',
    '/b.md',
    '../README.md#read-me',
    '../src/',
    '/src/a.ts#L3',
    '../../../issues',
  ];
  const source = folder({
    'docs/a.md': `${good.map((url) => `[x](${url})`).join('\n')}\n[y][ref] ![z](no.png) \`[c](code.md)\` [w](../README.md#no)\n\n[ref]: gone.md`,
    'docs/b.md': "# What's `new`?\n# What's new\n## Other {#own}",
    'README.md': '# Read me',
    'src/a.ts': '',
  });
  expect(told(await checkSite({ site: join(source, 'docs'), source, claims: false }))).toEqual([
    expect.stringContaining('gone.md'),
    expect.stringContaining('no.png'),
    expect.stringContaining('#no, which is not in ../README.md'),
  ]);
});

test.skipIf(process.platform === 'win32')('symbolic links are followed, but not in circles', async () => {
  const site = folder({ 'index.html': '<a href="latest/">x</a>', 'v1/index.html': 'One' });
  symlinkSync('v1', join(site, 'latest'));
  symlinkSync('..', join(site, 'v1/up'));
  symlinkSync('nowhere', join(site, 'lost.html'));
  const report = await checkSite({ site, claims: false });
  expect(report).toMatchObject({
    findings: [],
    gaps: [{ path: 'lost.html', reason: 'unreadable' }],
    coverage: { pages: 3 },
  });
});
