import type { Gap } from '../results/report.ts';
import { type Judgement, judgeClaims } from './claims/judge.ts';
import { pagesOf } from './claims/locate.ts';
import type { Claim } from './claims/schema.ts';
import { SourceTree } from './claims/source.ts';
import type { SiteFinding } from './finding.ts';
import type { Inspection, Outline } from './inspect.ts';
import { inspectAll } from './inspect-all.ts';
import { checkLinks } from './links/check.ts';
import type { Check } from './packs/checks.ts';
import type { Site } from './site.ts';
import { oneLine } from './words.ts';

export interface Examination extends Omit<Judgement, 'statements'> {
  coverage: Record<string, number>;
}

interface Questions {
  checks: readonly Check[];
  claims: readonly Claim[];
  source: string;
  siteUrl?: string | undefined;
  env: NodeJS.ProcessEnv;
}

/** An overclaim may stay in a claim's sentence, and in the same words in that page's title or description. */
function unanswered({ path, findings, page }: Inspection, claimed: Judgement['statements']): SiteFinding[] {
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

function gapsOfEmptiness(site: Site, outlines: ReadonlyMap<string, Outline>): Gap[] {
  if (site.pages.length === 0)
    return [
      {
        reason: 'no-pages',
        message: 'the site has no HTML or Markdown page',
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

/** Asks every question of one site. The canary site goes this same way. */
export async function examine(site: Site, { checks, claims, source, siteUrl, env }: Questions): Promise<Examination> {
  const kept = new Set(claims.flatMap((claim) => pagesOf(claim, site.pages)));
  const files = [...site.pages, ...site.assets].map((path) => ({ path, keepsPage: kept.has(path) }));
  const inspections = await inspectAll({ root: site.tree.root, checks, files });

  const outlines = new Map<string, Outline>();
  for (const { path, outline } of inspections) if (outline) outlines.set(path, outline);
  const links = await checkLinks({ tree: site.tree, outlines, siteUrl, source });
  const judgement = await judgeClaims(
    site.pages.length > 0 ? claims : [],
    { paths: site.pages, inspections },
    { source: new SourceTree(source), env },
  );
  const phrases = inspections.flatMap((inspection) => unanswered(inspection, judgement.statements));
  return {
    findings: [judgement.findings, site.litter, phrases, links.findings].flat(),
    gaps: [
      gapsOfEmptiness(site, outlines),
      inspections.flatMap(({ gap }) => gap ?? []),
      links.gaps,
      judgement.gaps,
    ].flat(),
    narrowings: [...new Set([...site.narrowings, ...judgement.narrowings])],
    warnings: judgement.warnings,
    coverage: { pages: outlines.size, claims: claims.length },
  };
}
