import { readdirSync, readFileSync } from 'node:fs';
import { parseAst } from 'rolldown/parseAst';
import * as z from 'zod/mini';
import { parseYaml } from '../../src/io/yaml.ts';
import { Refusal } from '../../src/refusal.ts';
import type { TestCase } from '../../src/site/claims/test-report.ts';
import { type Rewrite, replaceOnce } from '../../src/site/prove/scratch.ts';

/** Shortcuts that would give a false clean or print a name, one file for each area. docs/testing.md explains the fields. */
const FAULTS_FOLDER = 'controls/faults';

const text = z.string().check(z.minLength(1));
const faultSchema = z.strictObject({
  name: text,
  file: text,
  replace: text,
  with: z.string(),
  /** Its file, its groups and its title, joined by " > ". */
  test: text,
  /** The test reaches the edit through dist/, which must then be built again. */
  bundled: z.optional(z.boolean()),
});

export type NamedFault = z.output<typeof faultSchema>;

export function loadFaults(): NamedFault[] {
  const schema = z.strictObject({ faults: z.array(faultSchema).check(z.minLength(1)) });
  return readdirSync(FAULTS_FOLDER).flatMap((name) => {
    const label = `${FAULTS_FOLDER}/${name}`;
    return parseYaml(readFileSync(label, 'utf8'), schema, { label, reason: 'bad-faults' }).faults;
  });
}

/** The result must parse: a module that fails to load on first use becomes a gap, which would pass for a catch. */
export function editOf(fault: NamedFault): Rewrite {
  const { path, change } = replaceOnce(fault.file, fault.replace, fault.with);
  return {
    path,
    change(before) {
      const after = change(before);
      try {
        parseAst(after, { lang: 'ts' });
      } catch {
        throw new Refusal('could-not-plant', `the edit leaves a syntax error in ${path}`, 'Correct the fault.');
      }
      return after;
    },
  };
}

/** A line for each fault whose edit does not apply to the source as it stands. Nothing is written. */
export function staleEdits(faults: readonly NamedFault[]): string[] {
  return faults.flatMap((fault) => {
    try {
      editOf(fault).change(readFileSync(fault.file, 'utf8'));
      return [];
    } catch (error) {
      return `${fault.name}: ${(error as Error).message}`;
    }
  });
}

/** A line for each of the faults' tests that is not among these cases exactly once, as passed. */
export function belowFloor(faults: readonly Pick<NamedFault, 'test'>[], cases: readonly TestCase[]): string[] {
  return [...new Set(faults.map(({ test }) => test))].flatMap((test) => {
    const [only, other] = cases.filter(({ trail }) => trail.join(' > ') === test);
    const state = other ? 'ambiguous' : (only?.status ?? 'missing');
    return state === 'passed' ? [] : `${state}: ${test}`;
  });
}
