import * as z from 'zod/mini';
import { Refusal } from '../../../refusal.ts';
import { text } from '../../packs/schema.ts';
import { quoted } from '../../words.ts';
import { amountsBeyond, amountsOf, compare, compares, comparisonShape } from '../comparison.ts';
import { isData, readData, setValue, valueAt } from '../data.ts';
import { parseNumber } from '../numbers.ts';
import { definePredicate, HOLDS, rewrite, scalars } from '../predicate.ts';
import { sourcePath } from '../source.ts';
import { correctionsFrom, fill, textPattern } from '../template.ts';

const PLANTED = 'planted';

const textOf = (value: unknown): string => (value instanceof Date ? value.toISOString() : String(value));

/** The entries of a list, or the keys of a table. */
const entriesOf = (value: object): string[] => (Array.isArray(value) ? value.map(textOf) : Object.keys(value));

/** A value in a JSON, YAML or TOML file. A list or table compares by the number of its entries. */
export const value = definePredicate({
  key: 'value',
  schema: z
    .strictObject({ value: text, path: text, ...comparisonShape, contains: z.optional(scalars) })
    .check(
      z.refine(
        (spec) => compares(spec) || spec.contains !== undefined,
        'needs equals, contains, atLeast, atMost or about',
      ),
    ),

  amounts: (spec) => amountsOf({ ...spec, equals: undefined }),

  evaluate(spec, { source, captures }) {
    const [file, path] = [fill(spec.value, captures), fill(spec.path, captures)];
    const found = valueAt(readData(source, file), path);
    if (found === undefined) return { holds: false, shows: `${file} has no ${path}` };
    const where = `${path} in ${file}`;
    const written = isData(found) ? '' : textOf(found);

    for (const words of spec.contains ?? []) {
      const wanted = fill(words, captures);
      if (isData(found) ? !entriesOf(found).includes(wanted) : written.search(textPattern(words, captures)) < 0)
        return { holds: false, shows: `${where} does not contain ${quoted(wanted)}` };
    }
    if (isData(found)) {
      const { length } = entriesOf(found);
      return compare(length, spec, captures, `the number of entries of ${where} is ${length}`);
    }
    if (typeof found === 'number' && parseNumber(fill(spec.equals ?? '0', captures)) !== undefined)
      return compare(found, spec, captures, `${where} is ${found}`);

    const { equals, ...bounds } = spec;
    if (equals !== undefined && written !== fill(equals, captures) && written !== fill(equals, captures, String)) {
      const shows = `${where} is ${quoted(written)}, not ${quoted(fill(equals, captures))}`;
      return { holds: false, shows, corrections: correctionsFrom(written, equals, captures, 'whole') };
    }
    if (!compares(bounds)) return HOLDS;
    const amount = parseNumber(written);
    if (amount !== undefined) return compare(amount, bounds, captures, `${where} is ${written}`);
    throw new Refusal(
      'not-a-number',
      `${where} is ${quoted(written)}, which is not a number`,
      'Compare it with equals.',
    );
  },

  invent({ equals, ...spec }, { captures }) {
    const [file, path] = [sourcePath(fill(spec.value, captures)), fill(spec.path, captures)];
    const others = [...(equals === undefined && !spec.contains ? [] : [PLANTED]), ...amountsBeyond(spec, captures)];
    return others.map((other) => rewrite(`set ${path} in ${file} to ${other}`, file, setValue(file, path, other)));
  },
});
