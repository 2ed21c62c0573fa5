import { rootInRepository } from '../candidate/root.ts';
import type { Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { applyWaivers, suggestWaivers } from '../results/waivers.ts';
import { CLAIMS_FILE, loadClaims } from './claims/load.ts';
import { observeControls } from './controls.ts';
import { type SiteOptions, siteOf, sourceOf } from './options.ts';
import { loadChecks } from './packs/load.ts';
import { isMarkdown } from './pages/page.ts';
import { openProject } from './project.ts';
import { runChecks } from './run-checks.ts';

const tool = 'site-honesty';

/** Holds a site to its claims, and runs the site-wide checks. What is wrong with the run is thrown as a `Refusal`. */
export async function checkSite(options: SiteOptions): Promise<Report> {
  const { claims: file = CLAIMS_FILE, config = {}, env = process.env, now = new Date() } = options;
  const checks = loadChecks(options.packs ?? []);
  const site = await siteOf(options, checks);
  const project = await openProject(site.tree.root, options.source);
  const claims = file === false ? [] : loadClaims(file);
  const siteUrl = options.siteUrl ?? config.siteUrl;
  // The controls run while other threads may still be reading pages.
  const [found, controls] = await Promise.all([
    runChecks(site, { checks, claims, project, update: options.update, source: sourceOf(options), siteUrl, env }),
    observeControls(checks, { hasMarkdown: site.pages.some(isMarkdown) }),
  ]);

  const waivers = config.waivers ?? [];
  const findings = found.findings.map(({ finding, names }) => {
    const isWaived = (name: string): boolean =>
      waivers.some(({ rule, text }) => rule === finding.rule && text?.toLowerCase() === name.toLowerCase());
    return { finding, text: names.find(isWaived) ?? names[0] };
  });
  const waived = await applyWaivers({ findings, gaps: found.gaps }, { tool, waivers, now });
  return conclude({
    tool,
    root: rootInRepository(site.tree.root),
    findings: waived.findings.map(({ finding }) => finding).sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    gaps: waived.gaps,
    controls,
    coverage: found.coverage,
    narrowings: [
      ...(file === false ? ['no claim was examined (--no-claims)'] : []),
      ...(file !== false && claims.length === 0 ? [`no claim was examined (${file} has none)`] : []),
      ...found.narrowings,
      ...waived.narrowings,
    ],
    notAsked: [
      'whether links to other sites work',
      ...found.notAsked,
      ...(file === false ? [] : ['whether sentences without a claim are true']),
    ],
    warnings: [...found.warnings, ...waived.warnings],
    ...(options.suggestWaivers && { suggestedWaivers: await suggestWaivers(waived) }),
  });
}
