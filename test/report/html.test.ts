import { hash } from 'node:crypto';
import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { renderHtml } from '../../src/report/html.ts';
import { printable } from '../../src/report/words.ts';
import { awkwardText, finding, flood, GAP, report, reportSaying } from './support.ts';

const elements = (page, name = () => true) => DomUtils.getElementsByTagName(name, parseDocument(page));
const textOf = (page, name) => DomUtils.textContent(elements(page, name));
const PICTURE = 'data:image/png;base64,iVBORw0KGgo=';

test.each([
  [{}, 'Nothing was found', 'Not checked: secrets'],
  [{ narrowings: ['excluded video/**'] }, 'Nothing was found', 'This check was narrowed'],
  [{ narrowings: ['names not checked'] }, 'Nothing was found', 'Names were not checked'],
  [{ gaps: [GAP] }, 'Not fully checked', 'This is not a pass'],
  [{ findings: [finding()], gaps: [GAP] }, 'Do not publish yet', 'there may be more'],
])('the banner gives the verdict and its limits: %j', (fields, headline, limit) => {
  const page = renderHtml(report(fields));
  expect(textOf(page, 'h1')).toBe(headline);
  expect(textOf(page, 'header')).toContain(limit);
});

test('every problem comes with its place and its remedy', () => {
  const findings = [finding(), finding({ path: 'b.zip', location: 'q3.pdf > page 4', remedy: 'Rename it.' })];
  const controls = { expected: 2, observed: 1, missing: ['the pdf canary was not found'] };
  const text = textOf(renderHtml(report({ findings, gaps: [GAP], controls })), 'main');
  for (const words of [
    'q3.pdf › page 4',
    'Rename it.',
    'Remove it.',
    'locked.pdf',
    'Unlock it.',
    'pdf canary',
    '1.5 kB',
  ])
    expect(text).toContain(words);
});

test('any text stays text', () => {
  const shapeOf = (page) => elements(page).map(({ name, attribs }) => [name, attribs]);
  const plain = shapeOf(renderHtml(reportSaying('plain')));
  fc.assert(
    fc.property(awkwardText, (text) => {
      const page = renderHtml(reportSaying(text));
      expect(shapeOf(page)).toEqual(plain);
      expect(textOf(page, 'h4')).toContain(printable(text));
    }),
  );
});

test('any text stays text on the review page, and reaches its script unchanged', () => {
  const pageSaying = (text) => renderHtml({ ...reportSaying(text), revealed: true });
  const shapeOf = (page) => elements(page).map(({ name, attribs }) => [name, attribs]);
  const plain = shapeOf(pageSaying('plain'));
  fc.assert(
    fc.property(fc.oneof(awkwardText, fc.constant('</script><!--')), (text) => {
      const page = pageSaying(text);
      expect(shapeOf(page)).toEqual(plain);
      expect(JSON.parse(DomUtils.textContent(elements(page, 'script')[0]))[0][0].path).toBe(text);
    }),
    { numRuns: 30 },
  );
});

test('the page loads nothing, and its policy admits its own style', () => {
  const page = renderHtml(report({ findings: [finding({ picture: PICTURE })], narrowings: ['excluded a'] }));
  const targets = elements(page).flatMap(({ attribs }) => attribs.src ?? attribs.href ?? []);
  expect(targets).toEqual(['#narrowed', '#finding', PICTURE]);
  expect(page).toContain(
    `default-src 'none'; img-src data:; style-src 'sha256-${hash('sha256', textOf(page, 'style'), 'base64')}'`,
  );
});

test('a page that reveals says so, and one that does not says how to look up a rule', () => {
  expect(renderHtml(report({ findings: [finding({ excerpt: 'for Orvo' })] }))).toContain('Keep this page private');
  const masked = renderHtml(report({ findings: [finding({ rule: '1:7' })] }));
  expect(masked).toContain('Rule 1:7 is on line 7 of registry 1');
  expect(masked).not.toContain('Keep this page private');
});

test('a flood makes a small page that counts all and shows the rare finding first', () => {
  const page = renderHtml(flood());
  expect(page.length).toBeLessThan(1_000_000);
  expect(page).toMatch(/deck\.pptx.*200,000 places in 30,000 files.*locked\.pdf/s);
});

test('pictures stop where the page would grow too large', () => {
  const picture = `data:image/png;base64,${'A'.repeat(7_000_000)}`;
  const page = renderHtml(report({ findings: Array(3).fill(finding({ picture })) }));
  expect(page.match(/<img /g)).toHaveLength(2);
  expect(page).toContain('no room for more pictures');
});
