import type { Finding } from '../results/report.ts';
import type { Span } from './pages/page.ts';

export type SiteRule =
  | 'claim-false'
  | 'claim-stale'
  | 'page-missing'
  | 'anchor-broken'
  | 'link-broken'
  | 'reference-stale'
  | 'version-stale'
  | 'overclaim'
  | 'placeholder'
  | 'hygiene';

export interface SiteFinding {
  finding: Finding & { rule: SiteRule; text?: string; source?: { path: string; line?: number } };
  /** The texts by which a waiver may name it, the one to suggest first. A claim's finding has none. */
  names: string[];
  /** Where a phrase stands in the page's text. */
  span?: Span;
}

export const atLine = (line: number): Pick<Finding, 'location' | 'line'> => ({ location: `line ${line}`, line });
