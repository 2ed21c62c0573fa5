import type { Candidate } from '../candidate/candidate.ts';
import { unreadScripts } from '../commands/settings.ts';
import type { Config } from '../config/schema.ts';
import type { ExtractSettings } from '../extract/types.ts';
import type { Registry } from '../registry/load.ts';
import { count, NAMES_NOT_CHECKED } from '../report/words.ts';
import { findingsOf, shownFindings } from './findings.ts';
import type { Mask } from './mask.ts';
import type { Gap, Report } from './report.ts';
import type { Evidence } from './tally-results.ts';
import { applyWaivers, suggestWaivers } from './waivers.ts';

/** A run that has looked, with nothing yet masked or waived. */
export interface FinishedScan {
  candidate: Candidate;
  registry: Registry;
  config: Config;
  settings: ExtractSettings;
  evidence: Evidence;
}

export interface BuiltReport {
  report: Omit<Report, 'version' | 'verdict'>;
  /** The masked paths on which a waiver was used. */
  waivedPaths: ReadonlySet<string>;
  waiversExpire?: string;
  mask: Mask;
}

const NO_FILES: Gap = {
  reason: 'no-files',
  message: 'there is no file to examine',
  remedy: 'Check the path and the exclusions, and that the build ran.',
};

function coverageOf({ history }: Candidate, { files, pastFiles }: Evidence): Report['coverage'] {
  const bytes = [...files, ...pastFiles].reduce((sum, { size }) => sum + size, 0);
  return { files: files.length + pastFiles.length, bytes, ...(history && { commits: history.commits }) };
}

/** Secrets count as checked once one external engine has returned all its controls. */
function notAsked({ registry, evidence }: FinishedScan): string[] {
  const hasSecrets = evidence.engines.slice(1).some(({ controls }) => controls.observed === controls.expected);
  const names = registry.rules.length > 0 ? 'names that are not in the registry' : 'names';
  return [...(hasSecrets ? [] : ['secrets']), 'logos and faces', names];
}

/** Masks, waives and counts. All of a run's own words pass the mask here, on their way into the report. */
export async function buildReport(
  run: FinishedScan,
  options: { reveal?: boolean; suggestWaivers?: boolean; secretsOnly?: boolean },
): Promise<BuiltReport> {
  const { candidate, registry, config, settings, evidence } = run;
  const { rules } = registry;
  const { controls } = evidence;
  const scripts = evidence.picturesHoldText ? unreadScripts(settings, config) : { gaps: [], narrowings: [] };
  const exclusions = [...candidate.excluded];
  // Compiling the rules again is put off until there is something to mask, which a clean run seldom has.
  const warnings = [...registry.warnings, ...evidence.warnings];
  const toMask = [evidence.leads, evidence.gaps, controls.missing, warnings, exclusions, config.waivers ?? []];
  const mask = toMask.some(({ length }) => length > 0)
    ? await (await import('./mask.ts')).createMask(rules, evidence.secrets)
    : String;
  const maskGap = (gap: Gap): Gap => ({
    ...gap,
    path: gap.path && mask(gap.path),
    location: gap.location && mask(gap.location),
  });

  const waivers = (config.waivers ?? []).map((waiver) => ({
    ...waiver,
    rule: waiver.rule && mask(waiver.rule),
    path: waiver.path && mask(waiver.path),
    reason: mask(waiver.reason),
  }));
  const originals = new Map(evidence.gaps.map((gap) => [maskGap(gap), gap]));
  const found = { findings: findingsOf(evidence.leads, rules, mask), gaps: [...originals.keys()] };
  const left = await applyWaivers(found, { tool: 'leak-sweep', waivers, now: new Date() });

  const report: BuiltReport['report'] = {
    tool: 'leak-sweep',
    findings: shownFindings(left.findings, options.reveal ?? false),
    gaps: [
      ...(candidate.entries.length === 0 ? [NO_FILES] : []),
      ...scripts.gaps,
      ...left.gaps.map((gap) => (options.reveal ? (originals.get(gap) ?? gap) : gap)),
    ],
    controls: { ...controls, missing: controls.missing.map(mask) },
    engines: evidence.engines.length > 1 ? evidence.engines : undefined,
    coverage: { ...coverageOf(candidate, evidence), rules: rules.length },
    narrowings: [
      ...(rules.length === 0 && options.secretsOnly ? [NAMES_NOT_CHECKED] : []),
      ...exclusions.map(([glob, left]) => `excluded ${mask(glob)} (${count(left, 'paths')})`),
      ...(settings.ocr ? scripts.narrowings : ['pixels were not read (--no-ocr)']),
      ...left.narrowings,
    ],
    notAsked: notAsked(run),
    warnings: [...warnings.map(mask), ...left.warnings],
    suggestedWaivers: options.suggestWaivers ? suggestWaivers(left) : undefined,
  };
  const places = [...report.findings, ...report.gaps].filter(({ path }) => path);
  if (candidate.root && places.length > 0)
    report.root = options.reveal ? candidate.root : (await import('./mask.ts')).maskRoot(candidate.root, places, mask);
  return { report, waivedPaths: left.paths, waiversExpire: left.expires, mask };
}
