import { expect, test } from 'vitest';
import { ROOT } from './support/files.ts';
import { typeAlong } from './support/type-along.ts';

test.skipIf(process.platform === 'win32')("the README's commands print what it shows", () => {
  expect(typeAlong('README.md', ROOT)).toBe(2);
});
