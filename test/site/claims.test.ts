import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkSite } from '../../src/site/check.ts';
import { parseNumber } from '../../src/site/claims/numbers.ts';
import { checkClaim, project, told } from './support.ts';

const TRUE = [{ file: 'claims.yaml' }];
const COUNT = { says: 'Reads {n} formats', holds: [{ count: 'f/*', equals: '{n}' }] };
const THREE = { 'f/a': '', 'f/b': '', 'f/c': '' };
const rules = (report) => report.findings.map(({ rule }) => rule);

describe('what a reader sees', () => {
  const says = `It's "fast" - and small`;
  test.each([
    `<p>It’s <b>“fa</b>st”\n —&nbsp;and sm&shy;all.</p>`,
    `<details><summary>More</summary>${says}</details>`,
    `<div role="tabpanel" hidden>${says}</div>`,
    `<div class="tab-pane" style="display:none">${says}</div>`,
    `<P HIDDEN>Not this<p>${says}`,
    `<ul><li hidden><p>Not this<li>${says}</ul>`,
    `<svg><title/></svg><code>${says}</code>`,
    `${'<div>'.repeat(100_000)}${says}`,
  ])('is seen in page %#', async (html) => {
    expect((await checkClaim(html, { says, holds: TRUE })).verdict).toBe('clean');
  });

  test.each([
    `<!-- ${says} -->`,
    `<script>${says}</script>`,
    `<title>${says}</title>`,
    `<template><p>${says}</p></template>`,
    `<div hidden><div></div>${says}</div>`,
    `<p class="table" style="color:red; display: none">${says}`,
    `<del>${says}</del>`,
    `${says}er`,
  ])('is not seen in %s', async (html) => {
    expect(rules(await checkClaim(`<p>Text</p>${html}`, { says, holds: TRUE }))).toEqual(['claim-stale']);
  });

  test('Markdown is read with its HTML, without its front matter, and by line', async () => {
    const page =
      '---\ntitle: Reads 9 formats\n---\n# Use\n\n<!-- Reads 8 formats -->\n\n<div hidden>\n\nReads 7 formats\n\n</div>\n\nIt\n*Reads* `4`\nformats.\n';
    const report = await checkClaim(
      'Hi',
      { ...COUNT, page: 'a.md', anchor: 'use' },
      { ...THREE, 'site/a.md': page.replaceAll('\n', '\r\n') },
    );
    expect(report.findings).toMatchObject([{ rule: 'claim-false', path: 'a.md', line: 15 }]);
  });

  test('a number is not found inside another', async () => {
    for (const html of ['Apache 2.0.1', 'Apache 2.01'])
      expect(rules(await checkClaim(html, { says: 'Apache 2.0', holds: TRUE }))).toEqual(['claim-stale']);
    expect(rules(await checkClaim('1,012 formats', { says: '012 formats', holds: TRUE }))).toEqual(['claim-stale']);
  });
});

describe('captures', () => {
  test.each([
    ['1,200', 1200],
    ['1 200', 1200],
    ['1.1k', 1100],
    ['Twelve', 12],
    ['twenty-one', 21],
    ['a dozen', 12],
    ['two hundred and five', 205],
    ['3 million', 3e6],
    ['sixteen', 16],
    ['1,20', undefined],
    ['many', undefined],
    ['one two', undefined],
  ])('%s is %s', (written, amount) => {
    expect(parseNumber(written)).toBe(amount);
  });

  test('any whole number is read back as English writes it', () => {
    fc.assert(fc.property(fc.nat(), (amount) => parseNumber(amount.toLocaleString('en-US')) === amount));
  });

  test('every occurrence is checked, and the sentence is corrected in its own style', async () => {
    const report = await checkClaim('<p>Reads 3 formats\n<p>Reads many formats\n<p>Reads twelve formats', COUNT, THREE);
    expect(report.findings).toEqual([
      {
        rule: 'claim-false',
        claim: 'c',
        path: 'index.html',
        location: 'line 3',
        line: 3,
        message: 'claim c: the page says "Reads twelve formats", but f/* matches 3 files, not 12',
        remedy: 'Write "Reads three formats", or change the source.',
      },
    ]);
  });

  test('a capture at the start takes the whole number', async () => {
    const report = await checkClaim('twenty-three formats, 1,003 formats', { ...COUNT, says: '{n} formats' }, THREE);
    expect(told(report)).toEqual([expect.stringContaining('not 23'), expect.stringContaining('not 1,003')]);
  });

  test('a capture between words may span several', async () => {
    const claim = { says: 'Under the {name} licence', holds: [{ file: 'L', contains: '{name}' }] };
    expect((await checkClaim('Under the Blue Oak licence.', claim, { L: 'Blue\nOak' })).verdict).toBe('clean');
  });

  test('one that no predicate uses is a warning', async () => {
    expect((await checkClaim('Reads 3 formats', { ...COUNT, holds: TRUE })).warnings).toEqual([
      'claim c: no predicate checks {n}',
    ]);
  });
});

