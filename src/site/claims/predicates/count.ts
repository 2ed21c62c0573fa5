import picomatch from 'picomatch';
import * as z from 'zod/mini';
import { count as counted } from '../../../report/words.ts';
import { pattern } from '../../packs/schema.ts';
import type { Edit } from '../../prove/scratch.ts';
import { amountsBeyond, amountsOf, compare, compares, comparisonShape } from '../comparison.ts';
import { type CaseOption, type Context, definePredicate, filledPattern, flag, scalars } from '../predicate.ts';
import type { Match } from '../source.ts';
import { fill } from '../template.ts';

const MOST_PLANTED = 10_000;

function measure(spec: { count: string[]; pattern?: string } & CaseOption, { source, captures }: Context) {
  const globs = spec.count.map((glob) => fill(glob, captures));
  const files = source.glob(globs, { dot: spec.pattern !== undefined });
  const matches =
    spec.pattern === undefined ? undefined : source.search(files, filledPattern(spec.pattern, captures, spec));
  return { globs, label: globs.join(', '), files, matches, amount: (matches ?? files).length };
}

function editsOfFiles(globs: string[], files: string[], change: number): Edit[] {
  if (change < 0) return files.slice(change).map((path) => ({ path, remove: true }));
  // New names are those of a file that matches, lengthened at the last place where the glob allows it.
  const [model = ''] = files;
  const nameOf = (at: number, index: number): string => `${model.slice(0, at)}planted${index}${model.slice(at)}`;
  const matches = picomatch(globs.filter((glob) => !glob.startsWith('!')));
  const at = Array.from(model, (_, index) => index + 1).findLast((place) => matches(nameOf(place, 0)));
  return at === undefined
    ? []
    : Array.from({ length: change }, (_, index) => ({ path: nameOf(at, index), create: '' }));
}

function editsOfMatches(matches: Match[], change: number): Edit[] {
  // From the last match backwards, so that the offsets of the others stay true.
  return matches
    .slice(Math.min(change, -1))
    .reverse()
    .map(({ path, start, words }) => ({
      path,
      change: (text) => {
        const end = start + words.length;
        return change < 0 ? text.slice(0, start) + text.slice(end) : text + `\n${words}\n`.repeat(change);
      },
    }));
}

/** How many files match a glob, or how often a pattern matches in them. */
export const count = definePredicate({
  key: 'count',
  schema: z
    .strictObject({ count: scalars, pattern: z.optional(pattern), ignoreCase: flag, ...comparisonShape })
    .check(z.refine(compares, 'needs equals, atLeast, atMost or about')),

  amounts: amountsOf,

  evaluate(spec, context) {
    const { label, matches, amount } = measure(spec, context);
    const shows = matches
      ? `/${spec.pattern}/ matches ${counted(amount, 'times')} in ${label}`
      : `${label} matches ${counted(amount, 'files')}`;
    return compare(amount, spec, context.captures, shows);
  },

  invent(spec, context) {
    const { globs, label, files, matches, amount } = measure(spec, context);
    return amountsBeyond(spec, context.captures).flatMap((target) => {
      if (target < 0 || target - amount > MOST_PLANTED) return [];
      const edits = matches ? editsOfMatches(matches, target - amount) : editsOfFiles(globs, files, target - amount);
      if (edits.length === 0) return [];
      const gap = !matches && target < amount ? 'no-match' : undefined;
      return { description: `take the count in ${label} from ${amount} to ${target}`, edits, gap };
    });
  },
});
