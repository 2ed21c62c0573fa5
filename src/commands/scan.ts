import type { Candidate, Source } from '../candidate/candidate.ts';
import { openCandidate } from '../candidate/open.ts';
import {
  completeEvidence,
  nothingRead,
  type SelectedRun,
  type Shard,
  selectFiles,
  withSelection,
} from '../candidate/select-files.ts';
import type { KeyOptions, Keys } from '../certificate/keys.ts';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import { type EngineOptions, programsFor } from '../engines/choose-programs.ts';
import { isWithin, realPath, refuseOutputInside } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import { loadRegistry, type RegistrySources } from '../registry/load.ts';
import { buildReport } from '../results/build-report.ts';
import type { Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { isFewSmallTextFiles } from '../workers/plan-tasks.ts';
import { Pool } from '../workers/pool.ts';
import { runTasks } from '../workers/run-tasks.ts';
import { methodOf, settingsOf } from './settings.ts';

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

export interface ScanOptions extends ReadOptions, EngineOptions, KeyOptions {
  rules?: RegistrySources;
  /** Leave paths and locations unmasked, and add excerpts. */
  reveal?: boolean;
  suggestWaivers?: boolean;
  /** Where to write the certificate of a clean scan. Any other outcome leaves none there, unless it is `since`. */
  certificate?: string;
  /** An earlier certificate. The files that it covers unchanged are not read again. */
  since?: string;
  /** Read only this part of the files. */
  shard?: Shard;
  /** The file to record this run in. By default the one that the config names, if any. */
  ledger?: string;
}

/** Clears the way for a certificate before anything else can fail, and loads the keys that it needs. */
async function prepareCertificate({ paths = [], certificate, since, key, publicKey }: ScanOptions): Promise<Keys> {
  if (certificate !== undefined) {
    refuseOutputInside(certificate, paths, 'the certificate');
    (await import('../certificate/store.ts')).withdrawCertificate(certificate, [since]);
  } else if (key !== undefined) throw new Refusal('usage', '--key has nothing to sign', 'Add --certificate FILE.');
  if (key === undefined && publicKey === undefined) return {};
  if (typeof key === 'string' && paths.some((path) => isWithin(realPath(key), realPath(path))))
    throw new Refusal('bad-key', 'the private key lies in what is being checked', 'Move it out before you publish.');
  return (await import('../certificate/keys.ts')).loadKeys({ key, publicKey });
}

/** Reads all that no earlier certificate and no other shard answers for. */
async function readCandidate(
  options: ScanOptions,
  config: Config,
  { trusted }: Keys,
  pool?: Pool,
): Promise<SelectedRun> {
  const { since, certificate, reveal = false, threads, onProgress } = options;
  const registry = await loadRegistry(options.rules ?? {}, { mayBeEmpty: options.secretsOnly });
  const { rules } = registry;
  const programs = await programsFor(options, config);
  const settings = settingsOf(config, rules, options.ocr ?? true);
  const method = methodOf(settings, programs);
  const open = (exclude: readonly string[]): Promise<Candidate> =>
    openCandidate(options, exclude, { needsTree: certificate !== undefined });
  const candidate = await open([...(config.exclude ?? []), ...(options.exclude ?? [])]);
  const selection = await selectFiles(
    candidate,
    options.shard,
    since === undefined ? undefined : { since, trusted, method, rules },
  );

  const evidence =
    selection.carry?.isWhole && !programs?.gaps.length
      ? nothingRead(method.engines)
      : (await runTasks(selection.toScan, { ...settings, rules, reveal }, { pool, threads, programs, onProgress }))
          .evidence;
  return {
    candidate,
    registry,
    config,
    settings,
    method,
    selection,
    open,
    evidence: completeEvidence(evidence, selection),
  };
}

/** Looks for the rules in a candidate. What is wrong with the content is reported; what is wrong with the run is thrown. */
export async function scan(options: ScanOptions): Promise<Report> {
  const tryInlineFirst =
    options.threads === undefined && options.history === undefined && isFewSmallTextFiles(options.paths ?? []);
  const pool = options.threads === 0 ? undefined : new Pool({ mayIdle: options.since !== undefined, tryInlineFirst });
  try {
    const keys = await prepareCertificate(options);
    const config = await loadConfig(options.config);
    const ledger = options.ledger ?? config.ledger;
    if (ledger !== undefined) refuseOutputInside(ledger, options.paths ?? [], 'the ledger');
    const record = ledger === undefined ? undefined : (await import('../ledger/record-run.ts')).recorderFor(ledger);

    const run = await readCandidate(options, config, keys, pool).catch((error: unknown) => {
      record?.refusal(error);
      throw error;
    });
    pool?.close();
    const built = await buildReport(run, options);
    const report = withSelection(conclude(built.report), run.selection);
    await record?.run(run, report, built);
    if (options.certificate !== undefined && report.verdict === 'clean')
      await (await import('../certificate/issue.ts')).issueCertificate(options.certificate, run, built, keys.signing);
    return report;
  } finally {
    pool?.close();
  }
}
