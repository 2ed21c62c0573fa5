// What action.yml runs. It starts one of the commands and decides how much of its report the job may show.
import { constants } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CONFIG_FILE } from '../../config/load.ts';
import { packagePath } from '../../package.ts';
import { Refusal } from '../../refusal.ts';
import { annotation } from '../../report/github.ts';
import type { Report } from '../../results/report.ts';
import { EXIT_CODE, reportOfError } from '../../results/verdict.ts';
import { configAt, rangeOf } from './checkout.ts';
import { readEvent } from './event.ts';
import { type Plan, planOf, takeInputs } from './plan.ts';
import { publish } from './publish.ts';

const FALLBACK = 'This pull request comes from a fork, so it has no registry. Names were not checked, only secrets.';

process.exitCode = EXIT_CODE.unavailable;
const inputs = takeInputs(process.env);
const event = readEvent(process.env);
const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'leak-sweep-report-'));

let copies = 0;

/** A proposed change must not bring its own waivers, exclusions or programs, so those files come from its base. */
function trustedCopy(path: string): string {
  if (event.base === undefined) return path;
  const file = join(folder, `${++copies}-${CONFIG_FILE}`);
  writeFileSync(file, configAt(event.base, path.trim() || CONFIG_FILE));
  return file;
}

/** The command's output is captured, so that `publish` alone decides what reaches the log. */
function run({ tool, args, rules }: Plan): Report {
  const { status, stdout } = spawnSync(process.execPath, [packagePath(`dist/${tool}.js`), ...args, '--format=json'], {
    env: { ...process.env, LEAK_SWEEP_RULES: rules },
    stdio: ['ignore', 'pipe', 'ignore'],
    encoding: 'utf8',
    maxBuffer: constants.MAX_STRING_LENGTH,
  });
  const report: Report | undefined = stdout.startsWith('{') ? JSON.parse(stdout) : undefined;
  if (report && EXIT_CODE[report.verdict] === status) return report;
  throw new Refusal(
    'no-report',
    'the command gave no report',
    'Leave --output and --quiet out of args, and check that the job has memory enough.',
  );
}

let report: Report;
let showsPlaces = event.isPrivate;
try {
  const plan = planOf(inputs, event, { trustedCopy, range: rangeOf });
  if (plan.fallsBack) process.stdout.write(annotation('warning', FALLBACK, { title: plan.tool }));
  report = run(plan);
} catch (error) {
  report = reportOfError(inputs.command.includes('site-honesty') ? 'site-honesty' : 'leak-sweep', error);
  // The Action's own refusals are fixed sentences about the workflow.
  showsPlaces = false;
  for (const { message, remedy } of report.gaps)
    process.stdout.write(annotation('error', `${message}\nFix: ${remedy}`, { title: report.tool }));
}
process.exitCode = EXIT_CODE.unavailable;
void publish(report, { showsPlaces, folder }).then(() => {
  process.exitCode = EXIT_CODE[report.verdict];
});
