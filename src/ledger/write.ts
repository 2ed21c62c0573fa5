import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeSync } from 'node:fs';
import { writeFailure } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import type { Report } from '../results/report.ts';
import { decide } from '../results/verdict.ts';
import type { Line, RunLine } from './line.ts';

/** How every line starts. */
const OPENING = '{"ledger":';

export const NOT_A_LEDGER = new Refusal(
  'bad-ledger',
  'the file named as the ledger is not one',
  'Choose another path.',
);

/** The user who runs the command. The caller must mask it, since a login can hold a withheld name. */
export function actor(): string | undefined {
  const { GITHUB_ACTOR, GITLAB_USER_LOGIN, USER, USERNAME } = process.env;
  return GITHUB_ACTOR || GITLAB_USER_LOGIN || USER || USERNAME || undefined;
}

/** What a run's line says besides what is in its report. */
export type Covered = Omit<
  RunLine,
  'ledger' | 'kind' | 'at' | 'version' | 'verdict' | 'counts' | 'narrowings' | 'notAsked'
>;

/** Keeps only a report's counts and narrowings, which are masked even under `--reveal`. */
export function runLine(report: Report, covered: Covered): RunLine {
  const { version, findings, gaps, controls, coverage, narrowings, notAsked } = report;
  const counts = {
    files: coverage.files ?? 0,
    findings: findings.length,
    gaps: gaps.length,
    controls: controls.observed,
  };
  return {
    ledger: 1,
    kind: 'run',
    at: new Date().toISOString(),
    version,
    verdict: decide(report),
    ...covered,
    counts,
    narrowings,
    notAsked,
  };
}

/**
 * Appends a line in one write, which a local file system never mixes with another process's. After a line that a crash
 * cut short, it starts a new one.
 */
export function appendLine(file: string, line: Line): void {
  let descriptor: number | undefined;
  try {
    const opened = openSync(file, 'a+');
    descriptor = opened;
    const read = (position: number, length: number): string => {
      const bytes = Buffer.alloc(length);
      return bytes.toString('utf8', 0, readSync(opened, bytes, 0, length, position));
    };
    if (!isLedger(read(0, 64))) throw NOT_A_LEDGER;
    const { size } = fstatSync(opened);
    const isCut = size > 0 && read(size - 1, 1) !== '\n';
    const bytes = Buffer.from(`${isCut ? '\n' : ''}${JSON.stringify(line)}\n`);
    if (writeSync(opened, bytes) < bytes.length) throw Object.assign(new Error('cut short'), { code: 'ENOSPC' });
    fsyncSync(opened);
  } catch (error) {
    throw error instanceof Refusal ? error : writeFailure('the ledger', error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Whether a text starts as a ledger does, even one whose first line was cut short. */
export function isLedger(text: string): boolean {
  return OPENING.startsWith(
    text
      .trimStart()
      .slice(0, OPENING.length)
      .split(/[\r\n]/)[0] ?? '',
  );
}
