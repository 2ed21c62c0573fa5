import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod/mini';
import { Refusal } from '../../../refusal.ts';
import { text } from '../../packs/schema.ts';
import { quoted } from '../../words.ts';
import { type Context, definePredicate, HOLDS, rewrite, scalar } from '../predicate.ts';
import { MOST_OUTPUT, run, runShape } from '../run.ts';
import { sourcePath } from '../source.ts';
import { fill } from '../template.ts';

const RANGE = /^([1-9]\d*)(?:-([1-9]\d*)?)?$/;
/** A block may open with the command that was typed. */
const PROMPT = /^[$>%❯] \S/;

const schema = z.strictObject({
  output: z.union([z.array(scalar).check(z.minLength(1)), text], 'must be a file, or a command as a list of words'),
  lines: z.optional(scalar.check(z.regex(RANGE, 'must be a line or a range, as in 3-10'))),
  stream: z.optional(z.enum(['stdout', 'stderr'])),
  exit: z.optional(scalar.check(z.regex(/^\d+$/, 'must be an exit code'))),
  ...runShape,
});

type Spec = z.output<typeof schema>;

/** Lines without the white space at their ends, the indentation that they share, or blank lines around them. */
function tidy(lines: string[]): string[] {
  const kept = lines
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/^\n+|\n+$/g, '')
    .split('\n');
  const indent = kept.reduce((least, line) => (line === '' ? least : Math.min(least, line.search(/\S/))), Infinity);
  return kept.map((line) => line.slice(indent));
}

function rangeOf({ lines = '1-' }: Spec): { from: number; to: number | undefined } {
  const [, from, to] = RANGE.exec(lines) ?? [];
  return { from: Number(from), to: lines.endsWith('-') ? undefined : Number(to ?? from) };
}

async function produce({ output, timeout = '60', env, stream, exit = '0' }: Spec, context: Context) {
  if (typeof output === 'string') {
    const label = sourcePath(fill(output, context.captures));
    return { label, content: context.source.read(label) };
  }
  const words = output.map((word) => fill(word, context.captures));
  const label = `the output of ${quoted(words.join(' '))}`;
  const result = await run(words, context, { seconds: Number(timeout), keep: env, stream });
  if (result.exitCode !== Number(exit))
    throw new Refusal(
      'command-failed',
      `${quoted(words.join(' '))} exits with ${result.exitCode}`,
      'Mend it, or give that code as exit.',
    );
  if (result.output.length >= MOST_OUTPUT)
    throw new Refusal('too-large', `${label} is over 1 MB`, 'Make it print less.');
  return { label, content: stripVTControlCharacters(result.output) };
}

/** The code block after the sentence is what a command prints, or what a file holds. */
export const output = definePredicate({
  key: 'output',
  schema,

  async evaluate(spec, context) {
    const { block } = context;
    if (!block) return { holds: false, shows: 'no code block follows it in its section' };
    const { label, content } = await produce(spec, context);
    const all = content.split(/\r?\n/);
    const { from, to } = rangeOf(spec);
    if ((to ?? from) > all.length)
      throw new Refusal('no-match', `${label} has no line ${to ?? from}`, 'Correct lines.');
    const wanted = tidy(all.slice(from - 1, to));
    if (wanted.join('') === '')
      throw new Refusal(
        'no-match',
        `${label} is empty`,
        'If the program prints to standard error, set stream: stderr.',
      );

    const written = block.text.split('\n');
    const prompt = PROMPT.test(written[0] ?? '') && !PROMPT.test(wanted[0] ?? '') ? written.splice(0, 1) : [];
    const shown = tidy(written);
    const at = [...wanted, undefined].findIndex((line, index) => line !== shown[index]);
    if (at < 0) return HOLDS;
    // What a program prints is not quoted, since reports are often public.
    const place = shown[at] === undefined ? 'ends too early for' : `differs at ${quoted(shown[at])} from`;
    return {
      holds: false,
      shows: `the block on line ${block.line} ${place} ${label}`,
      blockText: [...prompt, ...wanted].join('\n'),
    };
  },

  invent(spec, { captures }) {
    if (typeof spec.output !== 'string') return [];
    const path = sourcePath(fill(spec.output, captures));
    const { from } = rangeOf(spec);
    const change = (content: string): string =>
      content
        .split('\n')
        .toSpliced(from - 1, 0, 'planted')
        .join('\n');
    return [rewrite(`add a line to ${path}`, path, change)];
  },
});
