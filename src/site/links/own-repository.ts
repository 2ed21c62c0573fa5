import { join } from 'node:path';
import type { FileTree } from '../files.ts';
import type { Project } from '../project.ts';
import { decodePath } from './address.ts';
import { type Destination, ELSEWHERE } from './host.ts';

const FORGE_URL =
  /^\s*https?:\/\/(?:www\.)?(github\.com|gitlab\.com|codeberg\.org|raw\.githubusercontent\.com)\/([\w.-]+\/[\w.-]+)\/?([^?]*)/i;
const VIEW = /^(?:-\/)?(?:blob|tree|raw|edit|blame|src\/branch|raw\/branch)\//;

/**
 * Where a link to the project's own repository leads, by a path relative to the site. Only links to the main branch are
 * answered: a tag or a commit keeps its files.
 */
export function followIntoRepository(link: string, project: Project, site: FileTree): Destination | undefined {
  const [, host = '', repository, rest = ''] = FORGE_URL.exec(link) ?? [];
  const isRaw = host.startsWith('raw.');
  if (!repository || !project.addresses.includes(`${isRaw ? 'github.com' : host}/${repository}`.toLowerCase()))
    return undefined;
  const { tree, branches } = project;
  const reference = `${isRaw ? rest : VIEW.test(rest) ? rest.replace(VIEW, '') : ''}/`.replace(/^refs\/heads\//, '');
  const branch = branches.find((name) => reference.startsWith(`${name}/`));
  if (branch === undefined && rest !== '') return ELSEWHERE;
  const path = tree.pathOf(join(tree.root, decodePath(reference.slice(branch?.length ?? 0))));
  const kind = tree.kindOf(path);
  if (kind === undefined) return { kind: 'not-in-repository', path };
  // A folder's page shows its README.
  const shown = kind === 'folder' ? [...tree.entries(path).keys()].find((name) => /^readme\.md$/i.test(name)) : '';
  return shown === undefined
    ? ELSEWHERE
    : { kind: 'file', path: site.pathOf(join(tree.root, path, shown)), isOnForge: true };
}
