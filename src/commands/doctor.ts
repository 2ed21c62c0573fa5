import { emptyCandidate } from '../candidate/candidate.ts';
import { loadConfig } from '../config/load.ts';
import { READERS } from '../controls/canaries.ts';
import { chooseEngines, ENGINE_NAMES } from '../engines/names.ts';
import { removeAbandonedFolders } from '../engines/scan-tree/private-folder.ts';
import { packagePath } from '../package.ts';
import { loadRegistry, type RegistrySources } from '../registry/load.ts';
import { buildReport } from '../results/build-report.ts';
import type { Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { Pool } from '../workers/pool.ts';
import { runTasks } from '../workers/run-tasks.ts';
import type { ScanOptions } from './scan.ts';
import { settingsOf } from './settings.ts';

export interface DoctorOptions extends Pick<ScanOptions, 'config' | 'engines'> {
  /** By default the example registry. */
  rules?: RegistrySources;
}

/**
 * Runs every control with no candidate: each rule's samples, each extractor's canary, and those of each engine that is
 * installed. An engine that cannot be run is a gap only if it was asked for.
 */
export async function doctor(options: DoctorOptions = {}): Promise<Report> {
  const registry = await loadRegistry(options.rules ?? { files: [packagePath('rules/example.yaml')] });
  const config = { ...(await loadConfig(options.config)), waivers: [] };
  const settings = settingsOf(config, registry.rules, true);
  const candidate = emptyCandidate();
  const asked = chooseEngines(config.engines, options.engines);
  const others = chooseEngines(ENGINE_NAMES).filter(({ name }) => !asked.some((choice) => choice.name === name));
  const { findPrograms } = await import('../engines/program.ts');
  const [needed, optional] = await Promise.all([findPrograms(asked, []), findPrograms(others, [])]);
  const programs = { found: [...needed.found, ...optional.found], gaps: needed.gaps };
  removeAbandonedFolders();
  const pool = new Pool();
  const extraTasks = READERS.map(({ id }) => ({ kind: 'canary' as const, reader: id }));
  const question = { ...settings, rules: registry.rules, reveal: false };
  const { evidence } = await runTasks(candidate, question, { pool, programs, extraTasks }).finally(() => pool.close());
  const { report } = await buildReport({ candidate, registry, config, settings, evidence }, {});
  return conclude({
    ...report,
    gaps: evidence.gaps,
    warnings: [...report.warnings, ...optional.gaps.map(({ message, remedy }) => `${message} (optional). ${remedy}`)],
    coverage: { extractors: evidence.used.size, rules: registry.rules.length },
    notAsked: ['any file of yours', ...(options.rules ? [] : ['your registry (the example stood in for it)'])],
  });
}
