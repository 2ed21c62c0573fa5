import { basename, posix, resolve } from 'node:path';
import { isWithin, realPath } from '../io/write.ts';
import { SourceTree } from './claims/source.ts';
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
  /** Where the repository is hosted, as `github.com/owner/name` in lower case. */
  addresses: string[];
  /** The branches that a link may name to mean the files as they are here. */
  branches: string[];
}

const FORGE = '(?:github\\.com|gitlab\\.com|codeberg\\.org)[:/][\\w.-]+/[\\w.-]+';
const STATED_ADDRESS = new RegExp(
  `(?:"repository"\\s*:\\s*(?:\\{[^}]*?"url"\\s*:\\s*)?|^\\s*"?(?:repository|source(?: code)?|url|homepage|module)"?\\s*[= ])\\s*["']?[\\w+:/@.]*?(${FORGE})`,
  'gim',
);

function addressesOf(tree: SourceTree, remotes: string): string[] {
  const manifests = ['package.json', 'Cargo.toml', 'pyproject.toml', 'setup.py', 'setup.cfg', 'go.mod'];
  const text = manifests.map((file) => tree.readIfThere(file)).join('\n');
  const short = /"repository"\s*:\s*"(?:github:)?([\w.-]+\/[\w.-]+)"/.exec(text)?.[1];
  const addresses = [
    ...(remotes.match(new RegExp(FORGE, 'g')) ?? []),
    ...Array.from(text.matchAll(STATED_ADDRESS), ([, address = '']) => address),
    ...(short ? [`github.com/${short}`] : []),
  ];
  return [
    ...new Set(
      addresses.map((address) =>
        address
          .replace(':', '/')
          .replace(/\.git$/, '')
          .toLowerCase(),
      ),
    ),
  ];
}

/** A project with no repository, of which only the manifests are known. */
export function bareProject(source: string): Project {
  const tree = new SourceTree(source);
  return {
    tree,
    source: '',
    history: 'none',
    files: [],
    addresses: addressesOf(tree, ''),
    branches: ['main', 'master', 'HEAD'],
  };
}

/** The repository around the source. With no source given, a site that lies in another repository belongs to that one. */
export async function openProject(siteRoot: string, given: string | undefined): Promise<Project> {
  const source = realPath(resolve(given ?? '.'));
  const isElsewhere = given === undefined && !isWithin(realPath(siteRoot), source);
  const top = (isElsewhere ? await topOfRepository(siteRoot) : undefined) ?? (await topOfRepository(source));
  if (top === undefined) return bareProject(source);
  const [files, state, remotes = ''] = await Promise.all([
    askGit(top, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']),
    askGit(top, ['rev-parse', '--is-shallow-repository', '--abbrev-ref', 'HEAD']),
    askGit(top, ['config', '--get-regexp', '^remote\\.(origin|upstream)\\.(url|promisor)$']),
  ]);
  const [isShallow, branch = 'HEAD'] = state?.split('\n') ?? [];
  const tree = new SourceTree(top);
  return {
    tree,
    source: isWithin(source, top) ? tree.pathOf(source) : '',
    history:
      state === undefined
        ? 'none'
        : isShallow === 'true'
          ? 'shallow'
          : remotes.includes('.promisor ')
            ? 'partial'
            : 'whole',
    files: [...new Set(entriesOf(files))].filter((path) => tree.kindOf(path) === 'file'),
    addresses: addressesOf(tree, remotes),
    branches: ['main', 'master', 'HEAD', branch],
  };
}

export const normalName = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/** What the project is called, in its manifests, commands and top-level packages, in lower case with no separators. */
export function ownNames({ tree, files, addresses }: Project): Set<string> {
  const names = [basename(tree.root), ...addresses.map((address) => posix.basename(address).replace(/\.\w+$/, ''))];
  for (const path of files.filter(isSource)) {
    names.push(
      /^(?:(?:src|lib)\/)?(\w+)\/__init__\.py$|(?:^|\/)cmd\/([\w-]+)\/|^bin\/([\w-]+)/
        .exec(path)
        ?.slice(1)
        .find(Boolean) ?? '',
    );
    if (!/(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml|setup\.(?:py|cfg)|go\.mod)$/.test(path)) continue;
    const text = tree.read(path);
    for (const [, name = ''] of text.matchAll(/^(?:\s{0,4}"?name"?\s*[:=]\s*["']?|module )([^\s"',]+)/gm))
      names.push(name, posix.basename(name.replace(/\/v\d+$/, '')));
    const commands =
      /"bin"\s*:\s*\{([^}]*)|^\[(?:project|tool\.poetry)\.scripts\]([^[]*)/m.exec(text)?.slice(1).join('') ?? '';
    for (const [, name = ''] of commands.matchAll(/^\s*"?([\w-]+)"?\s*[:=]/gm)) names.push(name);
  }
  return new Set(names.filter(Boolean).map(normalName));
}
