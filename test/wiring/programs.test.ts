import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { searchPath } from '../../src/io/programs.ts';

test('a worker on Windows, whose environment minds case, finds programs under Path', () => {
  const folder = dirname(process.execPath);
  onTestFinished(() => vi.unstubAllGlobals());
  vi.stubGlobal(
    'process',
    Object.create(process, { platform: { value: 'win32' }, env: { value: { Path: `"${folder}"` } } }),
  );
  const found = searchPath();
  vi.unstubAllGlobals();
  expect(found).toEqual([folder]);
});
