// Times whole processes beside other tools. Usage: npm run bench -- [--runs N] [--all] [--ours] [--prepare] [ROW...]
//
// Each `NAME.rows.js` in this folder exports `ROWS`, an object whose keys are the words that select its rows:
//
//   { title, contenders }   `contenders()` prepares the input and returns ours first, then the peers. Each is
//                           `{ name, command, exits?, cwd? }`, as in tools.js.
//   { table }               `table()` returns the rows of cells of a table of its own, the heading first.
//
// A row or a contender with `isExtra: true` runs only with --all; such a row also runs when it is named.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { delimiter, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { FOLDER } from './inputs.js';
import { measure } from './measure.js';
import { VERSION_COMMANDS } from './tools.js';

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '3' },
    all: { type: 'boolean' },
    ours: { type: 'boolean' },
    prepare: { type: 'boolean' },
  },
});
const isWanted = ({ isExtra }) => options.all || !isExtra;

/** The rows that the words name, by a row's own word or by its module's; with no words, all. */
async function chooseRows() {
  const rows = [];
  for (const file of readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.rows.js'))) {
    const { ROWS } = await import(`./${file}`);
    for (const [word, row] of Object.entries(ROWS)) rows.push({ ...row, word, module: file.split('.')[0] });
  }
  if (words.length === 0) return rows.filter(isWanted);
  return words.flatMap((word) => {
    const named = rows.filter((row) => row.word === word);
    const chosen = named.length > 0 ? named : rows.filter((row) => row.module === word && isWanted(row));
    if (chosen.length === 0) throw new Error(`Choose from: ${rows.map((row) => row.word).join(', ')}`);
    return chosen;
  });
}

const printCells = (cells) => console.log(`| ${cells.join(' | ')} |`);

function printHeading(cells, textColumns) {
  console.log();
  printCells(cells);
  printCells(cells.map((_, index) => (index < textColumns ? '---' : '---:')));
}

function printMachine() {
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}`);
  for (const [program, ...flags] of VERSION_COMMANDS) {
    const { stdout, stderr, error } = spawnSync(program, flags, { encoding: 'utf8' });
    console.log(error ? `${program}: not installed` : `${stdout}${stderr}`.split('\n')[0]);
  }
}

async function printTimes({ title, contenders }) {
  const wanted = (await contenders()).filter(isWanted).slice(0, options.ours ? 1 : undefined);
  const results = measure(wanted, Number(options.runs));
  const [ours] = results;
  if (ours.failure) process.exitCode = 1;
  for (const result of results) {
    const { name, seconds, cpuSeconds, megabytes, runs, failure } = result;
    const ratio = result === ours || ours.failure ? '' : (ours.seconds / seconds).toFixed(2);
    const figures = failure
      ? [failure]
      : [seconds.toFixed(2), ratio, cpuSeconds.toFixed(2), megabytes.toFixed(0), runs];
    printCells([result === ours ? title : '', name, ...figures]);
  }
}

mkdirSync(FOLDER, { recursive: true });
process.env.PATH += `${delimiter}${resolve('.cache/engines')}`;
const rows = await chooseRows();
const timed = rows.filter(({ contenders }) => contenders);

if (options.prepare) {
  for (const { contenders } of timed) await contenders();
} else {
  printMachine();
  if (timed.length > 0) printHeading(['Work', 'Tool', 'Seconds', 'Ours ÷ theirs', 'CPU seconds', 'Peak MB', 'Runs'], 2);
  for (const row of timed) {
    await printTimes(row).catch((error) => {
      process.exitCode = 1;
      printCells([row.title, error.message]);
    });
  }
  for (const { table } of rows.filter((row) => row.table)) {
    const [heading, ...body] = await table();
    printHeading(heading, 1);
    body.forEach(printCells);
  }
}
