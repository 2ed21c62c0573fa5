import { existsSync } from 'node:fs';
import { stringify } from 'yaml';
import { Refusal } from '../../refusal.ts';
import { count, printable } from '../../report/words.ts';
import { judgeClaims } from '../claims/judge.ts';
import { CLAIMS_FILE, loadClaims } from '../claims/load.ts';
import { locate, pagesOf } from '../claims/locate.ts';
import type { Claim } from '../claims/schema.ts';
import { SourceTree } from '../claims/source.ts';
import { type SiteOptions, siteOf, sourceOf } from '../options.ts';
import { isCode, lineAt, type Page, type Span, sentenceBefore } from '../pages/page.ts';
import { readFiles } from '../read-files.ts';
import { ABOUT_THE_PAST, pastTest } from '../stale/page-kinds.ts';
import { minimumsIn } from '../stale/stated-minimums.ts';
import { oneLine } from '../words.ts';
import { type Fact, factsOf, type Place } from './facts.ts';

export interface Draft {
  /** Claims for statements that the source can answer, each with what is amiss if it does not hold today. */
  claims: { claim: Claim; amiss?: string }[];
  /** Sentences with a number or an absolute that no claim covers, those nearest to the front page first. */
  uncovered: { page: string; says: string }[];
  /** Pages that could not be read. */
  unread: string[];
}

const SENTENCE = /[^\s.!?](?:[^.!?\n]|[.!?](?=\S))*/g;
const CHECKABLE =
  /\b(?:never|always|every|guarantee[sd]?|zero|offline|no (?:dependencies|telemetry|tracking|network))\b|(?<![\w.,#-])\d[\d,.]*(?: ?%|[x×] |\+? (?:ms|[kMG]B|[a-z]{3,}s)\b)/i;
const MOST_LISTED = 40;

const overlaps = (spans: readonly Span[], start: number, length: number): boolean =>
  spans.some((span) => span.start < start + length && start < span.end);

function claimOf(fact: Fact, match: RegExpExecArray, page: string, place: Place): Claim | undefined {
  const holds = fact.holds(match, place);
  const [start, end] = match.indices?.groups?.value?.map((offset) => offset - match.index) ?? [];
  const says = start === undefined ? match[0] : `${match[0].slice(0, start)}{${fact.id}}${match[0].slice(end)}`;
  return holds && { id: fact.id, page, says: oneLine(says), holds };
}

const depthOf = (path: string): number =>
  path.split('/').length * 2 - Number(/(?:^|\/)(?:index|readme)\.\w+$/i.test(path));

/** Drafts claims from what the site says and the source shows. It runs no command, and leaves out what is claimed already. */
export async function suggestClaims(options: SiteOptions): Promise<Draft> {
  const { claims: file = existsSync(CLAIMS_FILE) && CLAIMS_FILE } = options;
  const site = await siteOf(options);
  if (site.pages.length === 0)
    throw new Refusal(
      'no-pages',
      'the site has no HTML, Markdown or reStructuredText page',
      'Build it first, and give its folder.',
    );
  const existing = file === false ? [] : loadClaims(file);
  const source = new SourceTree(sourceOf(options));
  const facts = factsOf(source);
  const paths = site.pages.filter((path) => !ABOUT_THE_PAST.test(path)).sort((a, b) => depthOf(a) - depthOf(b));
  const results = await readFiles(site, paths);

  const drafted = new Map<string, Claim>();
  const uncovered = new Map<string, string>();
  const ids = new Set(existing.map(({ id }) => id));
  const read = (path: string, page: Page): void => {
    const own = existing.filter((claim) => pagesOf(claim, [path]).length > 0);
    const covered: Span[] = own.flatMap((claim) => locate(claim, new Map([[path, page]])).statements);
    const isPast = pastTest(page);
    const minimums = minimumsIn(page);
    for (const fact of facts) {
      for (const match of page.text.matchAll(fact.statement)) {
        if (
          overlaps(covered, match.index, match[0].length) ||
          overlaps(page.blocks, match.index, 1) ||
          isPast(match.index)
        )
          continue;
        const claim = claimOf(fact, match, path, {
          lead: sentenceBefore(page, match.index),
          minimums: minimums.filter(({ line }) => Math.abs(line - lineAt(page, match.index)) <= 1),
        });
        if (!claim) continue;
        covered.push({ start: match.index, end: match.index + match[0].length });
        // A footer says the same on every page, and one claim is enough for it.
        if (drafted.has(claim.says) || existing.some(({ says }) => says === claim.says)) continue;
        for (let number = 2; ids.has(claim.id); number++) claim.id = `${fact.id}-${number}`;
        ids.add(claim.id);
        drafted.set(claim.says, claim);
      }
    }
    for (const { 0: sentence, index } of page.text.matchAll(SENTENCE)) {
      const at = sentence.length <= 200 ? sentence.search(CHECKABLE) : -1;
      if (at < 0 || isCode(page, index + at) || isPast(index) || overlaps(covered, index + at, 1)) continue;
      if (!uncovered.has(oneLine(sentence))) uncovered.set(oneLine(sentence), path);
    }
  };
  for (const { path, page } of results) if (page) read(path, page);

  const claims = [...drafted.values()];
  const { findings, statements } = await judgeClaims(claims, { paths, results }, { source, env: {} });
  // A sentence that also stands on the page with another value would be judged there too.
  const isSure = (claim: Claim): boolean =>
    new Set(statements.get(claim)?.map(({ words }) => oneLine(words).toLowerCase())).size === 1;
  return {
    claims: claims.filter(isSure).map((claim) => ({
      claim,
      amiss: findings.find(({ finding }) => finding.claim === claim.id)?.finding.message,
    })),
    uncovered: Array.from(uncovered, ([says, page]) => ({ page, says })),
    unread: results.flatMap(({ path, gap }) => (gap ? path : [])),
  };
}

/** The draft as a claims file. What lacks a predicate stands in comments, so that the file can be used as it is. */
export function renderDraft({ claims, uncovered, unread }: Draft): string {
  const entry = (claim: object): string[] =>
    stringify([claim], { lineWidth: 0, singleQuote: true }).trimEnd().split('\n');
  const lines = ['# A draft: read each claim before you rely on it.', 'claims:'];
  for (const { claim, amiss } of claims)
    lines.push(...(amiss ? [`  # FALSE TODAY: ${amiss}`] : []), ...entry(claim).map((line) => `  ${line}`));
  if (uncovered.length > 0)
    lines.push('', '  # These hold a number or an absolute. Give each an id and predicates, or leave it out.');
  for (const sentence of uncovered.slice(0, MOST_LISTED)) lines.push(...entry(sentence).map((line) => `  # ${line}`));
  if (uncovered.length > MOST_LISTED)
    lines.push(`  # ${count(uncovered.length - MOST_LISTED, 'more sentences')}: see --format json.`);
  for (const path of unread) lines.push(`# Not read: ${path}`);
  return `${lines.map(printable).join('\n')}\n`;
}
