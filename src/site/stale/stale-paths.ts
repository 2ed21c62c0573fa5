import { posix } from 'node:path';
import type { Evidence, PageMentions, Suspect } from './evidence.ts';
import type { Commit } from './history.ts';
import type { Mention } from './mentions.ts';
import { FOR_CONTRIBUTORS } from './page-kinds.ts';
import { isCodeFile, isSource } from './source-files.ts';

/** Names that any tutorial gives its files. */
const USUAL_FILE =
  /^(?:index|main|app|lib|mod|setup|conf|config|settings|utils?|tests?|server|cli|foo|bar|example|build|__\w+__|conftest|\.?\w+rc|.*\.config|[a-z])\.\w+$/;

interface Deletion {
  commit: Commit;
  path: string;
}

/** The newest commit that deleted each path or anything under it, and each file of the source's code by its bare name. */
function deletionsIn(commits: readonly Commit[]): Record<'byPath' | 'byName', Map<string, Deletion>> {
  const [byPath, byName] = [new Map<string, Deletion>(), new Map<string, Deletion>()];
  for (const commit of commits) {
    for (const { path: file } of commit.files.filter(({ status }) => status === 'D')) {
      const name = posix.basename(file);
      if (!byName.has(name) && isCodeFile(file) && isSource(file)) byName.set(name, { commit, path: file });
      for (let path = file; path !== '.' && !byPath.has(path); path = posix.dirname(path))
        byPath.set(path, { commit, path });
    }
  }
  return { byPath, byName };
}

/** Whether the page may mean a file of this project, and not one of the reader's or a line of some output. */
function mayBeOurs({ name, isInBlock, context }: Mention, page: PageMentions): boolean {
  if (!name.includes('/') && !isCodeFile(name)) return false;
  if (FOR_CONTRIBUTORS.test(page.source)) return true;
  const isOutput = isInBlock && context.trim() === name;
  const isReadersFile = /\b(?:create|for example|e\.g\.|your own)/i.test(context);
  return (
    !isOutput &&
    !isReadersFile &&
    !USUAL_FILE.test(posix.basename(name)) &&
    !name.startsWith('.') &&
    !/^[^/]+\/$/.test(name)
  );
}

/** The mentions of files and folders that a commit deleted. */
export async function stalePaths(pages: readonly PageMentions[], evidence: Evidence): Promise<Suspect[]> {
  const { history, current, files } = evidence;
  const { byPath, byName } = deletionsIn(history.commits);
  // A page may give a path from any folder on, so it is present wherever it stands inside a file's path.
  const listing = files.map((file) => `/${file}/`).join('\n');
  const isPresent = (path: string): boolean => listing.includes(`/${path}/`);

  const suspects: Suspect[] = [];
  for (const page of pages) {
    for (const mention of page.mentions.filter((other) => other.kind === 'path' && mayBeOurs(other, page))) {
      const path = mention.name.replace(/\/$/, '');
      const deletion = byPath.get(posix.join(posix.dirname(page.source), path)) ?? byPath.get(path) ?? byName.get(path);
      if (!deletion || isPresent(path) || current.hasText(path) || (await evidence.isGenerated(deletion.path)))
        continue;
      const successor = async (): Promise<string | undefined> => {
        const moved = await history.movedTo(deletion.commit, deletion.path);
        return moved !== undefined && isPresent(moved) ? moved : undefined;
      };
      suspects.push({ page, mention, ...deletion, successor });
    }
  }
  return suspects;
}
