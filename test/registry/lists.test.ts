import { join } from 'node:path';
import { expect, test } from 'vitest';
import { namesInCell } from '../../src/registry/cell.ts';
import { loadRegistry } from '../../src/registry/load.ts';
import { fixture, folder } from '../support/files.ts';

function load(files, sources = {}) {
  const root = folder(files);
  return loadRegistry({ files: Object.keys(files).map((file) => join(root, file)), ...sources });
}
const namesOf = ({ rules }) => rules.map(({ names }) => names);

test.each([
  ['Kestrel Group, Halvorsen Maritime, Zandri Foods', [['Kestrel Group'], ['Halvorsen Maritime'], ['Zandri Foods']]],
  ['Block, Target', [['Block'], ['Target']]],
  ['Anna Berg, John Smith', [['Anna Berg'], ['John Smith']]],
  ['Zandri Foods; Orvo\nHalMar', [['Zandri Foods'], ['Orvo'], ['HalMar']]],
  ['Halvorsen\nMaritime', [['Halvorsen Maritime']]],
  ['Baker, Timothy D.', [['Baker, Timothy D.']]],
  ['Dr. Maria de la Vega Ortiz, PhD', [['Dr. Maria de la Vega Ortiz, PhD']]],
  ['Anna Berg, Head of Sales', [['Anna Berg, Head of Sales', 'Anna Berg']]],
  ['Anna Berg <ab77@mail.example>', [['Anna Berg', 'ab77@mail.example']]],
  ['Kestrel Group (KGX)', [['Kestrel Group (KGX)', 'Kestrel Group', 'KGX']]],
  ['Kestrel Group (UK)', [['Kestrel Group (UK)', 'Kestrel Group']]],
  ['Orvo Ltd t/a Blue Door', [['Orvo Ltd t/a Blue Door', 'Orvo Ltd', 'Blue Door']]],
  ['<b>Orvo &amp; Sons</b>&nbsp;', [['Orvo & Sons']]],
  ['**[Orvo](https://orvo.example)**', [['Orvo']]],
  ['=HYPERLINK("https://crm.example/7","Orvo")', [['Orvo']]],
  ['\x1b[1;31mOrvo\x1b[0m', [['Orvo']]],
  ['n/a', []],
])('the cell %j names %j', (cell, names) => {
  expect(namesInCell(cell)).toEqual(names);
});

test('an export gives a rule for each client and person, and says which columns it read', async () => {
  const registry = await load({
    'crm.csv': [
      'Account ID,Account Name,Former Name(s),Website,Account Owner,Last Name,First Name,E-mail,Country,Zandri score',
      '7,Orvo Labs,"HalMar, Quillfinch, Inc.",https://www.orvo-labs.co.uk/about,Kim Lind,Berg,Anna,ab77@gmail.com,Norway,3',
    ].join('\n'),
  });
  expect(registry.rules).toEqual([
    { id: '1:2', names: ['Orvo Labs', 'HalMar', 'Quillfinch Inc.', 'orvo-labs.co.uk'] },
    { id: '1:2:2', names: ['Anna Berg', 'ab77@gmail.com'], isPerson: true },
  ]);
  expect(registry.notes).toEqual([
    'registry 1: columns used: Account Name, Former Name(s), Website, Last Name, First Name, E-mail; not used: Account ID, Account Owner, Country, column 10',
  ]);
});

test.each([
  ['ab@orvo.example', ['ab@orvo.example', 'orvo.example']],
  ['ab@hotmail.co.uk', ['ab@hotmail.co.uk']],
  ['https://www.linkedin.com/company/orvo/?trk=1', ['linkedin.com/company/orvo/']],
  ['orvo.github.io', ['orvo.github.io']],
])('the address %s is sought as %j', async (address, names) => {
  const [[, ...addresses]] = namesOf(await load({ 'n.csv': `Client,Website\nZandri,${address}\n` }));
  expect(addresses.toSorted()).toEqual(names.toSorted());
});

test('the Markdown fence of a pasted list is no name', async () => {
  expect(namesOf(await load({ 'n.txt': '```text\r\nOrvo\r\n```\r\n' }))).toEqual([['Orvo']]);
});

test('a workbook is read, below its title', async () => {
  const registry = await loadRegistry({ files: [fixture('names/accounts.xlsx')] });
  expect(namesOf(registry).flat()).toEqual(
    expect.arrayContaining([expect.stringMatching(/^Halvorsen Maritime/), 'hm-fleet.example']),
  );
});

test('no row of a single column is lost to a line that reads like a heading', async () => {
  const { rules } = await load({ 'n.csv': 'Web Summit\nOrvo\nClient\nZandri\n' });
  expect(rules.flatMap(({ names }) => names)).toEqual(['Web Summit', 'Orvo', 'Client', 'Zandri']);
});

test('a client that is listed again is one rule, with all its spellings', async () => {
  const registry = await load({ 'a.txt': 'Orvo Labs\nOrvo Labs, Inc.\n', 'b.csv': 'Client\nORVO LABS\nZandri\n' });
  expect(namesOf(registry)).toEqual([['Orvo Labs', 'Orvo Labs, Inc.', 'ORVO LABS'], ['Zandri']]);
});

test('--column chooses in the exports that have it, and must be in one', async () => {
  const files = { 'a.csv': 'Name,Security\nx,Orvo\n', 'b.csv': 'Client,Country\nZandri,Spain\n' };
  expect(namesOf(await load(files, { column: 'security' }))).toEqual([['Orvo'], ['Zandri']]);
  await expect(load(files, { column: 'Securities' })).rejects.toThrow('no registry has a column with the heading');
});

test('all errors of all sources come in one run', async () => {
  const loading = load({ 'a.txt': 'Jos? Almeida\nOrvo\n?strom\n', 'b.csv': 'id,name\n1,Orvo, Inc.\n' });
  await expect(loading).rejects.toThrow(
    /registry 1 is not valid: lines 1, 3: .*encoding.*registry 2 is not valid: line 2: it has more cells/,
  );
});

test('an allow list may stand in a file of its own, but is no registry by itself', async () => {
  const allow = { 'allow.yaml': 'allow:\n  - { name: Orvo, form: misspelt, paths: [docs/**], reason: Public }\n' };
  const { allowances } = await load(allow, { names: ['Orvo'] });
  expect(allowances).toEqual([{ id: '1:2', name: 'Orvo', form: 'misspelt', paths: ['docs/**'], reason: 'Public' }]);
  await expect(load(allow)).rejects.toMatchObject({ reason: 'no-rules' });
});
