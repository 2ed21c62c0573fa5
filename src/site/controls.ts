import { escapeUTF8 as escaped } from 'entities/escape';
import { packagePath } from '../package.ts';
import type { Controls } from '../results/report.ts';
import { loadClaims } from './claims/load.ts';
import type { SiteRule } from './finding.ts';
import { type Check, checkContent, checkPage, checkPath } from './packs/checks.ts';
import { readHtml } from './pages/html.ts';
import { bareProject } from './project.ts';
import { runChecks } from './run-checks.ts';
import { openSite } from './site.ts';
import { findsStaleReference } from './stale/canary.ts';
import { quoted } from './words.ts';

interface Control {
  isObserved: boolean;
  messageIfMissing: string;
}

/** The canaries are small sites with planted faults that ship with the package. Each must give these findings. */
const CANARIES = {
  site: [
    'link-broken',
    'anchor-broken',
    'version-stale',
    'overclaim',
    'placeholder',
    'hygiene',
    'claim-false',
    'claim-stale',
    'page-missing',
  ],
  'site-markdown': ['link-broken', 'anchor-broken', 'placeholder'],
} satisfies Record<string, SiteRule[]>;

function fires(check: Check, sample: string): boolean {
  if (check.subject === 'path') return checkPath([check], sample).length > 0;
  if (check.subject === 'content') return checkContent([check], 'sample', sample).length > 0;
  const html = check.subject === 'link' ? `<a href="${escaped(sample)}">link</a>` : `<p>${escaped(sample)}</p>`;
  return checkPage([check], 'sample', readHtml(html)).length > 0;
}

function controlOfSamples(check: Check): Control {
  const silent = check.samples.find((sample) => !fires(check, sample));
  const noisy = check.counterSamples.find((sample) => fires(check, sample));
  const what =
    silent === undefined
      ? `fired on its counter-sample ${quoted(noisy ?? '')}`
      : `did not fire on its sample ${quoted(silent)}`;
  return {
    isObserved: silent === undefined && noisy === undefined,
    messageIfMissing: `a check for ${check.rule} ${what}`,
  };
}

async function controlsOfCanary(name: keyof typeof CANARIES, checks: readonly Check[]): Promise<Control[]> {
  const source = packagePath(`controls/canaries/${name}`);
  const claims = name === 'site' ? loadClaims(`${source}/claims.yaml`) : [];
  const site = await openSite(source, { checks, source, asksGit: false });
  const { findings } = await runChecks(site, { checks, claims, source, project: bareProject(source), env: {} });
  return CANARIES[name].map((rule) => ({
    isObserved: findings.some(({ finding }) => finding.rule === rule),
    messageIfMissing: `the ${rule} in controls/canaries/${name} was not found`,
  }));
}

/** Shows that every check can fire in this very run. */
export async function observeControls(
  checks: readonly Check[],
  { hasMarkdown }: { hasMarkdown: boolean },
): Promise<Controls> {
  const controls = [
    ...checks.map(controlOfSamples),
    ...(await controlsOfCanary('site', checks)),
    {
      isObserved: await findsStaleReference(),
      messageIfMissing: 'the reference-stale in a made-up history was not found',
    },
    ...(hasMarkdown ? await controlsOfCanary('site-markdown', checks) : []),
  ];
  const missing = controls.flatMap(({ isObserved, messageIfMissing }) => (isObserved ? [] : messageIfMissing));
  return { expected: controls.length, observed: controls.length - missing.length, missing };
}
