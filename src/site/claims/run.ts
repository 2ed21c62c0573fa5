import * as z from 'zod/mini';
import { causeOf, Refusal } from '../../refusal.ts';
import { type Context, scalar, scalars } from './predicate.ts';

/** What programs need in order to start. Tokens and keys are not among it. */
const KEPT =
  /^(?:PATH|PATHEXT|HOME|USERPROFILE|SYSTEMROOT|COMSPEC|APPDATA|LOCALAPPDATA|TMPDIR|TEMP|TMP|LANG|LC_\w+|TZ|CI)$/i;

export const MOST_OUTPUT = 2 ** 20;

const isDeadline = (seconds: string): boolean => Number(seconds) > 0 && Number(seconds) <= 86_400;

/** The keys of a predicate that runs a program. */
export const runShape = {
  timeout: z.optional(scalar.check(z.refine(isDeadline, 'must be a number of seconds, up to a day'))),
  env: z.optional(scalars),
};

/** Runs a program in the source, with no shell and a scrubbed environment. It must end by itself, in time. */
export async function run(
  [program = '', ...args]: readonly string[],
  { source, env }: Context,
  {
    seconds,
    keep = [],
    stream = 'stdout',
  }: { seconds: number; keep?: readonly string[]; stream?: 'stdout' | 'stderr' },
): Promise<{ exitCode: number; output: string }> {
  const { execa } = await import('execa');
  const child = execa(program, args, {
    cwd: source.root,
    env: Object.fromEntries(Object.entries(env).filter(([name]) => KEPT.test(name) || keep.includes(name))),
    extendEnv: false,
    stdio: stream === 'stdout' ? ['ignore', 'pipe', 'ignore'] : ['ignore', 'ignore', 'pipe'],
    buffer: false,
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
    reject: false,
  });
  let output = '';
  child[stream]?.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(0, MOST_OUTPUT);
  });
  // A program that it started could hold the pipe open for ever.
  child.once('exit', () => setTimeout(() => child[stream]?.destroy(), 1000).unref());
  const result = await child;
  if (result.timedOut)
    throw new Refusal('timeout', `${program} did not end within ${seconds} s`, 'Speed it up, or raise timeout.');
  if (result.exitCode !== undefined) return { exitCode: result.exitCode, output };
  const what = result.signal ? `was ended by ${result.signal}` : `could not be started (${causeOf(result)})`;
  throw new Refusal('command-failed', `${program} ${what}`, 'Check that it is installed, and runs by hand.');
}
