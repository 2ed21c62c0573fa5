import { emptyCandidate } from '../candidate/candidate.ts';
import { loadConfig } from '../config/load.ts';
import { READERS } from '../controls/canaries.ts';
import { packagePath } from '../package.ts';
import { loadRegistry, type RegistrySources } from '../registry/load.ts';
import { conclude } from '../verdict/decide.ts';
import type { Report } from '../verdict/report.ts';
import { assess } from './assess.ts';
import { examine } from './examine.ts';
import { Pool } from './pool.ts';
import type { ReadOptions } from './scan.ts';
import { settingsOf } from './settings.ts';

export interface DoctorOptions extends Pick<ReadOptions, 'config'> {
  /** By default the example registry. */
  rules?: RegistrySources;
}

/** Runs every control with no candidate: each rule's samples and each extractor's canary. */
export async function doctor(options: DoctorOptions = {}): Promise<Report> {
  const registry = await loadRegistry(options.rules ?? { files: [packagePath('rules/example.yaml')] });
  const config = { ...(await loadConfig(options.config)), waivers: [] };
  const settings = settingsOf(config, registry.rules, true);
  const candidate = emptyCandidate();
  const pool = new Pool();
  const extraTasks = READERS.map(({ id }) => ({ kind: 'canary' as const, reader: id }));
  const question = { ...settings, rules: registry.rules, reveal: false };
  const { evidence } = await examine(candidate, question, { pool, extraTasks }).finally(() => pool.close());
  const { report } = await assess({ candidate, registry, config, settings, evidence }, {});
  return conclude({
    ...report,
    gaps: evidence.gaps,
    coverage: { extractors: evidence.used.size, rules: registry.rules.length },
    notAsked: ['any file of yours', ...(options.rules ? [] : ['your registry (the example stood in for it)'])],
  });
}
