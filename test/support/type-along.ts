import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect } from 'vitest';
import { folder, ROOT } from './files.ts';

/** The commands as an installation puts them on the PATH. The test's own build stands in for `npm ci`. */
function installation() {
  const command = (name) => `#!/bin/sh\nexec "${process.execPath}" "${ROOT}dist/${name}.js" "$@"\n`;
  const programs = {
    'leak-sweep': command('leak-sweep'),
    'site-honesty': command('site-honesty'),
    npx: '#!/bin/sh\nexec "$@"\n',
    npm: '#!/bin/sh\n[ "$*" = ci ]\n',
  };
  const home = folder({ ...programs, '.gitconfig': '[user]\nname = Dev\nemail = dev@example.org\n' });
  for (const name of Object.keys(programs)) chmodSync(join(home, name), 0o755);
  return { HOME: home, PATH: home + delimiter + process.env.PATH };
}

/** A line of `...` stands for any lines, and `...` at the end of a line for the rest of the line and what follows. */
function patternOf(shown) {
  const lineOf = (line) => line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\\.\\.\\.$/, '[^]*?');
  const lines = shown.split('\n').map((line) => (line === '...' ? '(?:.*\n)*?' : `${lineOf(line)}\n`));
  return new RegExp(`^${lines.join('')}$`);
}

/**
 * Does what a page tells its reader to do, and returns how many outputs it compared. A block with `title="FILE"` is
 * saved as that file. Each `sh` block is run, unless it is marked `not-run`. It must print what the `text` block after
 * it shows, or succeed if there is none.
 */
export function typeAlong(page, start) {
  const blocks = unified()
    .use(remarkParse)
    .parse(readFileSync(join(ROOT, page), 'utf8')).children;
  const env = installation();
  const lastFolder = join(env.HOME, 'last-folder');
  writeFileSync(lastFolder, start);
  let compared = 0;
  for (const [index, { lang, meta, value }] of blocks.entries()) {
    const cwd = readFileSync(lastFolder, 'utf8').trimEnd();
    const file = /title="(.+?)"/.exec(meta ?? '')?.[1];
    if (file) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), `${value}\n`);
    }
    if (lang !== 'sh' || file || meta === 'not-run') continue;
    const script = `exec 2>&1; trap 'pwd > "${lastFolder}"' EXIT\n${value}`;
    const { status, stdout } = spawnSync('sh', ['-ec', script], { cwd, env, encoding: 'utf8' });
    const shown = blocks[index + 1];
    if (shown?.lang === 'text') {
      expect(stdout, value).toMatch(patternOf(shown.value));
      compared++;
    } else expect({ value, stdout, status }).toMatchObject({ status: 0 });
  }
  return compared;
}
