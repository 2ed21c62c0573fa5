import type { Gap } from '../results/report.ts';
import { type Judgement, judgeClaims } from './claims/judge.ts';
import { pagesOf } from './claims/locate.ts';
import type { Claim } from './claims/schema.ts';
import { SourceTree } from './claims/source.ts';
import type { SiteFinding } from './finding.ts';
import { applyInlineWaivers } from './inline-waivers.ts';
import { checkLinks } from './links/check.ts';
import type { Check } from './packs/checks.ts';
import { PageSources } from './page-sources.ts';
import type { Project } from './project.ts';
import type { FileResult, Outline } from './read-file.ts';
import { readFiles } from './read-files.ts';
import type { Site } from './site.ts';
import { checkStaleness } from './stale/index.ts';
import { oneLine } from './words.ts';

export interface CheckResults extends Omit<Judgement, 'statements'> {
  notAsked: string[];
  coverage: Record<string, number>;
}

interface CheckOptions {
  project: Project;
  /** Rewrite the code blocks that an `output` predicate finds out of date. */
  update?: boolean;
  checks: readonly Check[];
  claims: readonly Claim[];
  source: string;
  siteUrl?: string | undefined;
  env: NodeJS.ProcessEnv;
}

/** A change log or a list of things to do quotes faults, such as a `TODO` or an `[object Object]`. */
const CHANGE_LOG = /(?:^|\/)(?:(?:change(?:s|log)|history|todo)[^/]*|changelogs?\/[^/]+)\.(?:md|rst)$/i;

/** An overclaim may stay in a claim's sentence, and in the same words in that page's title or description. */
function withoutClaimed({ path, findings, page }: FileResult, claimed: Judgement['statements']): SiteFinding[] {
  if (!page || findings.length === 0) return findings;
  const statements = [...claimed.values()].flat().filter((statement) => statement.path === path);
  const isClaimed = new Uint8Array(page.text.length);
  for (const { start, end } of statements) isClaimed.fill(1, start, end);
  return findings.filter(({ finding, span, names: [phrase = ''] }) => {
    if (finding.rule !== 'overclaim') return true;
    if (span) return isClaimed.subarray(span.start, span.end).includes(0);
    return !statements.some(({ words }) => oneLine(words).toLowerCase().includes(phrase.toLowerCase()));
  });
}

function gapsOfEmptySite(site: Site, outlines: ReadonlyMap<string, Outline>): Gap[] {
  if (site.pages.length === 0)
    return [
      {
        reason: 'no-pages',
        message: 'the site has no HTML, Markdown or reStructuredText page',
        remedy: 'Build it first, and give its folder.',
      },
    ];
  if (outlines.size === 0 || [...outlines.values()].some(({ isShell }) => !isShell)) return [];
  return [
    {
      reason: 'script-rendered',
      message: 'no page has any text until its scripts run',
      remedy: 'Check a prerendered build, or its Markdown.',
    },
  ];
}

/** Runs every check on one site. The controls run the bundled test sites through it too. */
export async function runChecks(site: Site, options: CheckOptions): Promise<CheckResults> {
  const { checks, claims, source, project, siteUrl, env, update } = options;
  const claimed = new Set(claims.flatMap((claim) => pagesOf(claim, site.pages)));
  const results = await readFiles(site, [...site.pages, ...site.assets], {
    checks,
    keepsPage: (path) => claimed.has(path),
    gathers: { mentions: project.history !== 'none', versions: true },
  });

  const outlines = new Map<string, Outline>();
  for (const { path, outline } of results) if (outline) outlines.set(path, outline);
  const sources = new PageSources(site, project);
  const [stale, links] = await Promise.all([
    checkStaleness(results, project, (page) => sources.sourceOf(page)),
    checkLinks({ site, project, outlines, siteUrl, source }),
  ]);
  const judgement = await judgeClaims(
    site.pages.length > 0 ? claims : [],
    { paths: site.pages, results },
    { source: new SourceTree(source), env, updateIn: update ? site.tree.root : undefined },
  );
  const phrases = results
    .flatMap((result) => withoutClaimed(result, judgement.statements))
    .filter(({ finding }) => finding.rule === 'hygiene' || !CHANGE_LOG.test(finding.path));
  const waived = applyInlineWaivers(
    [judgement.findings, site.strayFiles, phrases, links.findings, stale.findings].flat(),
    new Map(Array.from(outlines, ([path, { waivers }]) => [path, waivers])),
  );
  return {
    findings: waived.findings.map((finding) => sources.withSource(finding)),
    gaps: [
      site.gaps,
      gapsOfEmptySite(site, outlines),
      results.flatMap(({ gap }) => gap ?? []),
      links.gaps,
      stale.gaps,
      judgement.gaps,
    ].flat(),
    narrowings: [...new Set([...site.narrowings, ...judgement.narrowings, ...waived.narrowings])],
    notAsked: [...links.notAsked, ...stale.notAsked],
    warnings: [...judgement.warnings, ...waived.warnings],
    coverage: { pages: outlines.size, claims: claims.length },
  };
}
