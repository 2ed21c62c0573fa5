import { posix } from 'node:path';
import picomatch from 'picomatch';
import { Refusal } from '../../refusal.ts';
import { atLine, type SiteFinding } from '../finding.ts';
import { filesFor, sourcesFor } from '../links/host.ts';
import { type CodeBlock, lineAt, type Page, scopeOf } from '../pages/page.ts';
import { listed, quoted, withNearest } from '../words.ts';
import { type Claim, predicateOf } from './schema.ts';
import { findSentence, nearestWording, type Occurrence } from './sentence.ts';

export interface Statement extends Occurrence {
  path: string;
  line: number;
  block?: CodeBlock;
}

/** The pages that a claim speaks of: a path, a clean URL or a glob. */
export function pagesOf({ id, page }: Claim, pages: readonly string[]): string[] {
  const path = posix.normalize(page.replaceAll('\\', '/')).replace(/^\/|^\.\/?$/, '');
  if (pages.includes(path)) return [path];
  if (picomatch.scan(path).isGlob) {
    const glob = picomatch.makeRe(path);
    return pages.filter((other) => glob.test(other));
  }
  const meant = [...filesFor(path), ...(path.endsWith('.html') ? [] : sourcesFor(path))].filter((file) =>
    pages.includes(file),
  );
  if (meant.length <= 1) return meant;
  throw new Refusal(
    'ambiguous',
    `the page of the claim ${id} can mean ${meant.join(' or ')}`,
    "Give the file's whole path.",
  );
}

function findingOf({ id }: Claim, finding: Omit<SiteFinding['finding'], 'claim' | 'location'>): SiteFinding {
  return { finding: { location: '', ...finding, message: `claim ${id}: ${finding.message}`, claim: id }, names: [] };
}

export function falseClaim(
  claim: Claim,
  { path, line, words }: Statement,
  shows: string,
  corrected?: string,
): SiteFinding {
  const remedy = corrected
    ? `Write ${quoted(corrected)}, or change the source.`
    : 'Change the sentence, or make it true again.';
  return findingOf(claim, {
    rule: 'claim-false',
    path,
    ...atLine(line),
    message: `the page says ${quoted(words)}, but ${shows}`,
    remedy,
  });
}

export function missingPage(claim: Claim, pages: readonly string[]): SiteFinding {
  const message = withNearest('the page is not in the site', claim.page, pages);
  return findingOf(claim, {
    rule: 'page-missing',
    path: claim.page,
    message,
    remedy: "Correct the claim's page, or restore it.",
  });
}

function staleClaim(claim: Claim, pages: ReadonlyMap<string, Page>, stray: Statement | undefined): SiteFinding {
  const remedy = 'Update the claim to the new wording, or remove it with the sentence.';
  const gone = `the page no longer says ${quoted(claim.says)}`;
  if (stray) {
    const message = `${gone} under #${claim.anchor}, but elsewhere`;
    return findingOf(claim, {
      rule: 'claim-stale',
      path: stray.path,
      ...atLine(stray.line),
      message,
      remedy: "Correct the claim's anchor.",
    });
  }
  for (const [path, page] of pages) {
    const near = nearestWording(page.text, claim.says);
    if (!near) continue;
    const message = `${gone}; the nearest wording is ${quoted(near.words)}`;
    return findingOf(claim, { rule: 'claim-stale', path, ...atLine(lineAt(page, near.start)), message, remedy });
  }
  const [path = claim.page] = pages.size === 1 ? pages.keys() : [];
  return findingOf(claim, { rule: 'claim-stale', path, message: gone, remedy });
}

/**
 * Every place where the pages say the claim's sentence, and the finding if it does not stand where it should.
 * An anchor confines the claim, since another section, such as an older release's, may rightly give another value.
 */
export function locate(
  claim: Claim,
  pages: ReadonlyMap<string, Page>,
): { statements: Statement[]; finding?: SiteFinding } {
  const numeric = new Set(
    claim.holds.flatMap((spec) => predicateOf(spec).amounts?.(spec) ?? []).flatMap((name) => name ?? []),
  );
  const id = claim.anchor?.replace(/^#/, '');
  const statements: Statement[] = [];
  let hasAnchor = id === undefined;
  for (const [path, page] of pages) {
    const anchors = page.anchors.filter((anchor) => anchor.id === id);
    const scopes = anchors.map((anchor) => scopeOf(page, anchor));
    if (new Set(scopes.map(({ start, end }) => `${start} ${end}`)).size > 1) {
      const lines = listed(anchors.map(({ line }) => `line ${line}`));
      throw new Refusal(
        'ambiguous',
        `the anchor of the claim ${claim.id} stands in ${path} more than once: ${lines}`,
        'Give each element its own id.',
      );
    }
    const [scope = id === undefined ? { start: 0, end: page.text.length } : undefined] = scopes;
    if (!scope) continue;
    hasAnchor = true;
    for (const found of findSentence(page.text.slice(scope.start, scope.end), claim.says, numeric)) {
      const [start, end] = [found.start + scope.start, found.end + scope.start];
      const sectionEnd = page.headings.find((heading) => heading.start >= end)?.start ?? page.text.length;
      const block = page.blocks.find((other) => other.end > start && other.start <= sectionEnd);
      statements.push({ ...found, start, end, path, line: lineAt(page, start), block });
    }
  }
  if (statements.length > 0) return { statements };
  if (hasAnchor)
    return {
      statements,
      finding: staleClaim(
        claim,
        pages,
        id === undefined ? undefined : locate({ ...claim, anchor: undefined }, pages).statements[0],
      ),
    };
  const [path = claim.page] = pages.size === 1 ? pages.keys() : [];
  const ids = [...pages.values()].flatMap(({ anchors }) => anchors.map((anchor) => anchor.id));
  const message = withNearest(`the page has no #${id}`, id ?? '', ids);
  return {
    statements,
    finding: findingOf(claim, {
      rule: 'anchor-broken',
      path,
      message,
      remedy: "Correct the claim's anchor, or restore the id.",
    }),
  };
}
