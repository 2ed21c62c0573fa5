import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { loadRegistry } from '../../src/registry/load.ts';
import { folder } from '../support/files.ts';

const load = (file, content, sources = {}) =>
  loadRegistry({ files: [join(folder({ [file]: content }), file)], ...sources });
const namesOf = ({ rules }) => rules.map(({ names }) => names[0]);
const BOTH = ['Østrøm Bryggeri', 'Quillfinch, Inc.'];

describe('a registry as people save it gives the same names', () => {
  const list = `${BOTH.join('\n')}\n`;
  test.each([
    ['a list', 'n.txt', list],
    ['CRLF and empty lines', 'n.txt', `\r\n${BOTH.join('  \r\n\r\n')}`],
    ['CR alone', 'n.txt', BOTH.join('\r')],
    ['UTF-8 with a mark', 'n.txt', `\ufeff${list}`],
    ["Notepad's Unicode", 'n.txt', iconv.encode(list, 'utf-16le', { addBOM: true })],
    ["Notepad's ANSI", 'n.txt', iconv.encode(list, 'windows-1252')],
    ['comments and bullets', 'n.txt', `# Clients; secret\n- ${BOTH[0]} # since 2020\n2. ${BOTH[1]}\n`],
    ['CSV', 'n.csv', `id,Name\n1,${BOTH[0]}\n2,"${BOTH[1]}"\n`],
    [
      'semicolons, a title and empty rows',
      'n.CSV',
      `sep=;\r\nWithheld names;;\r\n;;\r\nid; NAME ;note\r\n1;${BOTH[0]};a, b\r\n;;\r\n2;${BOTH[1]};\r\n`,
    ],
    [
      "Excel's Unicode text",
      'n.txt',
      iconv.encode(`Client\tSince\r\n${BOTH[0]}\t2020\r\n"${BOTH[1]}"\t2021\r\n`, 'utf-16le', { addBOM: true }),
    ],
    ['one column with an unquoted comma', 'n.csv', `name\n${list}`],
    ['one column with no header', 'n.csv', `${BOTH[0]}\n"${BOTH[1]}"\n`],
    ['YAML', 'n.yml', `\ufeff---\r\nrules:\r\n  - name: ${BOTH[0]}\r\n  - { id: 7, name: "${BOTH[1]}" }\r\n`],
    ['JSON', 'n.json', JSON.stringify({ rules: BOTH.map((name) => ({ name })) })],
  ])('%s', async (_, file, content) => {
    expect(namesOf(await load(file, content))).toEqual(BOTH);
  });

  test('a column chosen by its heading', async () => {
    expect(namesOf(await load('n.csv', 'name,Legal entity\nx,Orvo\n', { column: 'legal entity' }))).toEqual(['Orvo']);
  });
});

test('sources add up, with ids made of source number and line', async () => {
  const { rules } = await load('n.txt', '\nQuillfinch (client)\n', { text: 'Orvo', names: ['HalMar'] });
  expect(rules.map(({ id, names }) => [id, names])).toEqual([
    ['1:2', ['Quillfinch (client)', 'Quillfinch']],
    ['2:1', ['Orvo']],
    ['3:1', ['HalMar']],
  ]);
});

test('a name that YAML would take for a number or a boolean stays as typed', async () => {
  expect(namesOf(await loadRegistry({ text: 'rules: [{ name: 0070 }, { name: true }]' }))).toEqual(['0070', 'true']);
});

