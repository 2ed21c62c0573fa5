// The mutation gate and the regression floor. See docs/testing.md.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readTestReport } from '../../src/site/claims/test-report.ts';
import { OUTCOME_WORDS, totalsLine, totalsOf } from '../../src/site/prove/trials.ts';
import { belowFloor, loadFaults, type NamedFault } from './faults.ts';
import { runGate } from './gate.ts';

const WORDS = { ...OUTCOME_WORDS, 'could-not-plant': 'could-not-mutate' };

function floor(faults: NamedFault[], reports: string[]): boolean {
  const cases = reports.flatMap((report) => readTestReport(readFileSync(report, 'utf8'), report));
  const problems = belowFloor(faults, cases);
  console.log(problems.join('\n') || `The tests of all ${faults.length} faults were seen to pass.`);
  return problems.length === 0;
}

async function gate(faults: NamedFault[]): Promise<boolean> {
  if (faults.length === 0) throw new Error('No fault has such a name or file.');
  const results = await runGate(faults, ({ trial, outcome, detail }) =>
    console.log(`${WORDS[outcome].padEnd(17)}${trial.fault.description}${detail && `: ${detail}`}`),
  );
  const totals = totalsOf(results);
  console.log(`${faults.length} faults: ${totalsLine(totals, WORDS)}`);
  return totals.caught === faults.length;
}

try {
  const { values, positionals } = parseArgs({
    options: { floor: { type: 'string', multiple: true } },
    allowPositionals: true,
  });
  const faults = loadFaults().filter(
    ({ name, file }) => positionals.length === 0 || positionals.some((word) => `${name} ${file}`.includes(word)),
  );
  process.exitCode = (values.floor === undefined ? await gate(faults) : floor(faults, values.floor)) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  // Other lanes may still be at work. Their copies and programs go with the process.
  process.exit(2);
}
