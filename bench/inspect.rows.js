// inspect beside a scan, and the names that it lists beside those of a labelled corpus.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { FOLDER, manual, rules, site } from './inputs.js';
import { readLabelled, score } from './inspect-names.js';
import * as tools from './tools.js';

/** A corpus in the CoNLL format, such as WikiGold. None is in this repository. */
const CORPUS = process.env.BENCH_LABELLED;

const inspect = (path, ...flags) => ({
  name: 'leak-sweep inspect',
  command: [process.execPath, resolve('dist/leak-sweep.js'), 'inspect', path, '--reveal', ...flags],
});

const besideScan = (path, ...flags) => [inspect(path, ...flags), tools.leakSweep(path, rules(1000), ...flags)];

/** Each document is inspected alone, so that one does not learn a name from another. */
function labelledNames() {
  if (!CORPUS) return [['Names that inspect lists'], ['Set BENCH_LABELLED to a corpus in the CoNLL format.']];
  const documents = readLabelled(readFileSync(CORPUS, 'utf8'));
  const file = join(FOLDER, 'document.txt');
  const lists = documents.map(({ text }) => {
    writeFileSync(file, text);
    const [program, ...words] = inspect(file, '--format', 'json').command;
    return JSON.parse(spawnSync(program, words, { encoding: 'utf8' }).stdout).names;
  });
  const { people, organisations, entries, precision } = score(documents, lists);
  return [
    [`Names in ${documents.length} documents`, 'Count', 'Right, %', 'Listed whole, %'],
    ['Labelled people', people.labelled, people.listed, people.whole],
    ['Labelled organisations', organisations.labelled, organisations.listed, organisations.whole],
    ['Listed names', entries, precision, ''],
  ];
}

export const ROWS = {
  'inspect-pdf': { title: 'inspect on R-exts.pdf', contenders: () => besideScan(manual()) },
  'inspect-site': { title: 'inspect on the site', contenders: () => besideScan(site(), '--no-ocr') },
  'inspect-names': { table: labelledNames, isExtra: true },
};
