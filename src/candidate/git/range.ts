import { Refusal } from '../../refusal.ts';
import { type GitObject, lookUp, readObjects } from './objects.ts';
import { git, linesOf } from './run.ts';

export interface Ref {
  /** One character for each byte. */
  name: string;
  id: string;
}

export interface Range {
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

const REF_SETS: Record<string, string> = {
  '--all': 'refs',
  '--branches': 'refs/heads',
  '--tags': 'refs/tags',
  '--remotes': 'refs/remotes',
};

/** The range as lines for rev-list, which before git 2.42 takes no options on its input. */
function revisionsOf(range: string, refs: readonly Ref[], head: string | undefined): string[] {
  let isNegated = false;
  return (range.match(/(?:\{[^{}\n]*\}|\S)+/g) ?? []).flatMap((word) => {
    if (word === '--not') {
      isNegated = !isNegated;
      return [];
    }
    let revisions = [word];
    if (word.startsWith('-')) {
      const [option = '', under] = word.split('=');
      if (!REF_SETS[option]) {
        const remedy = `Besides revisions, it takes --not, ${Object.keys(REF_SETS).join(', ')} and --remotes=NAME.`;
        throw new Refusal('bad-range', 'the range of --history has an option that is not known', remedy);
      }
      const prefix = Buffer.from(`${REF_SETS[option]}/${under ? `${under}/` : ''}`).toString('latin1');
      revisions = refs.filter(({ name }) => name.startsWith(prefix)).map(({ id }) => id);
      if (option === '--all' && head) revisions.push(head);
    }
    return isNegated ? revisions.map((revision) => `^${revision}`.replace('^^', '')) : revisions;
  });
}

export async function readRange(repository: string, range: string): Promise<Range> {
  const [listing, [head]] = await Promise.all([
    git(repository, ['for-each-ref', '--format=%(objectname) %(refname)']),
    lookUp(repository, ['HEAD']),
  ]);
  const allRefs = linesOf(listing).map((line) => {
    const [id = '', name = ''] = line.split(' ');
    return { id, name };
  });
  const revisions = revisionsOf(range, allRefs, head?.id);
  const list = async (args: string[], more: string[] = []): Promise<string[]> =>
    linesOf(
      await git(repository, ['rev-list', ...args, '--stdin'], { lines: [...revisions, ...more], refusal: BAD_RANGE }),
    );
  const OBJECTS = ['--reverse', '--topo-order', '--objects', '--no-object-names', '--filter=tree:0'];

  const [named, roots, decoded] = await Promise.all([
    list(OBJECTS),
    list(['--max-parents=0']),
    lookUp(
      repository,
      allRefs.map(({ id }) => `${id}^{}`),
    ),
  ]);
  const ids = new Set(named);
  const refs = allRefs.filter(({ id }, index) => ids.has(id) || ids.has(decoded[index]?.id ?? ''));
  const tags = refs.map(({ id }) => id).filter((id) => !ids.has(id));
  return {
    objects: await readObjects(repository, tags.length > 0 ? await list(OBJECTS, tags) : named),
    refs,
    notes: allRefs.filter(({ name }) => name.startsWith('refs/notes/')),
    roots: new Set(roots),
  };
}
