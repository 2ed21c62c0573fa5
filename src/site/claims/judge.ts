import type { Gap } from '../../results/report.ts';
import { gapOfError } from '../../results/verdict.ts';
import { atLine, type SiteFinding } from '../finding.ts';
import { isMarkdown } from '../pages/page.ts';
import type { FileResult } from '../read-file.ts';
import { falseClaim, locate, missingPage, pagesOf, type Statement } from './locate.ts';
import type { Context, Outcome } from './predicate.ts';
import { type Claim, type PredicateSpec, predicateOf } from './schema.ts';
import { reworded } from './sentence.ts';
import { slotsOf } from './template.ts';
import { type BlockUpdate, updateBlocks } from './update.ts';

export interface Judgement {
  findings: SiteFinding[];
  gaps: Gap[];
  narrowings: string[];
  warnings: string[];
  /** Where each claim is made. */
  statements: Map<Claim, Statement[]>;
}

export type Evaluation = Outcome | { holds: undefined; gap: Gap };

export async function evaluate(spec: PredicateSpec, context: Context): Promise<Evaluation> {
  try {
    return await predicateOf(spec).evaluate(spec, context);
  } catch (error) {
    return { holds: undefined, gap: gapOfError(error) };
  }
}

/** The results must have kept the pages that the claims speak of. One that could not be read is already a gap. */
export async function judgeClaims(
  claims: readonly Claim[],
  site: { paths: readonly string[]; results: readonly FileResult[] },
  { source, env, updateIn }: Pick<Context, 'source' | 'env'> & { updateIn?: string },
): Promise<Judgement> {
  const judgement: Judgement = { findings: [], gaps: [], narrowings: [], warnings: [], statements: new Map() };
  // A predicate runs once for each set of values that it uses, however many sentences rest on it.
  const evaluations = new Map<string, Evaluation>();

  const updates: BlockUpdate[] = [];

  const judge = async (claim: Claim, statement: Statement, spec: PredicateSpec): Promise<void> => {
    const { captures, path, line, block } = statement;
    const written = JSON.stringify(spec);
    const key = JSON.stringify([
      written,
      slotsOf(written).map((name) => captures.get(name)),
      'output' in spec && block,
    ]);
    const result = evaluations.get(key) ?? (await evaluate(spec, { source, env, captures, block }));
    evaluations.set(key, result);
    if (result.holds === undefined) {
      const message = `claim ${claim.id}: ${result.gap.message}`;
      if (!judgement.gaps.some((gap) => gap.message === message))
        judgement.gaps.push({ ...result.gap, path, location: atLine(line).location, message });
    } else if (!result.holds && result.blockText !== undefined && block && updateIn !== undefined && isMarkdown(path)) {
      updates.push({ path, block, text: result.blockText });
    } else if (!result.holds) {
      const corrected = reworded(statement, result.corrections ?? new Map());
      const found = falseClaim(claim, statement, result.shows, corrected === statement.words ? undefined : corrected);
      if (result.blockText !== undefined)
        found.finding.remedy = "Run site-honesty on the page's Markdown with --update.";
      judgement.findings.push(found);
    } else if (result.narrowing) judgement.narrowings.push(`claim ${claim.id}: ${result.narrowing}`);
  };

  for (const claim of claims) {
    const used = slotsOf(JSON.stringify(claim.holds));
    for (const name of new Set(slotsOf(claim.says)))
      if (!used.includes(name)) judgement.warnings.push(`claim ${claim.id}: no predicate checks {${name}}`);

    const paths = new Set(pagesOf(claim, site.paths));
    if (paths.size === 0) judgement.findings.push(missingPage(claim, site.paths));
    const pages = new Map(
      site.results.flatMap(({ path, page }) => (page && paths.has(path) ? [[path, page] as const] : [])),
    );
    if (pages.size === 0) continue;
    const { statements, finding } = locate(claim, pages);
    if (finding) judgement.findings.push(finding);
    judgement.statements.set(claim, statements);
    for (const statement of statements) for (const spec of claim.holds) await judge(claim, statement, spec);
  }
  if (updateIn !== undefined) judgement.warnings.push(...updateBlocks(updateIn, updates));
  return judgement;
}
