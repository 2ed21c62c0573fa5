// The wording of the gate's report.
import { SHARE_PEPPER } from '../certificate/pepper.ts';
import { count } from '../report/words.ts';
import type { Mask } from '../results/mask.ts';
import type { Gap, Report } from '../results/report.ts';
import type { OverrideLine, RunLine } from './line.ts';
import type { State, TreeStatus } from './tree-status.ts';

export type Explanation = Partial<Pick<Report, 'findings' | 'gaps' | 'controls' | 'narrowings' | 'notAsked'>> & {
  summary: string;
  isOverridden?: boolean;
};

const CAUSES: Record<Exclude<State, 'clean'>, string> = {
  'not-scanned': 'the ledger has no run over this tree',
  'rules-changed': 'this tree was scanned only under other rules or allow entries',
  'other-pepper': 'this tree was scanned with another pepper, so its rules cannot be compared with these',
  'other-build': 'this tree was scanned by another build of leak-sweep',
  'engine-not-run': 'this tree was scanned without an engine that the config asks for',
  'waiver-expired': 'the run over this tree rests on a waiver or allow entry that has expired',
  'waivers-changed': 'the run over this tree rests on waivers that have changed since',
  'exclusion-withdrawn': 'the run over this tree left out part of a file, by an exclusion that is no longer given',
  unavailable: 'a run over this tree could not vouch for it',
  findings: 'a run over this tree found something that must not be published',
};

const by = (who: string | undefined, mask: Mask): string => (who ? ` by ${mask(who)}` : '');

/** The gate runs no control of its own. It reports those that the run observed. */
function passed({ at, who, counts, narrowings, notAsked }: RunLine, mask: Mask): Explanation {
  return {
    summary: `a clean run of ${at}${by(who, mask)} covers this tree`,
    controls: { expected: counts.controls, observed: counts.controls, missing: [] },
    narrowings: narrowings.map((text) => mask(text)),
    notAsked,
  };
}

function overridden({ who, until, reason }: OverrideLine, cause: string, mask: Mask): Explanation {
  const words = `overridden${by(who, mask)} until ${until}: ${mask(reason)}`;
  return {
    summary: `not vouched for, but ${words}`,
    isOverridden: true,
    narrowings: [words],
    notAsked: [`anything (${cause})`],
  };
}

/** The options of a failed run that a plain scan lacks. Only a run with those options can clear the failure. */
function extrasOf({ history, engines = [] }: RunLine): string {
  const extras = [
    ...(history ? [`its --history range (${count(history.commits, 'commits')})`] : []),
    ...engines.slice(1).map((engine) => `--engine ${engine}`),
  ];
  return extras.length > 0 ? `, adding ${extras.join(' and ')}` : '';
}

/** `command` is the scan that would record this tree. */
export function explainStatus({ state, run, override }: TreeStatus, command: string, mask: Mask): Explanation {
  if (state === 'clean' && run) return passed(run, mask);
  const message = CAUSES[state === 'clean' ? 'not-scanned' : state];
  if (override?.isInForce) return overridden(override.line, message, mask);
  const rerun = `Run${run && run.verdict !== 'clean' ? extrasOf(run) : ''}: ${command}`;
  const gaps: Gap[] = override
    ? [{ reason: 'override-lapsed', message: 'the override for this tree has lapsed', remedy: rerun }]
    : [];
  if (state === 'findings') {
    const remedy = `Remove what it found. ${rerun}`;
    return {
      summary: message,
      gaps,
      findings: [{ rule: 'recorded-findings', path: '', location: '', message, remedy }],
    };
  }
  const remedy = state === 'other-pepper' ? `${SHARE_PEPPER} ${rerun}` : rerun;
  return { summary: message, gaps: [{ reason: state, message, remedy }, ...gaps] };
}
