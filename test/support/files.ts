import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

export const fixture = (path) => join(ROOT, 'fixtures', path);

/** Writes a tree given as `{ path: content }` to a folder that is removed when the test ends. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'sweep-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** Runs one of the built commands. */
export function run(command, args, { cwd = folder(), env = {}, input = '' } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(ROOT, 'dist', `${command}.js`), ...args], {
    cwd,
    env: { ...process.env, LEAK_SWEEP_RULES: undefined, GITHUB_STEP_SUMMARY: undefined, ...env },
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}
