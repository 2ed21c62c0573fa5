import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { locateProgram } from '../../io/programs.ts';
import { causeOf, Refusal } from '../../refusal.ts';

/** Replace refs would show other objects than a push sends; the rest keeps git from running hooks or fetching. */
const SETTINGS = ['core.useReplaceRefs=false', 'core.fsmonitor=false', 'protocol.allow=never'];

export type GitProcess = ChildProcessByStdio<Writable, Readable, null>;

/**
 * Starts one of git's plumbing commands. Arguments can be read by other users and git's messages quote paths and refs,
 * so whatever a user typed goes to its standard input, and its messages are discarded.
 */
export function startGit(repository: string, args: readonly string[]): GitProcess {
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^LEAK_SWEEP_/i.test(name))),
    GIT_NO_REPLACE_OBJECTS: '1',
    // Git for Windows knows this name too.
    GIT_GRAFT_FILE: '/dev/null',
    GIT_NO_LAZY_FETCH: '1',
    GIT_OPTIONAL_LOCKS: '0',
  };
  const git = locateProgram('git');
  if (!git) throw new Refusal('git-missing', 'git is not on PATH', 'Install git.');
  const child = spawn(git, [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: repository,
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
  });
  // A git that stops reading has failed, which its exit code or its cut-off output shows.
  child.stdin.on('error', () => {});
  return child;
}

const UNREADABLE = new Refusal(
  'git-failed',
  'git could not read the repository',
  'Run it in a complete clone that you own; "git fsck" shows what is wrong.',
);

/** All that a command prints, given these lines of input. */
export function git(
  repository: string,
  args: readonly string[],
  { lines = [], refusal = UNREADABLE }: { lines?: readonly string[]; refusal?: Refusal } = {},
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = startGit(repository, args);
    const chunks: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.on('error', (error) =>
      reject(new Refusal('git-missing', `git could not be started (${causeOf(error)})`, 'Install git.')),
    );
    child.on('close', (code) => (code === 0 ? resolve(Buffer.concat(chunks)) : reject(refusal)));
    child.stdin.end(lines.map((line) => `${line}\n`).join(''));
  });
}

export function linesOf(output: Buffer): string[] {
  return output.toString('latin1').split('\n').slice(0, -1);
}
