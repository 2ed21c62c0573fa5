import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { rootOf, walk } from '../candidate/walk.ts';
import { Refusal } from '../refusal.ts';
import type { Gap } from '../results/report.ts';
import { FileTree, kindOnDisk, readText } from './files.ts';
import type { SiteFinding } from './finding.ts';
import { type Generator, generatorFinder } from './generators.ts';
import { MANIFEST_NAMES } from './manifests.ts';
import { type Check, checkPath } from './packs/checks.ts';
import { isHtml, isMarkdown, isPage, isSourcePage } from './pages/page.ts';
import { ignoredPaths, topOfRepository } from './repository.ts';
import { listed } from './words.ts';

export interface Site {
  tree: FileTree;
  /** It holds the pages' sources, and is not published as it is. */
  isWorkingCopy: boolean;
  pages: string[];
  /** Scripts, stylesheets and data files. */
  assets: string[];
  /** Files and folders that should not be there at all. */
  strayFiles: SiteFinding[];
  gaps: Gap[];
  narrowings: string[];
  /** The generator that builds this page, if it is a source page and there is one. */
  generatorOf(path: string): Generator | undefined;
}

interface OpenOptions {
  exclude?: readonly string[];
  checks?: readonly Check[];
  source: string;
  /** False for the bundled test sites, which must not be affected by the repository that the package is installed in. */
  asksGit?: boolean;
}

const ASSET = /\.(?:css|[cm]?js|json|xml|svg|rss|atom|webmanifest)$/i;
const WORKING_FOLDER = /(?:^|\/)(?:\.git|node_modules)$/;
/** Folders of a working copy whose pages are not the project's docs. */
const NOT_DOCS =
  /(?:^|\/)(?:_*(?:fixtures?|snapshots?|tests?|mocks)_*|test(?:data|suite|cases|[-_]\w+)|e2e|playgrounds?|vendor|third[-_]party|\.?venv|themes?|_?layouts|_includes|_?templates?|template-[^/]+|archetypes|overrides|partials|ISSUE_TEMPLATE|PULL_REQUEST_TEMPLATE|\.changeset|changelog[._](?:d|unreleased))$/;
/** HTML in these folders is part of a program, which serves it from a root and with files that we cannot know. */
const IN_CODE_FOLDER =
  /(?:^|\/)(?:_?(?:example|demo|sample|sandbox|bench)[\w-]*|src|lib|app|packages|crates|internal|pkg|cmd|static|assets|resources|scripts|tools|ui|frontend)\//;
