import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Source } from '../../candidate/candidate.ts';
import { git, linesOf } from '../../candidate/git/run.ts';
import { causeOf, Refusal } from '../../refusal.ts';

const SCISSORS = ' ------------------------ >8 ------------------------';

/** What git chooses from when core.commentChar is `auto`. */
const AUTO_MARKS = [...'#;@!$%^&|:'];

function readMessage(file: string): string {
  try {
    return readFileSync(file, 'latin1');
  } catch (error) {
    const message = `the commit message could not be read (${causeOf(error)})`;
    throw new Refusal('unreadable', message, 'Pass the file that git names.');
  }
}

async function setting(name: string): Promise<string> {
  return linesOf(await git('.', ['config', '--default', '', '--get', name]))[0] ?? '';
}

/** What may start a comment. Which setting counts depends on git's version, so the message itself has to tell. */
async function commentMarks(): Promise<string[]> {
  const given = (await Promise.all([setting('core.commentString'), setting('core.commentChar')])).filter(Boolean);
  return given.includes('auto') ? AUTO_MARKS : [...given, '#'];
}

/** Cuts at git's own scissors line, which its notes and then a diff follow. One that the author typed may be stored. */
function withoutDiff(lines: string[], marks: readonly string[]): string[] {
  const cut = lines.findIndex((line) => marks.some((mark) => line.trimEnd() === mark + SCISSORS));
  if (cut < 0) return lines;
  const mark = lines[cut]?.trimEnd().slice(0, -SCISSORS.length) ?? '';
  const below = lines.slice(cut + 1);
  const next = below.find((line) => line.trim() !== '' && !line.startsWith(mark));
  const hasNotes = below.length > 2 && below.slice(0, 2).every((line) => line.startsWith(`${mark} `));
  return hasNotes && (next === undefined || /^(?:diff --|Submodule )/.test(next)) ? lines.slice(0, cut) : lines;
}

/**
 * A hook is not told of `git commit --cleanup`, but git's hint in the editor says whether comments "will be ignored"
 * or "will be kept". A translated hint does not say which, so then only git's own closing comments are dropped.
 */
function withoutComments(lines: string[], marks: readonly string[], mayStrip: boolean): string[] {
  for (const mark of marks) {
    const comments = lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(mark.length));
    const hints = comments.join('');
    if (hints.includes(`'${mark}' will be kept`)) return lines;
    if (hints.includes(`'${mark}' will be ignored`)) return lines.map((line) => (line.startsWith(mark) ? '' : line));
    const start = lines.findLastIndex((line) => line.trim() !== '' && !line.startsWith(mark)) + 1;
    const quotesMark = (line: string): boolean =>
      line
        .split(mark)
        .slice(2)
        .some((after) => /^ ?['"\x80-\xff]/.test(after));
    const hint = lines.findIndex((line, index) => index >= start && quotesMark(line));
    if (mayStrip && hint >= 0) return lines.slice(0, hint);
  }
  return lines;
}

/**
 * The message as git will store it. After an editor, git drops the comments and the diff of `commit -v`, which show the
 * very name that a commit removes. Without one it keeps them, and tells hooks so by setting GIT_EDITOR to `:`.
 * `git merge` hints that comments will be ignored whatever its `--cleanup`, so its message is always read whole.
 */
export async function messageSource(file: string, env: NodeJS.ProcessEnv): Promise<Source> {
  let lines = readMessage(file).split('\n');
  if (env.GIT_EDITOR !== ':' && basename(file) !== 'MERGE_MSG') {
    const [marks, cleanup] = await Promise.all([commentMarks(), setting('commit.cleanup')]);
    lines = withoutComments(withoutDiff(lines, marks), marks, ['', 'default', 'strip'].includes(cleanup));
  }
  return { texts: [{ path: '(commit)', place: 'message', bytes: Buffer.from(lines.join('\n'), 'latin1') }] };
}
