import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { REPORT_FORMATS, renderReport } from '../../src/report/index.ts';
import { noise, tar, zip } from '../extract/archive-builders.ts';
import { folder, run } from '../support/files.ts';
import { scanned } from '../support/scan.ts';

const NAME = 'Quillfinch Harbour';
/** Either word, or the start of its base64 or hex, with whatever a report may put between the letters. */
const TRACE = /qu.{0,12}llfinch|harbour|UXVpbGxmaW5j|5175696c6c66/i;
const registry = (id) => JSON.stringify({ rules: [{ id, name: NAME }] });

const spellings = fc.constantFrom(
  NAME,
  'quillfinch-harbour',
  'QUILLFINCH_HARBOUR',
  'myQuillfinchHarbourNotes',
  'Quíllfinch\nHarbour',
  'Quillfinch%20Harbour',
  'Qu&#105;llfinch Harbour',
  'quillfinch/harbour',
  Buffer.from(NAME).toString('base64'),
  Buffer.from(NAME).toString('hex'),
);

const SHEET = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const LINKS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const workbook = (sheet) =>
  zip([
    { name: '[Content_Types].xml', content: '<Types/>' },
    {
      name: 'xl/workbook.xml',
      content: `<workbook ${SHEET} xmlns:r="${LINKS}"><sheets><sheet name="${sheet}" r:id="a"/></sheets></workbook>`,
    },
    {
      name: 'xl/_rels/workbook.xml.rels',
      content: `<Relationships><Relationship Id="a" Type="${LINKS}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    },
    {
      name: 'xl/worksheets/sheet1.xml',
      content: `<worksheet ${SHEET}><sheetData><row><c r="A1" t="inlineStr"><is><t>${NAME}</t></is></c></row></sheetData></worksheet>`,
    },
  ]);

/** The name in every place that a report takes its words from, over a finding and over a gap. */
const treeWith = (word) => ({
  [`${word}/found.txt`]: NAME,
  [`gap/${word}.bin`]: noise(300),
  'a.zip': zip([
    { name: `${word}.txt`, content: NAME },
    { name: `${word}/damaged`, content: 'a', crc: 1 },
  ]),
  'halves.tar': tar([{ name: 'Quillfinch', content: zip([{ name: 'Harbour', content: NAME }]) }]),
  'a.xlsx': workbook(word),
  'a.eml': `From: a@example.org\nTo: b@example.org\nSubject: a\nMIME-Version: 1.0\nContent-Disposition: attachment; filename="${word}"\nContent-Type: application/pdf\n\n%PDF-1.4 ${NAME}`,
});

const configWith = (word) => ({
  exclude: [`${word}/*.log`],
  waivers: [
    { sha256: '0'.repeat(64), reason: `Agreed with ${word}` },
    { rule: word, path: word, context: '0'.repeat(32), reason: word, expires: '2001-01-01' },
  ],
});

test('no report in any format holds a name, however it is spelled and wherever it stands', async () => {
  await fc.assert(
    fc.asyncProperty(spellings, spellings, spellings, async (inTree, inConfig, id) => {
      const options = { rules: { text: registry(id) }, config: configWith(inConfig), suggestWaivers: true };
      const report = await scanned(treeWith(inTree), options);
      expect(report.verdict).toBe('findings');
      for (const format of REPORT_FORMATS) expect(await renderReport(report, format)).not.toMatch(TRACE);
    }),
    { numRuns: 12 },
  );
});

const WORD = 'quillfinch-harbour';

test.each([
  [1, ['site', '--ledger=out/ledger', '--suggest-waivers']],
  [1, ['site', '--format=sarif', '--output=out/report']],
  [0, ['clean', `--exclude=${WORD}*`, '--certificate=out/cert', '--ledger=out/ledger']],
  [2, ['extract', 'site', '--out=tree']],
  [0, ['gate', 'site', '--ledger=out/ledger', `--override=for ${NAME}`]],
  [0, ['doctor', '--config=config.yaml']],
  [2, [`missing/${WORD}`]],
  [2, ['site', `--${WORD}`]],
  [2, ['site', `--format=${WORD}`]],
  [2, ['site', `--engine=${WORD}`]],
  [2, ['site', `--pack=${WORD}`]],
  [2, ['site', `--shard=${WORD}`]],
  [2, ['site', `--rules=${WORD}.yaml`]],
  [2, ['site', '--rules=broken.yaml']],
  [2, ['site', '--config=broken.yaml']],
  [2, ['site', '--config=key.yaml']],
  [2, ['site', '--config=language.yaml']],
  [2, ['site', '--config=engine.yaml', '--exclude=*']],
  [2, ['site', '--rules=table.csv', `--column=${WORD}`]],
  [2, ['clean', `--output=${WORD}/report`]],
  [2, ['clean', '--certificate=out/cert', `--key=${WORD}`]],
  [2, ['--git', WORD]],
  [2, ['verify', `${WORD}.json`, 'site']],
  [2, ['verify', 'broken.yaml', 'site']],
  [2, ['merge', `${WORD}.json`, '--certificate=out/cert']],
  [2, ['log', '--ledger=broken.yaml']],
  [2, ['hook', WORD]],
])('exit %i and no name, printed or written: %j', (status, args) => {
  const cwd = folder({
    ...Object.fromEntries(Object.entries(treeWith(WORD)).map(([path, content]) => [`site/${path}`, content])),
    'clean/a.txt': 'words',
    [`clean/${WORD}.txt`]: 'words',
    'out/.keep': '',
    'config.yaml': JSON.stringify(configWith(WORD)),
    'broken.yaml': `rules:\n  - name: "${NAME}\n  ${NAME}: [`,
    'key.yaml': `${NAME}: 1`,
    'language.yaml': `ocr: { languages: [${WORD}] }`,
    'engine.yaml': `engines: [{ name: gitleaks, path: ${WORD} }]`,
    'table.csv': `a,b\n${NAME},c`,
  });
  const result = run('leak-sweep', args, { cwd, env: { LEAK_SWEEP_RULES: registry(WORD) } });
  const written = readdirSync(join(cwd, 'out')).map((file) => readFileSync(join(cwd, 'out', file), 'utf8'));
  expect([result.stdout, result.stderr, ...written].join('\n')).not.toMatch(TRACE);
  expect(result.status).toBe(status);
});
