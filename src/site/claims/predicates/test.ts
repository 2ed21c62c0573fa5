import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { Refusal } from '../../../refusal.ts';
import { count } from '../../../report/words.ts';
import { text } from '../../packs/schema.ts';
import { lastCommitOf } from '../../repository.ts';
import { escapeRegExp, listed, oneLine, quoted, withNearest } from '../../words.ts';
import { amountsBeyond, amountsOf, type Comparison, compare, compares, comparisonShape } from '../comparison.ts';
import { type Context, definePredicate, HOLDS, rewrite } from '../predicate.ts';
import { sourcePath } from '../source.ts';
import { fill } from '../template.ts';
import type { TestCase } from '../test-report.ts';

const spaced = (name: string): string => oneLine(name.replace(/ [>›] |::/g, ' '));

/** A test answers to its title, with any number of the groups before it, and any part of its file's path. */
function namesOf({ trail }: TestCase): string[] {
  const names = trail.map((_, index) => trail.slice(index).join(' '));
  const [file = '', ...rest] = trail;
  for (const { index } of file.matchAll(/\//g)) names.push([file.slice(index + 1), ...rest].join(' '));
  // pytest reports tests/test_a.py::TestC::test_m as the class tests.test_a.TestC and the name test_m.
  const parts = (trail.at(-2) ?? '').split('.');
  for (let end = 1; end <= parts.length; end++)
    for (let start = 0; start < end; start++)
      names.push([`${parts.slice(start, end).join('/')}.py`, ...parts.slice(end), trail.at(-1)].join(' '));
  return [...names, trail.slice(-2).join('.')].map(spaced);
}

/** A report that was written before the last commit says nothing about that commit. */
async function refuseOldReport(report: string, { source }: Context): Promise<void> {
  const commit = await lastCommitOf(source.root);
  if (!commit || statSync(join(source.root, report)).mtime >= commit.time) return;
  const message = `${report} is older than the commit being checked (${commit.id.slice(0, 8)})`;
  throw new Refusal('old-report', message, 'Run the tests again to write it.');
}

async function select(spec: { test: string; report: string } & Comparison, { source, captures }: Context) {
  const { readTestReport } = await import('../test-report.ts');
  const report = sourcePath(fill(spec.report, captures));
  const all = readTestReport(source.read(report), report);
  const name = fill(spec.test, captures);
  const parts = compares(spec) ? spaced(name).split('*') : [spaced(name)];
  const wanted = new RegExp(`^${parts.map(escapeRegExp).join('.*')}$`);
  const named = all.filter((test) => namesOf(test).some((other) => wanted.test(other)));
  return { report, name, all, named, passed: named.filter(({ status }) => status === 'passed') };
}

/** A named test ran and passed, or so many did. */
export const test = definePredicate({
  key: 'test',
  schema: z.strictObject({ test: text, report: text, ...comparisonShape }),

  amounts: amountsOf,

  async evaluate(spec, context) {
    const { report, name, all, named, passed } = await select(spec, context);
    await refuseOldReport(report, context);
    if (compares(spec)) {
      const outcome = compare(
        passed.length,
        spec,
        context.captures,
        `${count(passed.length, 'tests')} passed in ${report}`,
      );
      if (named.length > 0 || !outcome.holds) return outcome;
      throw new Refusal('no-match', `${quoted(name)} matches no test in ${report}`, 'Correct the name.');
    }
    const [only, other] = named;
    if (other) {
      const candidates = listed(named.map(({ trail }) => quoted(trail.filter(Boolean).join(' > '))));
      throw new Refusal(
        'ambiguous',
        `${quoted(name)} names several tests: ${candidates}`,
        'Put its group or file before the name.',
      );
    }
    if (!only)
      return { holds: false, shows: withNearest(`${report} has no test ${quoted(name)}`, name, all.flatMap(namesOf)) };
    if (only.status === 'passed') return HOLDS;
    return { holds: false, shows: `the test ${quoted(name)} ${only.status === 'failed' ? 'failed' : 'was skipped'}` };
  },

  async invent(spec, context) {
    const { jsonOfCases } = await import('../test-report.ts');
    const { report, name, all, passed } = await select(spec, context);
    const [model] = passed;
    const targets = compares(spec) ? amountsBeyond(spec, context.captures) : [0];
    return targets.flatMap((target) => {
      if (!model || target < 0 || target > passed.length + 100_000) return [];
      const skipped = new Set(passed.slice(target));
      const added = Array<TestCase>(Math.max(0, target - passed.length)).fill(model);
      const cases = all
        .map((test): TestCase => (skipped.has(test) ? { ...test, status: 'skipped' } : test))
        .concat(added);
      const what = compares(spec) ? `let ${count(target, 'tests')} pass` : `skip ${quoted(name)}`;
      return rewrite(`${what} in ${report}`, report, () => jsonOfCases(cases));
    });
  },
});
