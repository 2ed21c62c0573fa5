import { basename, dirname, resolve } from 'node:path';
import picomatch from 'picomatch';
import { Refusal } from '../refusal.ts';
import { FileTree, kindOnDisk } from './files.ts';
import type { SiteFinding } from './finding.ts';
import { type Check, checkPath } from './packs/checks.ts';
import { isHtml, isMarkdown, isPage } from './pages/page.ts';

export interface Site {
  tree: FileTree;
  pages: string[];
  /** Scripts, stylesheets and data files. */
  assets: string[];
  /** Files and folders that should not be there at all. */
  litter: SiteFinding[];
  narrowings: string[];
}

const ASSET = /\.(?:css|[cm]?js|json|xml|svg|rss|atom|webmanifest)$/i;
const WORKING_FOLDER = /(?:^|\/)(?:\.git|node_modules)$/;

/** Generators publish a page's Markdown beside it, for download. That copy is not a page of its own. */
function isSourceOfPage(tree: FileTree, path: string): boolean {
  const stem = path.replace(/\.\w+$/, '');
  const built = [`${stem}.html`, `${stem}/index.html`, ...(isHtml(stem) ? [stem] : [])];
  return isMarkdown(path) && built.some((page) => tree.kindOf(page) === 'file');
}

/** Lists a built site, a folder of Markdown or a single page. What is excluded can still be linked to. */
export function openSite(location: string, exclude: readonly string[], checks: readonly Check[]): Site {
  const kind = kindOnDisk(location);
  if (kind === 'other') throw new Refusal('no-site', 'the site is not there', 'Build it first, and give its folder.');
  const tree = new FileTree(kind === 'file' ? dirname(resolve(location)) : resolve(location));
  const site: Site = { tree, pages: [], assets: [], litter: [], narrowings: [] };
  const top = [...tree.entries('').keys()];
  const isWorkingCopy = top.some(isMarkdown) && !top.some(isHtml);
  const exclusions = exclude.map((glob) => ({ glob, matches: picomatch(glob.replace(/\/$/, ''), { dot: true }) }));
  site.narrowings.push(...exclude.map((glob) => `excluded ${glob}`));

  const admits = (path: string, suffix = ''): boolean => {
    if (exclusions.some(({ matches }) => matches(path))) return false;
    if (isWorkingCopy && WORKING_FOLDER.test(path)) {
      site.narrowings.push(`${path} was not read, as this is a folder of Markdown and not a built site`);
      return false;
    }
    const litter = checkPath(checks, path + suffix);
    site.litter.push(...litter);
    // A folder of litter is one finding, however much it holds.
    return litter.length === 0 || suffix === '';
  };
  for (const path of kind === 'file' ? [basename(location)] : tree.walk('', (folder) => admits(folder, '/'))) {
    if (!admits(path)) continue;
    if (ASSET.test(path) && tree.kindOf(path) === 'file') site.assets.push(path);
    else if (isPage(path) && (kind === 'file' || isWorkingCopy || !isSourceOfPage(tree, path))) site.pages.push(path);
  }
  return site;
}
