// What a remote already has, as far as this clone can tell without asking it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lookUp } from '../../candidate/git/objects.ts';
import { git } from '../../candidate/git/run.ts';

const gitLine = async (...args: string[]): Promise<string> => (await git('.', args)).toString().trimEnd();
const readIfThere = (file: string): string => (existsSync(file) ? readFileSync(file, 'utf8') : '');

/** A file of git's own folder, or an empty text if there is none. */
export async function readGitFile(path: string): Promise<string> {
  return readIfThere(await gitLine('rev-parse', '--git-path', path));
}

/** The same repository has one address over HTTPS and another over SSH. */
const placeOf = (url: string): string =>
  url
    .replace(/^\w+:\/\/(?:[^/@]+@)?|^[^/@:]+@/, '')
    .replace(/^([^/:]{2,}):\/?/, '$1/')
    .replace(/(?:\.git)?\/*$/, '');

/**
 * The remote's fetch URL, if this push goes there too. What was fetched says nothing of another push URL, nor of a URL
 * that was given in place of a remote. Without `url`, the push may go to any of the remote's.
 */
async function sharedUrl(remote: string, url: string | undefined): Promise<string | undefined> {
  const listing = await gitLine('remote', '-v');
  const urls = [...listing.matchAll(/^(.*)\t(.*) \((fetch|push)\)/gm)].filter(([, name]) => name === remote);
  const urlsFor = (use: string): string[] => urls.filter((match) => match[3] === use).map((match) => match[2] ?? '');
  const [source] = urlsFor('fetch');
  const targets = url ? [url] : urlsFor('push');
  return source !== undefined && targets.every((target) => placeOf(target) === placeOf(source)) ? source : undefined;
}

/** `git clone` notes its URL in the reflog of the remote's HEAD, and `git remote set-url` leaves that note as it was. */
async function wasClonedElsewhere(remote: string): Promise<boolean> {
  const cloned = /\tclone: from (.*)/.exec(await readGitFile(`logs/refs/remotes/${remote}/HEAD`))?.[1];
  if (cloned === undefined) return false;
  const configured = await gitLine('config', '--get-all', `remote.${remote}.url`);
  return placeOf(cloned) !== placeOf(configured.split('\n')[0] ?? '');
}

/** The objects that the last fetch got from this URL, in this worktree or the main one. */
async function lastFetchedFrom(url: string): Promise<string[]> {
  const main = join(await gitLine('rev-parse', '--git-common-dir'), 'FETCH_HEAD');
  const lines = `${await readGitFile('FETCH_HEAD')}${readIfThere(main)}`.matchAll(/^([\da-f]+)\t.*' of (.*)$/gm);
  return [...lines].flatMap(([, id = '', from = '']) => (placeOf(from) === placeOf(url) ? [id] : []));
}

/** Revisions that the target of a push is known to have. Tracking refs outlive a change of the remote's URL. */
export async function revisionsOnRemote(remote: string, url: string | undefined): Promise<string[]> {
  const source = /^[^\s{}*?[]+$/.test(remote) ? await sharedUrl(remote, url) : undefined;
  if (source === undefined) return [];
  return (await wasClonedElsewhere(remote)) ? lastFetchedFrom(source) : [`--remotes=${remote}`];
}

/**
 * Whether a pushed branch stands elsewhere on the remote (`old`) than its tracking ref says. Then the remote may have
 * been pointed at a new, public home, and no tracking ref can be trusted.
 */
export async function contradictsTracking(
  remote: string,
  updates: readonly { ref: string; old: string }[],
): Promise<boolean> {
  const branches = updates.filter(({ ref }) => ref.startsWith('refs/heads/'));
  const names = branches.map(({ ref }) => `refs/remotes/${remote}/${ref.slice('refs/heads/'.length)}`);
  const tracked = await lookUp('.', names);
  return branches.some(({ old }, index) => (tracked[index]?.id ?? '0'.repeat(old.length)) !== old);
}
