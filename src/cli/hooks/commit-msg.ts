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

/** The message above git's scissors line, and whether git keeps the comments in it. */
interface Cut {
  lines: string[];
  keepsComments: boolean;
}

/**
 * Git's own scissors line is followed by two lines of notes, and then by the status (`--cleanup=scissors`), a diff (`-v`)
 * or both. Git stores one that the author typed or pasted, and then its own comments close the file.
 */
function cutAtScissors(lines: string[], marks: readonly string[]): Cut {
  const isScissors = (line: string): boolean => marks.some((mark) => line.trimEnd() === mark + SCISSORS);
  const last = lines.findLastIndex(isScissors);
  const mark = lines[last]?.trimEnd().slice(0, -SCISSORS.length) ?? '';
  const isComment = (line = ''): boolean => line.startsWith(mark);
  const below = lines.slice(last + 1).filter((line) => line.trim() !== '');
  const text = below.find((line) => !isComment(line));
  const hasNotes = last >= 0 && isComment(below[0]) && isComment(below[1]);
  const endsInDiff = /^(?:diff --|Submodule )/.test(text ?? '') && !isComment(below.at(-1));
  if (!hasNotes || (text !== undefined && !endsInDiff)) return { lines, keepsComments: false };
  return { lines: lines.slice(0, lines.findIndex(isScissors)), keepsComments: text === undefined && below.length > 2 };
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
    const cut = cutAtScissors(lines, marks);
    const mayStrip = ['', 'default', 'strip'].includes(cleanup);
    lines = cut.keepsComments ? cut.lines : withoutComments(cut.lines, marks, mayStrip);
  }
  return { texts: [{ path: '(commit)', place: 'message', bytes: Buffer.from(lines.join('\n'), 'latin1') }] };
}