describe('where the sentence stands', () => {
  test('a stale claim shows the nearest wording', async () => {
    const report = await checkClaim('<p>Hello.\n<p>Tern now reads 3 file formats with ease.', COUNT, THREE);
    expect(report.findings).toMatchObject([
      { rule: 'claim-stale', line: 2, message: expect.stringMatching(/nearest wording is "reads 3 file formats"/) },
    ]);
  });

  test('a missing page shows the nearest', async () => {
    expect(told(await checkClaim('Hi', { ...COUNT, page: 'indx.html' }))).toEqual([
      'page-missing: claim c: the page is not in the site; the nearest is "index.html"',
    ]);
  });

  test('a page may be a clean URL or a glob', async () => {
    const files = { ...THREE, 'site/a/index.html': 'Reads 4 formats' };
    for (const page of ['/a/', '**/*.html'])
      expect((await checkClaim('Reads 3 formats', { ...COUNT, page }, files)).findings).toMatchObject([
        { rule: 'claim-false', path: 'a/index.html' },
      ]);
  });

  test.each([
    ['<h2 id=a>A</h2><h3>Sub</h3>Reads 3 formats<h2>Old</h2>Reads 2 formats', []],
    ['<h2>A <a id=a href=#a>¶</a></h2>Reads 3 formats', []],
    ['<a name=a></a><h2>A</h2>Reads 3 formats', []],
    ['<section id=a><h2>A</h2>Reads 3 formats</section>Reads 2 formats', []],
    ['<h2 id=a>A</h2><h2>B</h2>Reads 3 formats', ['claim-stale']],
    ['<p id=a>Other</p>Reads 3 formats', ['claim-stale']],
    ['<p id=b>Reads 3 formats</p>', ['anchor-broken']],
  ])('anchor in %s', async (html, expected) => {
    const report = await checkClaim(html, { ...COUNT, anchor: 'a' }, THREE);
    expect(rules(report)).toEqual(expected);
    expect(report.gaps).toEqual([]);
  });

  test('a claim keeps the overclaim in its sentence, and no other', async () => {
    const html = '<title>Zero downtime</title><p>Upgrades with zero downtime\n<p>Restores with zero downtime';
    const report = await checkClaim(html, { says: 'Upgrades with zero downtime', holds: TRUE });
    expect(report.findings).toMatchObject([{ rule: 'overclaim', line: 2 }]);
  });
});

describe('refusals', () => {
  const claim = (rest) => `  - { id: a, page: index.html, says: Hi${rest} }\n`;
  test.each([
    [claim(', holds: [{file: x}]').repeat(2), 'more than one claim: a (on index.html and index.html)'],
    [claim(''), 'have no predicate: a'],
    [claim(', holds: []'), 'have no predicate: a'],
    [claim(', holds: [{fille: x}]'), 'line 2: a predicate needs one of file, value'],
    [claim(', holds: [{file: x, contians: y}]'), 'line 2: an entry of holds has an unknown key'],
    [claim(', holds: [{absent: x, patern: y}]'), 'has no key patern'],
    [claim(', holds: [{file: x, count: y}]'), 'file and count stand in one predicate'],
    [claim(', holds: [{count: x}]'), 'needs equals, atLeast'],
    [claim(', holds: [{count: x, equals: {n}}]'), 'put it in quotes'],
    [claim(', holds: [{absent: x}]'), 'needs pattern'],
    [claim(", holds: [{absent: x, pattern: '('}]"), 'must be a regular expression'],
    [claim(', holds: [{command: node a.js}]'), 'must be a list of words'],
  ])('%s', async (claims, words) => {
    const options = project('Hi', {}, { 'claims.yaml': `claims:\n${claims}` });
    await expect(checkSite(options)).rejects.toMatchObject({
      reason: 'bad-claims',
      message: expect.stringContaining(words),
    });
  });

  test('an ambiguous page or anchor names the candidates', async () => {
    const files = { 'site/a.html': 'x', 'site/a/index.html': 'x' };
    await expect(checkClaim('Hi', { ...COUNT, page: 'a' }, files)).rejects.toThrow('can mean a.html or a/index.html');
    await expect(checkClaim('<p id=a>x\n<p id=a>y', { ...COUNT, anchor: 'a' })).rejects.toThrow('line 1, line 2');
  });
});
