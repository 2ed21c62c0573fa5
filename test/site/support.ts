import { join } from 'node:path';
import { stringify } from 'yaml';
import { checkSite } from '../../src/site/check.ts';
import { folder } from '../support/files.ts';

/** Runs the site-wide checks on these files. */
export function checkFiles(files, options = {}) {
  const site = folder(files);
  return checkSite({ site, source: site, claims: false, ...options });
}

/** The options for a source with one page and one claim. */
export function project(html, claim, files = {}) {
  const claims = stringify({ claims: [{ id: 'c', page: 'index.html', ...claim }] });
  const source = folder({ 'site/index.html': html, 'claims.yaml': claims, ...files });
  return { site: join(source, 'site'), source, claims: join(source, 'claims.yaml') };
}

export const checkClaim = (html, claim, files, options) => checkSite({ ...project(html, claim, files), ...options });

/** The rule or reason of each finding and gap, with its message. */
export const told = ({ findings, gaps }) =>
  [...findings, ...gaps].map((item) => `${item.rule ?? item.reason}: ${item.message}`);

/** What one predicate makes of these files: `clean`, or what the report tells. */
export async function judge(predicate, files, { html = 'It is so', says = 'It is so', ...options } = {}) {
  const report = await checkClaim(html, { says, holds: [predicate] }, files, options);
  return told(report).join('\n') || report.verdict;
}
