import { basename, posix, resolve } from 'node:path';
import { isWithin, realPath } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import { SourceTree } from './claims/source.ts';
import { MANIFEST_NAMES, type Manifest, readManifest } from './manifests.ts';
import { askGit, entriesOf, topOfRepository } from './repository.ts';
import { isSource } from './stale/source-files.ts';

/** The project that a site describes. */
export interface Project {
  /** Rooted at the top of its repository, or at the source if there is none. */
  tree: SourceTree;
  /** The way from the top to the source. */
  source: string;
  history: 'whole' | 'shallow' | 'partial' | 'none';
  /** The files that git tracks or would add. Empty without a repository. */
  files: string[];
  /** Those of the source folder come first, then those of the top. An example's or a docs site's is not among them. */
  manifests: Manifest[];
  /** The manifests that do not parse. */
  unreadManifests: string[];
  /** Where the repository is hosted, as `github.com/owner/name` in lower case. */
  addresses: string[];
  /** The branches that a link may name to mean the files as they are here. */
  branches: string[];
}

const MAIN_BRANCHES = ['main', 'master', 'HEAD'];
const ADDRESS = /(?:github\.com|gitlab\.com|codeberg\.org)[:/](?!sponsors\/)[\w.-]+\/[\w.-]+/g;
/** npm's short form of an address on GitHub. */
const SHORT_ADDRESS = /^(?:github:)?(?=[\w.-]+\/[\w.-]+$)/;

function manifestsOf(tree: SourceTree, source: string, files: string[], remotes = '') {
  const nearest = [source, ''].flatMap((folder) => MANIFEST_NAMES.map((name) => posix.join(folder, name)));
  const unreadManifests: string[] = [];
  const manifests = [...new Set([...nearest, ...files.filter(isSource)])].flatMap((path) => {
    try {
      return (tree.kindOf(path) === 'file' && readManifest(tree, path)) || [];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      unreadManifests.push(path);
      return [];
    }
  });
  const urls = manifests.flatMap(({ path, urls }) => (nearest.includes(path) ? urls : []));
  const addresses = [remotes, ...urls.map((url) => url.replace(SHORT_ADDRESS, 'github.com/'))]
    .flatMap((text) => text.match(ADDRESS) ?? [])
    .map((address) => address.replace(':', '/').toLowerCase())
    .map((address) => address.replace(/\.git$/, ''));
  return { manifests, unreadManifests, addresses: [...new Set(addresses)] };
}

/** A project with no repository, of which only the manifests are known. */
export function bareProject(source: string): Project {
  const tree = new SourceTree(source);
  return { tree, source: '', history: 'none', files: [], ...manifestsOf(tree, '', []), branches: MAIN_BRANCHES };
}

function historyOf(isShallow: string | undefined, remotes: string): Project['history'] {
  if (isShallow === undefined) return 'none';
  if (isShallow === 'true') return 'shallow';
  return remotes.includes('.promisor ') ? 'partial' : 'whole';
}

/** The repository around the source. With no source given, a site that lies in another repository belongs to that one. */
export async function openProject(siteRoot: string, given: string | undefined): Promise<Project> {
  const folder = realPath(resolve(given ?? '.'));
  const isElsewhere = given === undefined && !isWithin(realPath(siteRoot), folder);
  const top = (isElsewhere ? await topOfRepository(siteRoot) : undefined) ?? (await topOfRepository(folder));
  if (top === undefined) return bareProject(folder);
  const [listing, state, remotes = ''] = await Promise.all([
    askGit(top, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']),
    askGit(top, ['rev-parse', '--is-shallow-repository', '--abbrev-ref', 'HEAD']),
    askGit(top, ['config', '--get-regexp', '^remote\\.(origin|upstream)\\.(url|promisor)$']),
  ]);
  const [isShallow, branch = 'HEAD'] = state?.split('\n') ?? [];
  const tree = new SourceTree(top);
  const source = isWithin(folder, top) ? tree.pathOf(folder) : '';
  const files = [...new Set(entriesOf(listing))].filter((path) => tree.kindOf(path) === 'file');
  return {
    tree,
    source,
    history: historyOf(isShallow, remotes),
    files,
    ...manifestsOf(tree, source, files, remotes),
    branches: [...MAIN_BRANCHES, branch],
  };
}

/** A name in lower case with no separators, so that `max-size` and `MaxSize` are equal. */
export const normalName = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/** A top-level Python package or module, a program in `cmd` or `bin`, or a script that is run by its file's name. */
const NAMED_BY_PATH = [
  /^(?:(?:src|lib)\/)?(\w+)(?:\/__init__|(?<!setup))\.py$/,
  /(?:^|\/)cmd\/([\w-]+)\//,
  /^bin\/([\w-]+)/,
  /^(?:[^/]+\/)?([\w-]+\.(?:[cm]?[jt]s|py|sh))$/,
];

/** The normal names by which the project, its packages and its programs go. The README's title is one, if it is one word. */
export function ownNames({ tree, files, manifests, addresses }: Project): Set<string> {
  const names = [
    basename(tree.root),
    ...addresses.map((address) => posix.basename(address).replace(/\.\w+$/, '')),
    ...manifests.flatMap(({ name = '', commands }) => [name, posix.basename(name), ...commands]),
    /^# +`?([\w-]+)`?\s*$/m.exec(tree.readIfThere('README.md').slice(0, 500))?.[1] ?? '',
    ...files.filter(isSource).flatMap((path) => NAMED_BY_PATH.map((pattern) => pattern.exec(path)?.[1] ?? '')),
  ];
  return new Set(names.filter(Boolean).map(normalName));
}
