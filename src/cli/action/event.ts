import { readFileSync } from 'node:fs';

/** What the Action needs to know of the event that started the job. */
export interface Event {
  /** True only where the event says so. */
  isPrivate: boolean;
  /** A run to which GitHub may have given no secrets. */
  isPullRequest: boolean;
  /** Set whenever a change is being proposed: the commit that it is to be merged into. */
  base?: string;
}

export function readEvent({ GITHUB_EVENT_PATH: file, GITHUB_EVENT_NAME: name }: NodeJS.ProcessEnv): Event {
  const {
    repository,
    pull_request: pull,
    merge_group: queue,
  } = file ? JSON.parse(readFileSync(file, 'utf8')) : ({} as never);
  const isPullRequest = name === 'pull_request';
  return {
    isPrivate: repository?.private === true,
    isPullRequest,
    base: isPullRequest || pull || queue ? String(pull?.base?.sha ?? queue?.base_sha) : undefined,
  };
}
