import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openCandidate } from '../candidate/open.ts';
import { loadConfig } from '../config/load.ts';
import { refuseOutputInside, writeAtomically } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import { loadRegistry, type RegistrySources } from '../registry/load.ts';
import { printable } from '../report/words.ts';
import { buildReport } from '../results/build-report.ts';
import type { Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { Pool } from '../workers/pool.ts';
import { runTasks } from '../workers/run-tasks.ts';
import type { ReadOptions } from './scan.ts';
import { settingsOf } from './settings.ts';

export interface TreeOptions extends ReadOptions {
  /** A new or empty folder. It will hold all the candidate's text, unmasked. */
  out: string;
  /** With the registry, the paths of gaps can be shown masked, and its code pages are read. */
  rules?: RegistrySources;
  reveal?: boolean;
}

/**
 * Writes the scan tree: one file for each projection, and index.tsv, which says where each comes from.
 * The report lists what could not be extracted, and has no findings, since none are sought.
 */
export async function writeScanTree(options: TreeOptions): Promise<Report> {
  const { paths = [], out, threads, onProgress } = options;
  refuseOutputInside(out, paths, 'the scan tree');
  if (existsSync(out) && readdirSync(out).length > 0)
    throw new Refusal('usage', 'the folder of --out is not empty', 'Name a new folder.');
  const registry = await loadRegistry(options.rules ?? {}, { mayBeEmpty: !options.rules });
  const config = { ...(await loadConfig(options.config)), waivers: [] };
  const settings = settingsOf(config, registry.rules, options.ocr ?? true);
  const candidate = await openCandidate(options, [...(config.exclude ?? []), ...(options.exclude ?? [])]);
  mkdirSync(out, { recursive: true, mode: 0o700 });

  const pool = threads === 0 ? undefined : new Pool();
  const question = { ...settings, rules: [], reveal: false, treeFolder: out };
  const { evidence, tasks, outcomes } = await runTasks(candidate, question, { pool, threads, onProgress }).finally(() =>
    pool?.close(),
  );
  const rows = tasks.flatMap((task, index) => {
    const outcome = outcomes[index];
    const path = task.kind === 'file' ? task.entry.path : '(all paths)';
    return outcome && 'written' in outcome ? outcome.written.map(({ file, location }) => [file, path, location]) : [];
  });
  const table = [['file', 'path', 'location'], ...rows].map((row) => `${row.map(printable).join('\t')}\n`);
  writeAtomically(join(out, 'index.tsv'), table.join(''), 'the index');

  const run = {
    candidate,
    registry,
    config,
    settings,
    evidence: { ...evidence, findings: [], picturesHoldText: false },
  };
  const { report } = await buildReport(run, options);
  const isSafe = options.reveal || options.rules;
  const gaps = report.gaps.map((gap) =>
    isSafe ? gap : { ...gap, path: gap.path && '[not shown]', location: undefined },
  );
  return conclude({
    ...report,
    gaps,
    coverage: { files: evidence.files.length, projections: rows.length },
    notAsked: ['names', 'secrets'],
  });
}
