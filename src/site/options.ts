import { resolve } from 'node:path';
import type { Config } from '../config/schema.ts';
import { Refusal } from '../refusal.ts';
import { kindOnDisk } from './files.ts';
import type { Check } from './packs/checks.ts';
import { openSite, type Site } from './site.ts';

export interface SiteOptions {
  /** A built site, a working copy, or pages; one path or several. */
  site: string | string[];
  /** The claims file, `claims.yaml` by default. With `false`, only the site-wide checks run. */
  claims?: string | false;
  /** The folder that predicates look at, the working directory by default. */
  source?: string;
  /** Where the site is served: a URL, or the base path alone. */
  siteUrl?: string;
  /** Globs of files that are not examined. They add to those of the config. */
  exclude?: string[];
  /** Packs of further checks. */
  packs?: string[];
  /** Standing options and waivers. */
  config?: Config;
  /** Rewrite the code blocks of Markdown pages that an `output` predicate finds out of date. */
  update?: boolean;
  suggestWaivers?: boolean;
  env?: NodeJS.ProcessEnv;
  now?: Date;
}

export function sourceOf({ source = '.' }: SiteOptions): string {
  if (kindOnDisk(source) === 'folder') return resolve(source);
  throw new Refusal('no-source', 'the source is not a folder', 'Correct --source.');
}

export const siteOf = (options: SiteOptions, checks: readonly Check[] = []): Promise<Site> =>
  openSite(options.site, {
    exclude: [...(options.exclude ?? []), ...(options.config?.exclude ?? [])],
    checks,
    source: sourceOf(options),
  });
