import type { Candidate, Source } from '../candidate/candidate.ts';
import { openCandidate } from '../candidate/open.ts';
import {
  completeEvidence,
  type SelectedRun,
  type Shard,
  selectFiles,
  withSelection,
} from '../candidate/select-files.ts';
import type { CarryOptions } from '../certificate/carry-over.ts';
import type { Keys } from '../certificate/keys.ts';
import type { Config } from '../config/schema.ts';
import { type EngineOptions, programsFor } from '../engines/choose-programs.ts';
import { loadRegistry, type Registry, type RegistrySources } from '../registry/load.ts';
import { buildReport } from '../results/build-report.ts';
import type { Gap, Report } from '../results/report.ts';
import type { TriageOptions } from '../results/triage.ts';
import { conclude } from '../results/verdict.ts';
import { isFewSmallTextFiles } from '../workers/plan-tasks.ts';
import { Pool } from '../workers/pool.ts';
import { runTasks } from '../workers/run-tasks.ts';
import { prepareRecords, type RecordOptions } from './scan-records.ts';
import { settingsOf } from './settings.ts';

/** What to read, for a scan and for `extract`. */
export interface ReadOptions extends Source {
  /** The config or its file. By default leak-sweep.yaml in the working directory, if it is there. */
  config?: Config | string;
  exclude?: readonly string[];
  /** False leaves pixels unread. */
  ocr?: boolean;
  /** The most worker threads to use. 0 works on the calling thread, with no time limit. */
  threads?: number;
  onProgress?: (done: number, total: number, fraction: number) => void;
}

export interface ScanOptions extends ReadOptions, EngineOptions, RecordOptions, TriageOptions {
  rules?: RegistrySources;
  /** Read only this part of the files. */
  shard?: Shard;
}

const NO_RULES: Gap = {
  reason: 'no-rules',
  message: 'no names to look for were given',
  remedy:
    'Pass --rules FILE or --name TEXT, or set LEAK_SWEEP_RULES. To see who and what the files name, with no list, run "leak-sweep inspect".',
};

/** What to look for and how, settled before any file is opened. */
type Plan = Pick<SelectedRun, 'config' | 'registry' | 'programs' | 'settings'> & {
  /** No registry was given. The files are still read, for the findings that need none. */
  lacksRules: boolean;
};

function poolFor({ threads, history, paths = [], since }: ScanOptions): Pool | undefined {
  const tryInlineFirst = threads === undefined && history === undefined && isFewSmallTextFiles(paths);
  return threads === 0 ? undefined : new Pool({ mayIdle: since !== undefined, tryInlineFirst });
}

async function planScan(options: ScanOptions, config: Config, loaded?: Registry): Promise<Plan> {
  const lacksRules =
    !loaded && options.rules === undefined && !options.secretsOnly && options.certificate === undefined;
  const registry =
    loaded ?? (await loadRegistry(options.rules ?? {}, { mayBeEmpty: options.secretsOnly || lacksRules }));
  const programs = await programsFor(options, config);
  return { config, registry, programs, settings: settingsOf(config, registry.rules, options.ocr ?? true), lacksRules };
}

async function carryOptionsOf(
  since: string,
  { registry, settings, programs }: Plan,
  keys: Keys,
): Promise<CarryOptions> {
  const { methodOf } = await import('../certificate/method.ts');
  return { since, keys, registry, method: methodOf(settings, programs) };
}

/** Scans every path, and the files that are not covered by `--since` and that belong to this shard. */
async function readCandidate(options: ScanOptions, plan: Plan, keys: Keys, pool?: Pool): Promise<SelectedRun> {
  const { since, shard, certificate, reveal = false, threads, onProgress } = options;
  const { config, registry, programs, settings } = plan;
  const open = (exclude: readonly string[]): Promise<Candidate> =>
    openCandidate(options, exclude, { needsTree: certificate !== undefined });
  const candidate = await open([...(config.exclude ?? []), ...(options.exclude ?? [])]);
  const earlier = since === undefined ? undefined : await carryOptionsOf(since, plan, keys);
  const selection = await selectFiles(candidate, shard, earlier);
  const { evidence } = await runTasks(
    selection.toScan,
    { ...settings, rules: registry.rules, reveal },
    // Paths alone do not repay starting a thread.
    { pool: selection.toScan.entries.length > 0 ? pool : undefined, threads, programs, onProgress },
  );
  if (plan.lacksRules) evidence.gaps.push(NO_RULES);
  return { ...plan, candidate, selection, open, evidence: completeEvidence(evidence, selection) };
}

/** Looks for the rules in a candidate. What is wrong with the content is reported; what is wrong with the run is thrown. */
export function scan(options: ScanOptions): Promise<Report> {
  return scanUnder(undefined, options);
}

/** A scan, perhaps with a registry that is already loaded: one from standard input cannot be read twice. */
export async function scanUnder(loaded: Registry | undefined, options: ScanOptions): Promise<Report> {
  const pool = poolFor(options);
  try {
    const records = await prepareRecords(options);
    const plan = await planScan(options, records.config, loaded).catch(records.rethrow);
    if (plan.programs?.gaps.length) return await records.notStarted(plan.programs.gaps);
    const run = await readCandidate(options, plan, records.keys, pool).catch(records.rethrow);
    pool?.close();
    const built = await buildReport(run, options);
    const report = withSelection(conclude(built.report), run.selection);
    await records.finish(run, built, report);
    return report;
  } finally {
    pool?.close();
  }
}
