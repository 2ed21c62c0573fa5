import { Refusal } from '../refusal.ts';
import { type Candidate, emptyCandidate, type Source } from './candidate.ts';
import { walk } from './walk.ts';

/**
 * Lists what a source holds. A range of history by itself has no tree; with `needsTree`, as for a certificate, it
 * brings that of its last commit.
 */
export async function openCandidate(
  source: Source,
  exclude: readonly string[],
  { needsTree = false }: { needsTree?: boolean } = {},
): Promise<Candidate> {
  const { paths = [], git, staged = false, history, texts = [] } = source;
  const trees = [paths.length > 0, git !== undefined, staged !== false].filter(Boolean).length;
  if (trees > 1) {
    const remedy = 'Give one of them; --history may be added to any. For one folder of a commit, use --git REV:FOLDER.';
    throw new Refusal('usage', 'paths, --git and --staged each name a tree of their own', remedy);
  }
  if (staged === 'changes' && needsTree)
    throw new Refusal('usage', 'the changed files alone cannot be certified', 'Scan the whole index.');
  const usesGit = git !== undefined || staged || history !== undefined;
  const candidate =
    paths.length > 0 || (!usesGit && texts.length === 0) ? await walk(paths, exclude) : emptyCandidate(exclude);
  if (usesGit) await (await import('./git/index.ts')).addFromGit(source, candidate, needsTree && trees === 0);
  for (const { path, place, bytes } of texts)
    candidate.entries.push({
      path,
      past: place,
      file: { bytes: Buffer.from(bytes).toString('latin1') },
      size: bytes.length,
    });
  return candidate;
}
