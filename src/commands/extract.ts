import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Candidate } from '../candidate/candidate.ts';
import { openCandidate } from '../candidate/open.ts';
import { loadConfig } from '../config/load.ts';
import type { ExtractSettings } from '../extract/types.ts';
import { refuseOutputInside, writeAtomically } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import { loadRegistry, type RegistrySources } from '../registry/load.ts';
import { printable } from '../report/words.ts';
import { buildReport, type FinishedScan } from '../results/build-report.ts';
import type { Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { Pool } from '../workers/pool.ts';
import { runTasks, type TaskResults } from '../workers/run-tasks.ts';
import type { ReadOptions } from './scan.ts';
import { settingsOf } from './settings.ts';

export interface TreeOptions extends ReadOptions {
  /** A new or empty folder. It will hold all the candidate's text, unmasked. */
  out: string;
  /** With the registry, the paths of gaps can be shown masked, and its code pages are read. */
  rules?: RegistrySources;
  reveal?: boolean;
}

function refuseUnfitFolder({ out, paths = [] }: TreeOptions): void {
  refuseOutputInside(out, paths, 'the scan tree');
  if (existsSync(out) && readdirSync(out).length > 0)
    throw new Refusal('usage', 'the folder of --out is not empty', 'Name a new folder.');
}

async function writeTexts(candidate: Candidate, settings: ExtractSettings, options: TreeOptions): Promise<TaskResults> {
  const { out, threads, onProgress } = options;
  mkdirSync(out, { recursive: true, mode: 0o700 });
  const pool = threads === 0 ? undefined : new Pool();
  const question = { ...settings, rules: [], reveal: false, treeFolder: out };
  return runTasks(candidate, question, { pool, threads, onProgress }).finally(() => pool?.close());
}

/** Gives the number of texts. */
function writeIndex({ tasks, outcomes }: TaskResults, out: string): number {
  const rows = tasks.flatMap((task, index) => {
    const outcome = outcomes[index];
    const path = task.kind === 'file' ? task.entry.path : '(all paths)';
    return outcome && 'written' in outcome ? outcome.written.map(({ file, location }) => [file, path, location]) : [];
  });
  const table = [['file', 'path', 'location'], ...rows].map((row) => `${row.map(printable).join('\t')}\n`);
  writeAtomically(join(out, 'index.tsv'), table.join(''), 'the index');
  return rows.length;
}

/** Nothing was sought, so a run without gaps is `extracted`, not `clean`. */
async function reportOf(run: FinishedScan, projections: number, options: TreeOptions): Promise<Report> {
  const evidence = { ...run.evidence, findings: [], picturesHoldText: false };
  const built = (await buildReport({ ...run, evidence }, options)).report;
  const isSafe = options.reveal || options.rules;
  const report = conclude({
    ...built,
    gaps: built.gaps.map((gap) => (isSafe ? gap : { ...gap, path: gap.path && '[not shown]', location: undefined })),
    coverage: { files: evidence.files.length, projections },
    notAsked: ['names', 'secrets'],
  });
  return report.verdict === 'clean' ? { ...report, verdict: 'extracted' } : report;
}

/**
 * Writes the scan tree: one file for each text that a scan would search, and index.tsv, which says where each comes
 * from. The report lists what could not be extracted.
 */
export async function writeScanTree(options: TreeOptions): Promise<Report> {
  refuseUnfitFolder(options);
  const registry = await loadRegistry(options.rules ?? {}, { mayBeEmpty: !options.rules });
  const config = { ...(await loadConfig(options.config)), waivers: [] };
  const settings = settingsOf(config, registry.rules, options.ocr ?? true);
  const candidate = await openCandidate(options, [...(config.exclude ?? []), ...(options.exclude ?? [])]);
  const results = await writeTexts(candidate, settings, options);
  const projections = writeIndex(results, options.out);
  return reportOf({ candidate, registry, config, settings, evidence: results.evidence }, projections, options);
}
