import { resolve } from 'node:path';
import type { Config } from '../config/schema.ts';
import { Refusal } from '../refusal.ts';
import { kindOnDisk } from './files.ts';

export interface SiteOptions {
  /** A built site, a folder of Markdown, or one page. */
  site: string;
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
  suggestWaivers?: boolean;
  env?: NodeJS.ProcessEnv;
  now?: Date;
}

export function sourceOf({ source = '.' }: SiteOptions): string {
  if (kindOnDisk(source) === 'folder') return resolve(source);
  throw new Refusal('no-source', 'the source is not a folder', 'Correct --source.');
}

export const exclusionsOf = ({ exclude = [], config }: SiteOptions): string[] => [
  ...exclude,
  ...(config?.exclude ?? []),
];
