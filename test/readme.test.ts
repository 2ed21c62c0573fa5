import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT, run } from './support/files.ts';

test("the README's first command prints what the README shows", () => {
  const [, command, shown] = /npx leak-sweep (.*)\n```\n\n```text\n([^`]*)```/.exec(
    readFileSync(`${ROOT}README.md`, 'utf8'),
  );
  expect(run('leak-sweep', command.split(' '), { cwd: ROOT })).toMatchObject({ status: 1, stdout: shown });
});
