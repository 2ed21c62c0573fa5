import { Refusal } from '../../refusal.ts';
import { type GitObject, lookUp, readObjects } from './objects.ts';
import { type Ref, revisionsOf } from './revisions.ts';
import { git, linesOf } from './run.ts';

export interface Range {
  /** As it was given. */
  text: string;
  /** Its commits, oldest first, its annotated tags, and any tree or blob that a tag names. */
  objects: (GitObject & { content: Buffer })[];
  /** The refs that point into it. */
  refs: Ref[];
  notes: Ref[];
  /** The commits at which git finds no parent. */
  roots: Set<string>;
}

const BAD_RANGE = new Refusal(
  'bad-range',
  'the range of --history names something that this clone does not have',
  'Give a range such as origin/main..HEAD, and fetch both its ends (in GitHub Actions, fetch-depth: 0).',
);

export async function readRange(repository: string, range: string): Promise<Range> {
  const [listing, [head]] = await Promise.all([
    git(repository, ['for-each-ref', '--format=%(objectname) %(refname)']),
    lookUp(repository, ['HEAD']),
  ]);
  const allRefs = linesOf(listing).map((line) => {
    const [id = '', name = ''] = line.split(' ');
    return { id, name };
  });
  const revisions = await revisionsOf(range, allRefs, head?.id);
  const list = async (args: string[], more: string[] = []): Promise<string[]> =>
    linesOf(
      await git(repository, ['rev-list', ...args, '--stdin'], { lines: [...revisions, ...more], refusal: BAD_RANGE }),
    );
  const OBJECTS = ['--reverse', '--topo-order', '--objects', '--no-object-names', '--filter=tree:0'];

  const [named, roots, peeled] = await Promise.all([
    list(OBJECTS),
    list(['--max-parents=0']),
    lookUp(
      repository,
      allRefs.map(({ id }) => `${id}^{}`),
    ),
  ]);
  const ids = new Set(named);
  const refs = allRefs.filter(({ id }, index) => ids.has(id) || ids.has(peeled[index]?.id ?? ''));
  const tags = refs.map(({ id }) => id).filter((id) => !ids.has(id));
  return {
    text: range,
    objects: await readObjects(repository, tags.length > 0 ? await list(OBJECTS, tags) : named),
    refs,
    notes: allRefs.filter(({ name }) => name.startsWith('refs/notes/')),
    roots: new Set(roots),
  };
}