describe('a refusal gives line and cause, and never the name', () => {
  test.each([
    ['n.txt', 'rules:\n  - id: a\n\tname: Quillfinch\n', /line 3: a tab/],
    ['n.txt', 'rules:\n  - name: "Quillfinch\n', /closing quote/],
    ['n.txt', 'Rules:\n  - name: Quillfinch\n', /line 1: .*unknown key/],
    ['n.txt', '- id: a\n  name: Quillfinch\n', /must be a set of keys/],
    ['n.yaml', '- Quillfinch\n', /must be a set of keys/],
    ['n.yaml', 'rules:\n  - name: a\n    Quillfinch: b\n', /line 3: .*unknown key/],
    ['n.yaml', 'rules:\n  - name: *Quillfinch\n', /put it in quotes/],
    ['n.yaml', 'rules:\n  - pattern: Quillfinch\n', /line 2: a pattern needs samples/],
    ['n.yaml', 'rules:\n  - { pattern: "Quillfinch(", samples: [a] }\n', /line 2: .*not a regular expression/],
    ['n.yaml', 'rules:\n  - { pattern: "Quillfinch(?!x)", samples: [a] }\n', /lookaround/],
    [
      'n.yaml',
      'rules:\n  - { id: Quillfinch, name: abcd }\n  - { id: Quillfinch, name: efgh }\n',
      /line 3: its id is already taken/,
    ],
    ['n.txt', 'Quillfinch;Oslo\nOrvo;Bergen', /several columns/],
    ['n.csv', 'Client,Quillfinch\nPartner,Orvo\nClient,Zandri\n', /several columns/],
    ['n.csv', 'Name,Note\nOrvo,"new\nQuillfinch,old\nZandri,"big" one\n', /line 2: a quote is not closed/],
    ['n.csv', 'name\nJos? Quillfinch\n', /line 2: .*encoding/],
    ['n.xlsx', 'PK\x03\x04Quillfinch', /not an .xlsx workbook/],
    ['n.yaml', 'allow:\n  - { name: Quillfinch }\n', /line 2: reason/],
    ['n.txt', 'Quillfinch\n?????? ????\n', /line 2: .*encoding/],
    ['n.txt', iconv.encode('Quillfinch\nТихоречье\n', 'windows-1251'), /line 2: .*encoding/],
    ['n.txt', Buffer.from('Quillfinch\n', 'utf16le'), /not text in a known encoding/],
    ['n.csv', 'id,name\n1,Quillfinch, Inc.\n', /line 2: it has more cells/],
    ['n.txt', '# Quillfinch\n\n', /is empty/],
    ['n.yaml', 'rules: []\n', /is empty/],
  ])('%s: %j', async (file, content, cause) => {
    const error = await load(file, content).catch((error) => error);
    expect(error.message).toMatch(cause);
    expect(`${error.stack} ${error.remedy}`).not.toContain('Quillfinch');
  });
});

test.each([
  ['Halvorsen Maritime - big client', 'Halvorsen Maritime'],
  ['Halvorsen Maritime: big client', 'Halvorsen Maritime'],
  ['Halvorsen Maritime, Oslo', 'Halvorsen Maritime'],
  ['Orvo (formerly Halvorsen Maritime)', 'Halvorsen Maritime'],
  ['Client: Halvorsen Maritime', 'Halvorsen Maritime'],
  ['Halvorsen Maritime | client', 'Halvorsen Maritime'],
  ['HalMar / Halvorsen Maritime', 'Halvorsen Maritime'],
  ['Lind, Berg & Dahl', 'Lind, Berg & Dahl'],
])('the entry %j is also sought as %j', async (entry, name) => {
  expect((await load('n.txt', `${entry}\nQuillfinch\n`)).rules[0].names.at(-1)).toBe(name);
});

test.each([
  ['../names.txt', 'a path'],
  ['/builds/site.tmp/RULES', 'a path'],
  ['$WITHHELD_NAMES', 'a variable'],
  ['Orvo\\nQuillfinch', 'backslash'],
  [Buffer.from('Orvo\nQuillfinch\n').toString('base64'), 'base64'],
])('the secret %j is no registry', async (text, cause) => {
  await expect(loadRegistry({ text })).rejects.toThrow(cause);
});

test('a --name that holds a list is refused, and a long plain name is no base64', async () => {
  await expect(loadRegistry({ names: ['Orvo,Quillfinch'] })).rejects.toThrow('several names');
  expect(namesOf(await loadRegistry({ text: 'HalvorsenMaritime\nQuillfinch' }))).toHaveLength(2);
});

test('an unknown key is answered with the known ones', async () => {
  await expect(loadRegistry({ text: 'rules: [{ name: Orvo, alias: a }]' })).rejects.toThrow(/unknown key .*aliases/);
});

test('an empty secret is refused even beside other rules', async () => {
  await expect(loadRegistry({ text: '', packs: ['private-details'] })).rejects.toMatchObject({ reason: 'no-rules' });
});

test('a registry in an unknown encoding is refused, not searched for', async () => {
  await expect(loadRegistry({ text: '\ufffdstr\ufffdm Bryggeri' })).rejects.toThrow('not text in a known encoding');
});

test('broken YAML is never read as a list of names', async () => {
  await expect(loadRegistry({ text: 'rules:\n\tname Quillfinch' })).rejects.toThrow('is not valid');
});
