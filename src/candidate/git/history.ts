import { hash } from 'node:crypto';
import { posix } from 'node:path';
import type { Gap } from '../../results/report.ts';
import { type Candidate, isBlob } from '../candidate.ts';
import { absenceGap, type Item, itemsOfCommits, itemsOfTree, sizesOf } from './changes.ts';
import type { Range } from './range.ts';

const EMPTY_RANGE: Gap = {
  reason: 'empty-range',
  message: 'the range of --history holds no commit',
  remedy: 'Put the older end first, as in origin/main..HEAD.',
};

const SHALLOW: Gap = {
  reason: 'shallow-history',
  message: 'this clone is shallow, and lacks part of the range',
  remedy: 'Run "git fetch --unshallow" (in GitHub Actions, fetch-depth: 0).',
};

const short = (id: string): string => id.slice(0, 12);

/** A commit or tag: headers, each perhaps continued on lines that start with a space, then the message. */
function partsOf(content: Buffer): { headers: string[]; message: string } {
  const text = content.toString('latin1');
  const end = `${text}\n\n`.indexOf('\n\n');
  return { headers: text.slice(0, end).split(/\n(?! )/), message: text.slice(end + 2) };
}

/** The commits of a range that are not the parent of another in it. */
export function tipsOf({ objects }: Range): string[] {
  const commits = objects.filter(({ type }) => type === 'commit');
  const headers = new Set(commits.flatMap(({ content }) => partsOf(content).headers));
  return commits.map(({ id }) => id).filter((id) => !headers.has(`parent ${id}`));
}

/** Adds a range's text that is in no file: messages, people, other headers such as a merged tag, and ref names. */
function addMetadata({ objects, refs, roots }: Range, candidate: Candidate): void {
  const seen = new Set<string>();
  const add = (path: string, past: string, bytes: string): void => {
    if (bytes === '' || seen.has(bytes)) return;
    seen.add(bytes);
    candidate.entries.push({ path, past, file: { bytes }, size: bytes.length });
  };
  for (const { id, type, content } of objects) {
    if (type !== 'commit' && type !== 'tag') continue;
    const [path, place] = [`(${type}s)`, `${type} ${short(id)}`];
    const { headers, message } = partsOf(content);
    add(path, `${place}, message`, message);
    for (const header of headers) {
      if (header.startsWith('parent ') && roots.has(id) && !candidate.gaps.includes(SHALLOW))
        candidate.gaps.push(SHALLOW);
      const [, role, person = ''] = /^(author|committer|tagger) (.*) \d+ [-+]\d{4}$/s.exec(header) ?? [];
      if (role) add(path, `${place}, ${role}`, person);
      else if (!/^(?:(?:tree|parent|object) [0-9a-f]{40,64}|type (?:commit|tag|tree|blob))$/.test(header))
        add(path, `${place}, header`, header);
    }
  }
  for (const { name, id } of refs) add('(refs)', `the name of a ref to ${short(id)}`, name);
}

/** The files that a range brings, with the notes on it and whatever a tag names in place of a commit. */
async function itemsOfRange(repository: string, { objects, notes }: Range, commits: string[]): Promise<Item[][]> {
  const ids = new Set(objects.map(({ id }) => id));
  const lists = [await itemsOfCommits(repository, commits)];
  for (const { id, type } of objects) {
    if (type === 'blob') lists.push([{ path: '(tags)', kind: 'file', id }]);
    if (type === 'tree') lists.push(await itemsOfTree(repository, id));
  }
  for (const { id } of notes) {
    const all = (await itemsOfTree(repository, id)).map((note) => ({ ...note, commit: note.path.replaceAll('/', '') }));
    lists.push(all.filter(({ commit }) => ids.has(commit)).map((note) => ({ ...note, path: '(notes)' })));
  }
  return lists;
}

/** Adds a range to a candidate: each path once, and each blob once unless the candidate already has it. */
export async function addHistory(
  repository: string,
  range: Range,
  candidate: Candidate,
  isIncluded: (item: Item) => boolean,
): Promise<void> {
  const commits = range.objects.filter(({ type }) => type === 'commit').map(({ id }) => id);
  const items = (await itemsOfRange(repository, range, commits)).flat().filter(isIncluded);
  const sizes = await sizesOf(repository, items);
  // A format with no signature is known by its extension, so the same bytes under another are read again.
  const keyOf = (id: string, path: string): string => `${id}${posix.extname(path)}`;
  const blobs = new Set(candidate.entries.map(({ file, path }) => isBlob(file) && keyOf(file.id, path)));
  const present = new Set([...candidate.entries, ...candidate.links].map(({ path }) => path));
  const paths = new Map<string, string>();

  for (const item of items) {
    const { path, kind, id, commit } = item;
    const past = commit ? `commit ${short(commit)}` : `object ${short(id)}`;
    if (!present.has(path) && !paths.has(path)) paths.set(path, past);
    if (kind === 'empty-folder' || blobs.has(keyOf(id, path))) continue;
    blobs.add(keyOf(id, path));
    const size = sizes.get(id);
    if (size === undefined) candidate.gaps.push({ ...absenceGap(item), location: past });
    else candidate.entries.push({ path, past, file: { repository, id }, size });
  }
  addMetadata(range, candidate);
  if (range.objects.length === 0) candidate.gaps.push(EMPTY_RANGE);
  const asked = [...range.objects.map(({ id }) => id), ...new Set(items.map(({ id }) => id))];
  candidate.history = {
    range: range.text,
    commits: commits.length,
    digest: hash('sha256', asked.sort().join('\n')),
    paths,
  };
}
