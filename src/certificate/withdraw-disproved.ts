import { existsSync } from 'node:fs';
import type { BuiltReport, FinishedScan } from '../results/build-report.ts';
import { type Statement, statementSchema } from './statement.ts';
import { markWithdrawn, readStored } from './store.ts';

/**
 * Whether a run that was not clean contradicts a certificate: it read the same tree that was certified, or has a
 * finding or gap in a file that is still as certified. One in a new or changed file does not contradict it.
 */
function disproves({ evidence }: FinishedScan, { reportedPaths }: BuiltReport, statement: Statement): boolean {
  const certified = new Map(statement.subject.map(({ name, digest }) => [name, digest.sha256]));
  const unchanged = evidence.files.filter(({ path, sha256 }) => certified.get(path) === sha256);
  if (unchanged.length === certified.size && unchanged.length === evidence.files.length) return true;
  return unchanged.some(({ path }) => reportedPaths.has(path));
}

/** A certificate is still at this path only if it was the `--since` input. It stays unless this run disproves it. */
export function withdrawIfDisproved(file: string, run: FinishedScan, built: BuiltReport): void {
  if (!existsSync(file)) return;
  const { data: statement } = statementSchema.safeParse(readStored(file, 'the certificate')?.json);
  if (statement && disproves(run, built, statement)) markWithdrawn(file);
}
