import { readFileSync } from 'node:fs';

/** The commits that an event brings. */
export interface Change {
  tip: string;
  /** The commit that they were added to. A new branch or tag has none. */
  before?: string;
  /** For a push to another ref: the default branch, whose commits were checked when they were pushed to it. */
  defaultBranch?: string;
}

/** What the Action needs to know of the event that started the job. */
export interface Event {
  /** True only where the event says so. */
  isPrivate: boolean;
  /** A pull request from another repository, whose run gets no secrets. */
  isFork: boolean;
  /** Its runs get Dependabot's secrets in place of those of Actions. */
  isDependabot: boolean;
  /** Set whenever a change is being proposed: the commit that it is to be merged into. */
  base?: string;
  change?: Change;
}

interface Side {
  sha?: string;
  /** Null once a fork has been deleted. */
  repo?: { id?: number; full_name?: string } | null;
}

/** The fields that are used of GitHub's webhook payloads. */
interface Payload {
  repository?: { id?: number; full_name?: string; private?: boolean; default_branch?: string };
  pull_request?: { base?: Side; head?: Side };
  merge_group?: { base_sha?: string; head_sha?: string };
  ref?: string;
  before?: string;
  after?: string;
}

/** A push that creates or deletes a ref has zeros for the other end. */
const commitOf = (id: string | undefined): string | undefined => (/^0+$/.test(id ?? '0') ? undefined : id);

function changeOf(name: string | undefined, payload: Payload): Change | undefined {
  const { pull_request: pull, merge_group: queue, repository, ref, before, after } = payload;
  if (pull?.head?.sha) return { tip: pull.head.sha, before: pull.base?.sha };
  if (queue?.head_sha) return { tip: queue.head_sha, before: queue.base_sha };
  const tip = name === 'push' ? commitOf(after) : undefined;
  const main = repository?.default_branch;
  return tip
    ? { tip, before: commitOf(before), defaultBranch: ref === `refs/heads/${main}` ? undefined : main }
    : undefined;
}

/** `fork: true` would not do: it is also set on a branch of a repository that is itself a fork. */
function isFromFork({ pull_request: pull, repository }: Payload): boolean {
  const [head, base] = [pull?.head?.repo, pull?.base?.repo ?? repository];
  if (!head) return head === null;
  return (['id', 'full_name'] as const).some((key) => head[key] && base?.[key] && head[key] !== base[key]);
}

export function readEvent(env: NodeJS.ProcessEnv): Event {
  const { GITHUB_EVENT_PATH: file, GITHUB_EVENT_NAME: name, GITHUB_ACTOR: actor } = env;
  const payload: Payload = file ? JSON.parse(readFileSync(file, 'utf8')) : {};
  const { repository, pull_request: pull, merge_group: queue } = payload;
  return {
    isPrivate: repository?.private === true,
    isFork: name === 'pull_request' && isFromFork(payload),
    isDependabot: actor === 'dependabot[bot]',
    base: name === 'pull_request' || pull || queue ? String(pull?.base?.sha ?? queue?.base_sha) : undefined,
    change: changeOf(name, payload),
  };
}
