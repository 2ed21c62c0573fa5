import type { Source } from '../../candidate/candidate.ts';
import { lookUp } from '../../candidate/git/objects.ts';
import { readRange } from '../../candidate/git/range.ts';
import { Refusal } from '../../refusal.ts';
import { contradictsTracking, readGitFile, revisionsOnRemote } from './remote.ts';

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

/** Reads git's line for each ref: its local name and id, then its remote name and id. */
async function pushOfLines(lines: readonly string[], remote: string, tracking: string[]): Promise<Push> {
  const all = lines.map((line) => {
    const [, tip, ref, old] = UPDATE.exec(line) ?? [];
    if (tip && ref && old) return { tip, ref, old };
    throw new Refusal('usage', 'the input is not what git gives a pre-push hook', 'Pass it on unchanged.');
  });
  const updates = all.filter(({ tip }) => !isNone(tip));
  const [olds, isStale] = await Promise.all([
    lookUp(
      '.',
      all.map(({ old }) => old),
    ),
    contradictsTracking(remote, updates),
  ]);
  return {
    tips: updates.map(({ tip }) => tip),
    known: [...olds.flatMap((old) => old?.id ?? []), ...(isStale ? [] : tracking)],
    refs: updates.map(({ ref }) => ref),
  };
}

/** Without git's lines, any ref may be among those pushed. pre-commit consumes the lines, and names one ref. */
function anyPush(tracking: string[], env: NodeJS.ProcessEnv): Push {
  return {
    tips: ['--branches', '--tags', env.PRE_COMMIT_TO_REF ?? env.PRE_COMMIT_LOCAL_BRANCH ?? 'HEAD'],
    known: tracking,
    refs: env.PRE_COMMIT_REMOTE_BRANCH ? [env.PRE_COMMIT_REMOTE_BRANCH] : [],
  };
}

/**
 * git gives no line when a push has nothing to send. But an earlier command of the hook, such as `git lfs pre-push`,
 * or a hook manager may have taken the lines. So no line means no push only where this is the hook's first command.
 */
async function isFirstInHook(): Promise<boolean> {
  const script = await readGitFile('hooks/pre-push');
  const first = script.split('\n').find((line) => !/^\s*(?:#|set [-+]|$)/.test(line));
  return /^[^;&|<]* hook pre-push\b[^<]*$/.test(first ?? '');
}

interface HookCall {
  /** The lines on its standard input. */
  input: string;
  remote?: string;
  url?: string;
}

async function pushOf(call: HookCall, env: NodeJS.ProcessEnv): Promise<Push> {
  const { remote = env.PRE_COMMIT_REMOTE_NAME ?? '', url = env.PRE_COMMIT_REMOTE_URL } = call;
  const lines = call.input.split('\n').filter(Boolean);
  const tracking = await revisionsOnRemote(remote, url);
  const isComplete = lines.length > 0 || (call.remote !== undefined && (await isFirstInHook()));
  return isComplete ? pushOfLines(lines, remote, tracking) : anyPush(tracking, env);
}

/** What a push would publish, or nothing if it sends no object and no name, as when it deletes a branch. */
export async function pushSource(call: HookCall, env: NodeJS.ProcessEnv): Promise<Source | undefined> {
  const { tips, known, refs } = await pushOf(call, env);
  const range = [...tips, '--not', ...known].join(' ');
  const history = tips.length > 0 && (await readRange('.', range)).objects.length > 0 ? range : undefined;
  const texts = refs.map((ref, index) => ({
    path: '(refs)',
    place: `the name of pushed ref ${index + 1}`,
    bytes: Buffer.from(ref),
  }));
  return history || texts.length > 0 ? { history, texts } : undefined;
}
