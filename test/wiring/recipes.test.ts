import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { planOf, takeInputs } from '../../src/cli/action/plan.ts';
import { ROOT } from '../support/files.ts';
import { recipes } from './recipes.ts';

const yamlOf = (file) => parse(readFileSync(join(ROOT, file), 'utf8'));
const all = recipes();

test("each documented step of the Action has the Action's inputs, and makes a plan", () => {
  const steps = all
    .flatMap((recipe) =>
      Array.isArray(recipe) ? recipe : Object.values(recipe.jobs ?? {}).flatMap((job) => job.steps),
    )
    .filter(({ uses }) => uses?.includes('/leak-sweep@'));
  expect(steps.length).toBeGreaterThan(3);
  const { inputs } = yamlOf('action.yml');
  for (const step of steps) {
    expect(Object.keys(inputs)).toEqual(expect.arrayContaining(Object.keys(step.with)));
    const env = Object.entries(inputs).map(([name, input]) => [
      `INPUT_${name.toUpperCase().replace('-', '_')}`,
      String(step.with[name] ?? input.default ?? ''),
    ]);
    const plan = planOf(takeInputs(Object.fromEntries(env)), { isFork: true }, { trustedCopy: String });
    expect(existsSync(join(ROOT, `dist/${plan.tool}.js`))).toBe(true);
  }
});

test('the documented pre-commit hooks are those that the package offers', () => {
  const documented = all.flatMap(({ repos = [] }) => repos.flatMap(({ hooks }) => hooks.map(({ id }) => id)));
  expect(new Set(documented)).toEqual(new Set(yamlOf('.pre-commit-hooks.yaml').map(({ id }) => id)));
});
