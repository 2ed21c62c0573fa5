import type { Source } from '../../candidate/candidate.ts';
import { lookUp } from '../../candidate/git/objects.ts';
import { readRange } from '../../candidate/git/range.ts';
import { Refusal } from '../../refusal.ts';

interface Push {
  /** The revisions that are sent. */
  tips: string[];
  /** The revisions that the remote has. */
  known: string[];
  /** The names that refs get there. */
  refs: string[];
}

const UPDATE = /^.+ ([\da-f]{40,64}) (\S+) ([\da-f]{40,64})\r?$/;

const isNone = (id: string): boolean => /^0+$/.test(id);

/** A push to a bare URL has no tracking refs, and other remotes' refs say nothing of this one. */
const trackingRefsOf = (remote: string): string[] => (/^[^\s={}]+$/.test(remote) ? [`--remotes=${remote}`] : []);

/** Reads git's line for each ref: its local name and id, then its remote name and id. */
async function pushOfLines(lines: readonly string[], remote: string): Promise<Push> {
  const all = lines.map((line) => {
    const [, tip, ref, old] = UPDATE.exec(line) ?? [];
    if (tip && ref && old) return { tip, ref, old };
    throw new Refusal('usage', 'the input is not what git gives a pre-push hook', 'Pass it on unchanged.');
  });
  const updates = all.filter(({ tip }) => !isNone(tip));
  const created = updates.filter(({ ref, old }) => isNone(old) && ref.startsWith('refs/heads/'));
  const [olds, tracked] = await Promise.all([
    lookUp(
      '.',
      all.map(({ old }) => old),
    ),
    lookUp(
      '.',
      created.map(({ ref }) => `refs/remotes/${remote}/${ref.slice('refs/heads/'.length)}`),
    ),
  ]);
  // A branch that we track and the remote lacks: the remote may have been pointed at a new, public home.
  const isStale = tracked.some(Boolean);
  return {
    tips: updates.map(({ tip }) => tip),
    known: [...olds.flatMap((old) => old?.id ?? []), ...(isStale ? [] : trackingRefsOf(remote))],
    refs: updates.map(({ ref }) => ref),
  };
}

/** pre-commit keeps git's lines to itself and tells of one ref, however many are pushed. So every ref may be among them. */
function anyPush(remote: string, env: NodeJS.ProcessEnv): Push {
  return {
    tips: ['--branches', '--tags', env.PRE_COMMIT_TO_REF ?? env.PRE_COMMIT_LOCAL_BRANCH ?? 'HEAD'],
    known: trackingRefsOf(remote),
    refs: env.PRE_COMMIT_REMOTE_BRANCH ? [env.PRE_COMMIT_REMOTE_BRANCH] : [],
  };
}

/** What a push would publish, or nothing if it sends no object and no name, as when it deletes a branch. */
export async function pushSource(
  input: string,
  named: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<Source | undefined> {
  const remote = named ?? env.PRE_COMMIT_REMOTE_NAME ?? '';
  const lines = input.split('\n').filter(Boolean);
  const { tips, known, refs } = lines.length > 0 ? await pushOfLines(lines, remote) : anyPush(remote, env);
  const range = [...tips, '--not', ...known].join(' ');
  const history = tips.length > 0 && (await readRange('.', range)).objects.length > 0 ? range : undefined;
  const texts = refs.map((ref, index) => ({
    path: '(refs)',
    place: `the name of pushed ref ${index + 1}`,
    bytes: Buffer.from(ref),
  }));
  return history || texts.length > 0 ? { history, texts } : undefined;
}
