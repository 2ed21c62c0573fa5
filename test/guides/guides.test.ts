import { cpSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture, folder, ROOT } from '../support/files.ts';
import { typeAlong } from '../support/type-along.ts';

test.each(readdirSync(`${ROOT}docs/guides`))('the guide %s can be typed along', (guide) => {
  const start = folder();
  if (guide === 'check-a-document.md') cpSync(fixture('example'), start, { recursive: true });
  expect(typeAlong(`docs/guides/${guide}`, start)).toBeGreaterThan(1);
});
