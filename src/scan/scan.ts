import type { Source } from '../candidate/candidate.ts';
import { openCandidate } from '../candidate/open.ts';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import { refuseOutputInside } from '../output/write.ts';
import { loadRegistry, type RegistrySources } from '../registry/load.ts';
import { conclude } from '../verdict/decide.ts';
import type { Report } from '../verdict/report.ts';
import { assess } from './assess.ts';
import { type EngineOptions, programsFor } from './engines.ts';
import { examine } from './examine.ts';
import { Pool } from './pool.ts';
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
  onProgress?: (done: number, total: number) => void;
}

export interface ScanOptions extends ReadOptions, EngineOptions {
  rules?: RegistrySources;
  /** Leave paths and locations unmasked, and add excerpts. */
  reveal?: boolean;
  suggestWaivers?: boolean;
  /** Where to write the certificate of a clean scan. Any other outcome leaves none there. */
  certificate?: string;
}

/** Looks for the rules in a candidate. What is wrong with the content is reported; what is wrong with the run is thrown. */
export async function scan(options: ScanOptions): Promise<Report> {
  const { paths = [], certificate, reveal = false, threads, onProgress } = options;
  const pool = threads === 0 ? undefined : new Pool();
  try {
    if (certificate !== undefined) {
      refuseOutputInside(certificate, paths, 'the certificate');
      (await import('../certificate/store.ts')).withdrawCertificate(certificate);
    }
    const registry = await loadRegistry(options.rules ?? {}, { mayBeEmpty: options.secretsOnly });
    const config = await loadConfig(options.config);
    const programs = await programsFor(options, config);
    const settings = settingsOf(config, registry.rules, options.ocr ?? true);
    const candidate = await openCandidate(options, [...(config.exclude ?? []), ...(options.exclude ?? [])], {
      needsTree: certificate !== undefined,
    });
    const question = { ...settings, rules: registry.rules, reveal };
    const { evidence } = await examine(candidate, question, { pool, threads, programs, onProgress });

    const run = { candidate, registry, config, settings, evidence };
    const assessment = await assess(run, options);
    const report = conclude(assessment.report);
    if (certificate !== undefined && report.verdict === 'clean') {
      await (await import('../certificate/issue.ts')).issueCertificate(certificate, run, assessment);
    }
    return report;
  } finally {
    pool?.close();
  }
}
