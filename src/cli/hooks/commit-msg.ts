import { readFileSync } from 'node:fs';
import type { Source } from '../../candidate/candidate.ts';
import { git, linesOf } from '../../candidate/git/run.ts';
import { causeOf, Refusal } from '../../refusal.ts';

const SCISSORS = ' ------------------------ >8 ------------------------';

function readMessage(file: string): string {
  try {
    return readFileSync(file, 'latin1');
  } catch (error) {
    throw new Refusal(
      'unreadable',
      `the commit message could not be read (${causeOf(error)})`,
      'Pass the file that git names.',
    );
  }
}

async function setting(name: string, fallback: string): Promise<string> {
  return linesOf(await git('.', ['config', '--default', fallback, '--get', name]))[0] ?? fallback;
}

/**
 * The message as git will store it. After an editor, git drops the comments and the diff of `commit -v`, which show the
 * very name that a commit removes. With `-m` it keeps lines that look like comments, and tells hooks so by GIT_EDITOR.
 */
export async function messageSource(file: string, env: NodeJS.ProcessEnv): Promise<Source> {
  let lines = readMessage(file).split('\n');
  if (env.GIT_EDITOR !== ':') {
    const [cleanup, chosen] = await Promise.all([
      setting('commit.cleanup', 'default'),
      setting('core.commentString', '').then((text) => text || setting('core.commentChar', '#')),
    ]);
    const comment = chosen === 'auto' ? '#' : chosen;
    const cut = lines.findIndex((line) => line.trimEnd() === comment + SCISSORS);
    if (cut >= 0) lines = lines.slice(0, cut);
    if (cleanup === 'default' || cleanup === 'strip')
      lines = lines.map((line) => (line.startsWith(comment) ? '' : line));
  }
  return { texts: [{ path: '(commit)', place: 'message', bytes: Buffer.from(lines.join('\n'), 'latin1') }] };
}
