import type { Candidate } from '../candidate/candidate.ts';
import { unreadScripts } from '../commands/settings.ts';
import type { Config } from '../config/schema.ts';
import type { ExtractSettings } from '../extract/types.ts';
import { describeHiddenCounts } from '../inspect/hidden-counts.ts';
import { hasEverydayForm } from '../match/names/derive.ts';
import type { Registry } from '../registry/load.ts';
import { NAMES_NOT_CHECKED } from '../report/words.ts';
import type { Mask, RegistryMask } from './mask.ts';
import { counted, type Masked, ownWords, safe, WITHHELD } from './masked.ts';
import type { Gap, Report } from './report.ts';
import type { Evidence } from './tally-results.ts';
import type { Triaged, TriageOptions } from './triage.ts';

/** A scan whose files have all been read, with nothing yet masked or waived. */
export interface FinishedScan {
  candidate: Candidate;
  registry: Registry;
  config: Config;
  settings: ExtractSettings;
  evidence: Evidence;
}

export interface BuiltReport {
  /** What a certificate or a ledger takes from it is masked, even when findings and gaps are revealed. */
  report: Omit<Report<Masked>, 'version' | 'verdict'>;
  /** The masked paths on which a waiver or an allowance was used. */
  waivedPaths: ReadonlySet<string>;
  /** The last day on which all of those still hold. */
  waiversExpire?: string;
  /** The paths that have a finding or a gap in the report, unmasked. */
  reportedPaths: ReadonlySet<string>;
  mask: RegistryMask;
}

const NO_FILES: Gap = {
  reason: 'no-files',
  message: 'there is no file to examine',
  remedy: 'Check the path and the exclusions, and that the build ran.',
};

const NOTHING_TO_TRIAGE: Triaged = {
  findings: [],
  gaps: [],
  acceptedPaths: [],
  reportedPaths: [],
  narrowings: [],
  warnings: [],
};

/** For a run with no text of the user's to show. If it is called all the same, it hides everything. */
const WITHHOLD_ALL: RegistryMask = Object.assign(() => WITHHELD, {
  place: () => ({ path: WITHHELD, location: WITHHELD }),
  forFindings: () => WITHHOLD_ALL,
});

function coverageOf({ candidate, evidence, registry }: FinishedScan): Report['coverage'] {
  const files = [...evidence.files, ...evidence.pastFiles];
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const { history } = candidate;
  return { files: files.length, bytes, ...(history && { commits: history.commits }), rules: registry.rules.length };
}

/** Secrets count as checked once one external engine has returned all its controls. */
function notAsked({ registry, evidence }: FinishedScan): Masked[] {
  const hasSecrets = evidence.engines.slice(1).some(({ controls }) => controls.observed === controls.expected);
  const hasNames = registry.rules.some(({ names, pattern }) => names.length > 0 || pattern !== undefined);
  return [
    ...(hasSecrets ? [] : [safe`secrets`]),
    safe`logos and faces`,
    hasNames ? safe`names that are not in the registry` : safe`names`,
    ...describeHiddenCounts(evidence.hiddenCounts).map(ownWords),
  ];
}

function exclusionsOf({ candidate, evidence }: FinishedScan, mask: Mask): Masked[] {
  return [...candidate.excluded].map(([glob, paths]) => {
    const entries = evidence.excludedInside.get(glob);
    const inside = entries ? safe`, ${counted(entries, 'files in archives')}` : safe``;
    return safe`excluded ${mask(glob)} (${counted(paths, 'paths')}${inside})`;
  });
}

/** An everyday word counts only where it is written as a name, so the run says how much that left out. */
function everydayNames({ registry, evidence }: FinishedScan): Masked[] {
  const names = registry.rules.filter(hasEverydayForm).length;
  const passedOver = counted(
    [...evidence.passedOver.values()].reduce((sum, uses) => sum + uses, 0),
    'other uses',
  );
  return names > 0
    ? [
        safe`${counted(names, 'names')} made of everyday words sought only where written as a name; ${passedOver} passed over`,
      ]
    : [];
}

function revealPassedOver({ registry, evidence }: FinishedScan): Report['passedOver'] {
  const names = [...evidence.passedOver].map(([rule, uses]) => ({ name: registry.rules[rule]?.names[0] ?? '', uses }));
  return names.length > 0 ? names.sort((a, b) => b.uses - a.uses || a.name.localeCompare(b.name)) : undefined;
}

/** Applies allowances and waivers, masks, and counts. All of a run's text passes here on its way into the report. */
export async function buildReport(
  run: FinishedScan,
  options: TriageOptions & { secretsOnly?: boolean; shard?: object },
): Promise<BuiltReport> {
  const { candidate, registry, config, settings, evidence } = run;
  const { rules, allowances, notes } = registry;
  const { controls } = evidence;
  const scripts = evidence.picturesHoldText ? unreadScripts(settings, config) : { gaps: [], narrowings: [] };
  const warnings = [...registry.warnings, ...evidence.warnings];

  // A clean run seldom has anything to mask or to waive, and then it loads neither module.
  const hasAny = (...lists: (readonly unknown[])[]): boolean => lists.some(({ length }) => length > 0);
  const needsTriage = hasAny(evidence.findings, evidence.gaps, config.waivers ?? [], allowances);
  const needsMask = needsTriage || hasAny(controls.missing, warnings, notes, [...candidate.excluded]);
  const registryMask = needsMask ? await (await import('./mask.ts')).createMask(rules, evidence.secrets) : WITHHOLD_ALL;
  const mask = registryMask.forFindings(evidence.findings);
  const isPartial = candidate.isPartial || options.shard !== undefined || evidence.files.length === 0;
  const decisions = { rules, allowances, waivers: config.waivers ?? [], mask, registryMask, isPartial };
  const triaged = needsTriage
    ? await (await import('./triage.ts')).triage(evidence, decisions, options)
    : NOTHING_TO_TRIAGE;

  const report: BuiltReport['report'] = {
    tool: 'leak-sweep',
    revealed: options.reveal || undefined,
    findings: triaged.findings,
    gaps: [...(candidate.entries.length === 0 ? [NO_FILES] : []), ...scripts.gaps, ...triaged.gaps],
    controls: { ...controls, missing: controls.missing.map(mask) },
    engines: evidence.engines.length > 1 ? evidence.engines : undefined,
    coverage: coverageOf(run),
    narrowings: [
      ...(rules.length === 0 && options.secretsOnly ? [ownWords(NAMES_NOT_CHECKED)] : []),
      ...exclusionsOf(run, registryMask),
      ...everydayNames(run),
      ...(settings.ocr ? scripts.narrowings.map(ownWords) : [safe`pixels were not read (--no-ocr)`]),
      ...triaged.narrowings,
    ],
    notAsked: notAsked(run),
    warnings: [...warnings.map(mask), ...triaged.warnings],
    notes: notes.length > 0 ? notes.map(mask) : undefined,
    passedOver: options.reveal ? revealPassedOver(run) : undefined,
    suggestedWaivers: options.suggestWaivers ? (triaged.suggestedWaivers ?? []) : undefined,
    historyRewrite: triaged.historyRewrite,
  };
  const places = [...report.findings, ...report.gaps].filter(({ path }) => path);
  if (candidate.root && places.length > 0)
    report.root = options.reveal ? candidate.root : (await import('./mask.ts')).maskRoot(candidate.root, places, mask);
  return {
    report,
    waivedPaths: new Set(triaged.acceptedPaths.map(registryMask)),
    reportedPaths: new Set(triaged.reportedPaths),
    waiversExpire: triaged.expires,
    mask: registryMask,
  };
}