/** Settings that a team shares on purpose. */
const SHARED_SETTINGS = /(?:^|\/)\.(?:vscode|idea|npmrc|envrc|env(?:\.[^/]+)?)$/;
const CREDENTIAL = /^[^#\n]*(?:_auth|token|password|secret|key)\w*\s*=\s*["']?[^\s"'$]{8}/im;

/** Generators publish a page's source beside it, for download. That copy is not a page of its own. */
function isSourceOfPage(tree: FileTree, path: string): boolean {
  const stem = path.replace(/\.\w+$/, '');
  const built = [`${stem}.html`, `${stem}/index.html`, ...(isHtml(stem) ? [stem] : [])];
  return isSourcePage(path) && (!isMarkdown(path) || built.some((page) => tree.kindOf(page) === 'file'));
}

function looksLikeWorkingCopy(tree: FileTree, generatorOf: Site['generatorOf']): boolean {
  const top = [...tree.entries('').keys()];
  // A package may keep a page at its top, as docsify and GitHub Pages have it do.
  if (top.some(isHtml))
    return top.includes('.git') && top.some(isSourcePage) && MANIFEST_NAMES.some((name) => top.includes(name));
  return top.some(isSourcePage) || ['index.md', 'docs/index.md', 'src/index.md', 'content/index.md'].some(generatorOf);
}

/** Lists a built site, a working copy, or single pages. What is left out can still be linked to. */
export async function openSite(
  locations: string | readonly string[],
  { exclude = [], checks = [], source, asksGit = true }: OpenOptions,
): Promise<Site> {
  const paths = [locations].flat();
  if (paths.some((path) => kindOnDisk(path) === 'other'))
    throw new Refusal('no-site', 'the site is not there', 'Build it first, and give its folder.');
  const tree = new FileTree(rootOf(paths));
  const findGenerator = generatorFinder(
    [tree.root, source, (asksGit && (await topOfRepository(tree.root))) || []].flat(),
  );
  const generatorOf = (path: string) => (isSourcePage(path) ? findGenerator(join(tree.root, path)) : undefined);
  const isWorkingCopy = looksLikeWorkingCopy(tree, generatorOf);
  const ignored = isWorkingCopy && asksGit ? await ignoredPaths(tree.root) : new Set<string>();
  // Whoever names an ignored folder, such as a build's output, wants it read.
  const given = paths.map((path) => posix.join(tree.pathOf(path), '/'));
  const site: Site = {
    tree,
    isWorkingCopy,
    pages: [],
    assets: [],
    strayFiles: [],
    gaps: [],
    narrowings: [],
    generatorOf,
  };
  const leftOut = { ignored: [] as string[], other: [] as string[] };

  const isLeftOut = (path: string, isFolder: boolean): boolean => {
    if (
      ignored.has(isFolder ? `${path}/` : path) &&
      !given.some((folder) => ignored.has(folder) && path.startsWith(folder))
    ) {
      if (isFolder || isPage(path)) leftOut.ignored.push(path);
      return true;
    }
    const isOutsideDocs = (): boolean =>
      !generatorOf(`${posix.dirname(path)}/index.md`) || generatorOf(`${path}/index.md`)?.name === 'other';
    const isOther = isFolder
      ? WORKING_FOLDER.test(path) ||
        (NOT_DOCS.test(path) && isOutsideDocs()) ||
        existsSync(join(tree.root, path, '.git'))
      : isHtml(path) && (IN_CODE_FOLDER.test(path) || isTemplate(join(tree.root, path)));
    if (isOther) leftOut.other.push(path);
    return isOther;
  };
  const admits = (path: string, isFolder: boolean): boolean => {
    // In a linked work tree or a submodule, `.git` is a file.
    if (isWorkingCopy && isLeftOut(path, isFolder || path === '.git')) return false;
    const hygiene = checkPath(checks, isFolder ? `${path}/` : path);
    const isShared = isWorkingCopy && SHARED_SETTINGS.test(path) && !holds(join(tree.root, path), CREDENTIAL);
    if (!isShared) site.strayFiles.push(...hygiene);
    // A folder that should not be there is one finding, however much it holds.
    return hygiene.length === 0 || !isFolder;
  };

  const { entries, gaps } = await walk(paths, exclude, { followLinks: true, admits });
  const isRead = (path: string): boolean => isWorkingCopy || given.includes(`${path}/`) || !isSourceOfPage(tree, path);
  for (const path of entries.map((entry) => entry.path).sort()) {
    if (ASSET.test(path)) site.assets.push(path);
    else if (isPage(path) && isRead(path)) site.pages.push(path);
  }
  for (const gap of gaps) {
    const { path = '' } = gap;
    // A page that is a pipe or a dangling link is reported when it is read.
    if (isPage(path)) site.pages.push(path);
    else if (gap.reason === 'unreadable' && tree.kindOf(path) !== 'other') site.gaps.push(gap);
  }
  site.narrowings.push(...exclude.map((glob) => `excluded ${glob}`));
  if (leftOut.ignored.length > 0)
    site.narrowings.push(`not read, as git ignores them: ${listed(leftOut.ignored.sort())}`);
  if (leftOut.other.length > 0)
    site.narrowings.push(`not read, as they are not the docs of this working copy: ${listed(leftOut.other.sort())}`);
  return site;
}

const holds = (file: string, pattern: RegExp): boolean =>
  kindOnDisk(file) === 'file' && pattern.test(readText(file, { label: 'the file' }));

/** HTML in a working copy is a page only if it is whole, and no bundler or template engine still has to fill it in. */
const isTemplate = (file: string): boolean =>
  holds(file, /\{\{|\{%|<%|%[A-Z_]+%|\bsrc="[^"]*\.[jt]sx?"[^>]*type="module"|type="module"/);
