import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkSite } from '../../src/site/check.ts';
import { folder } from '../support/files.ts';
import { repository } from '../wiring/repository.ts';
import { checkFiles } from './support.ts';

const fence = (language, text) => `\`\`\`${language}\n${text}\n\`\`\``;
const check = (root, site = root) => checkSite({ site, source: root, claims: false });

/** A repository named `acme` with one commit for each set of changes. `null` deletes a file. */
function history(first, ...later) {
  const repo = repository({ 'Cargo.toml': '[package]\nname = "acme"', ...first });
  const ids = later.map((changes) => {
    const entries = Object.entries(changes);
    for (const [path, content] of entries) if (content === null) rmSync(join(repo.root, path));
    return repo.commit(Object.fromEntries(entries.filter(([, content]) => content !== null)), 'Tidy up');
  });
  return { ...repo, ids };
}

/** The texts that are found stale after these commits. */
async function staleAfter(...commits) {
  const report = await check(history(...commits).root);
  expect(report.gaps).toEqual([]);
  return report.findings.map(({ rule, text }) => (rule === 'reference-stale' ? text : rule));
}

test('a finding names the commit, the file and the new name', async () => {
  const { root, ids } = history(
    {
      'README.md': '# Acme\n\nCall `load_rows()`, then `save_rows()`.',
      'a.py': 'def load_rows():\ndef save_rows():\n',
    },
    { 'a.py': 'def read_rows():\ndef save_rows():\n' },
  );
  expect((await check(root)).findings).toMatchObject([
    {
      rule: 'reference-stale',
      path: 'README.md',
      line: 3,
      text: 'load_rows',
      message: expect.stringMatching(`removed from a.py by commit ${ids[0].slice(0, 8)} .*"Tidy up"`),
      remedy: expect.stringContaining('"read_rows"'),
    },
  ]);
});

test('each kind of name is found once its definition is gone', async () => {
  // The file, its lost line, what the page says, and the stale text.
  const cases = [
    ['cli.py', 'parser.add_argument("--dry-run")', fence('sh', 'acme --dry-run'), '--dry-run'],
    ['cli.js', "program.option('--out-dir <dir>')", '`--out-dir`', '--out-dir'],
    ['greet.js', "const isLoud = process.argv.includes('--shout');", '`--shout`', '--shout'],
    ['run.js', "parseArgs({ options: { quiet: { type: 'boolean' } } });", '`acme --quiet`', '--quiet'],
    ['known.js', "const KNOWN = ['--fast'];", fence('sh', 'node known.js --fast'), '--fast'],
    ['api.js', 'export { a as countRows };', '`countRows`', 'countRows'],
    ['open.js', 'function open({ maxRows = 1 }) {', '`maxRows`', 'maxRows'],
    ['settings.py', 'DEFAULTS = {"page_size": 1}', fence('toml', 'page_size = 2'), 'page_size'],
    ['main.go', '\tflags.BoolVar(&x, "no-cache", false, "")', '`acme --no-cache`', '--no-cache'],
    ['src/cli.rs', '    pub max_depth: u8,', '`--max-depth`', '--max-depth'],
    ['errors.py', 'class RowError(Exception):', '`acme.RowError`', 'acme.RowError'],
    ['index.ts', 'export function parseRows() {', fence('js', "import { parseRows } from 'acme';"), 'parseRows'],
    ['client.py', '    def close_all(self):', 'Then call close_all().', 'close_all'],
    ['limits.py', '    def __init__(self, max_idle=1):', fence('python', 'Limits(max_idle=2)'), 'max_idle'],
    ['config.go', '\tTTL int `yaml:"cache_ttl"`', fence('yaml', 'cache_ttl: 3'), 'cache_ttl'],
    ['env.js', 'const token = process.env.ACME_TOKEN;', 'Set `ACME_TOKEN`.', 'ACME_TOKEN'],
    ['Makefile', 'docs-html:', '`make docs-html`', 'make docs-html'],
    ['commands.js', "program.command('prune')", '`acme prune`', 'acme prune'],
  ];
  const stale = await staleAfter(
    {
      ...Object.fromEntries(cases.map(([file, line]) => [file, `${line}\n`])),
      'package.json': '{"scripts": {"check:types": "tsc"}}',
      'tools/pack.sh': 'true',
      'README.md': [...cases.map(([, , page]) => page), '`npm run check:types`', '`tools/pack.sh`'].join('\n\n'),
    },
    { ...Object.fromEntries(cases.map(([file]) => [file, ''])), 'package.json': '{}', 'tools/pack.sh': null },
  );
  expect(stale).toEqual([...cases.map((row) => row[3]), 'npm run check:types', 'tools/pack.sh']);
});

describe('what is left of a name', () => {
  const first = { 'README.md': 'Call `loadRows()`.', 'a.js': 'function loadRows() {}\n' };

  test('in old tests, examples, typings, change logs and comments does not save it', async () => {
    const rest = ['test/a.js', 'examples/a.js', 'index.d.ts', 'CHANGELOG.md'].map((path) => [path, 'loadRows()']);
    expect(await staleAfter({ ...first, ...Object.fromEntries(rest) }, { 'a.js': '// loadRows()\n' })).toEqual([
      'loadRows',
    ]);
  });

  test('in another file of the source saves it', async () => {
    expect(await staleAfter(first, { 'a.js': null, 'b.js': first['a.js'] })).toEqual([]);
  });

  test('in a test that was edited since saves it, as a dependency may provide it now', async () => {
    expect(await staleAfter(first, { 'a.js': '' }, { 'test/a.js': 'loadRows()' })).toEqual([]);
  });

  test('in a dependency that the same commit adds saves it, unless it was renamed', async () => {
    const manifest = { 'Cargo.toml': '[dependencies]\nrows = "1.0"' };
    expect(await staleAfter(first, { 'a.js': '', ...manifest })).toEqual([]);
    expect(await staleAfter(first, { 'a.js': 'function readRows() {}\n', ...manifest })).toEqual(['loadRows']);
  });

  test('as one of the targets of a rule saves it', async () => {
    const before = { 'README.md': '`make docs`', Makefile: 'docs:\n' };
    expect(await staleAfter(before, { Makefile: 'd docs: a.md\n' })).toEqual([]);
  });

  test('as a variable does not save a flag that the file spells out', async () => {
    const cli = (flag) => `add_argument("${flag}", dest="ca_file")\n`;
    const stale = await staleAfter(
      { 'README.md': '`--ca-file`', 'cli.py': cli('--ca-file') },
      { 'cli.py': cli('--tls-ca') },
    );
    expect(stale).toEqual(['--ca-file']);
  });

  test('as a field saves a flag that a library derives', async () => {
    const before = { 'README.md': '`--ca-file`', 'cli.rs': '.long("ca-file")\n' };
    expect(await staleAfter(before, { 'cli.rs': '    ca_file: String,\n' })).toEqual([]);
  });
});

test("another project's name, a tutorial's own and the past are let through", async () => {
  const pages = {
    'other-program.md': fence('sh', 'git log --dry-run'),
    'other-module.md': fence('python', 'import other\nother.load_rows()\nother.run(max_rows=1)'),
    'tutorial.md': fence('python', 'def load_rows(max_rows):\n    pass'),
    'sentence.md': '`load_rows()` was removed.',
    'section.md': '# Acme\n\n## Upgrading\n\n`load_rows()`',
    'docs/migration.md': '`load_rows()`',
    'plain-word.md': 'Give `level` with `handler`, `stream` and `filter`.',
    'value.md': 'Check out the `level` branch.',
    'import.md': '`rows.load_rows()`',
    'system.md': 'Set `LC_ALL`.',
    'docs/deploy.md': '`npm run build`',
    'stale.md': '`load_rows()` is fast. The old versions were slow.',
  };
  const source = 'add_argument("--dry-run")\ndef load_rows(max_rows, level):\nenviron["LC_ALL"]\n';
  const scripts = '{"scripts": {"build": "x"}}';
  const { root } = history(
    { ...pages, 'a.py': source, 'b.py': 'import rows\n', 'package.json': scripts },
    { 'a.py': '', 'package.json': '{}' },
  );
  expect((await check(root)).findings.map(({ path }) => path)).toEqual(['stale.md']);
});

test('a name that only a docstring or a test defined was never ours', async () => {
  const files = { 'a.py': '"""\ndef show_post():\n"""\n', 'tests/b.py': 'def make_app():\n' };
  const stale = await staleAfter(
    { ...files, 'README.md': '`show_post` and `make_app`' },
    { 'a.py': '', 'tests/b.py': '' },
  );
  expect(stale).toEqual([]);
});

test('a line that was written after the removal means something else', async () => {
  expect(await staleAfter({ 'a.py': 'def load_rows():\n' }, { 'a.py': '' }, { 'README.md': '`load_rows`' })).toEqual(
    [],
  );
});

test('a removal that is not committed yet counts', async () => {
  const { root } = history({ 'README.md': '`load_rows`', 'a.py': 'def load_rows():\n' });
  writeFileSync(join(root, 'a.py'), '');
  expect((await check(root)).findings[0]?.message).toContain('not committed yet');
});

test('a moved file is reported with its new path', async () => {
  const text = 'export const rows = [];\n';
  const { root } = history(
    { 'README.md': '`src/rows.js`', 'src/rows.js': text },
    { 'src/rows.js': null, 'lib/table.js': text },
  );
  expect((await check(root)).findings[0]?.remedy).toContain('"lib/table.js"');
});

test('a built page is judged by its source, and names it', async () => {
  const { root } = history(
    {
      '.gitignore': 'site',
      'docs/guide.md': '# Guide\n\nCall `load_rows` first.',
      'site/guide/index.html': '<p>Call <code>load_rows</code> first.',
      'a.py': 'def load_rows():\n',
    },
    { 'a.py': '' },
  );
  expect((await check(root, join(root, 'site'))).findings).toMatchObject([
    { path: 'guide/index.html', source: { path: 'docs/guide.md', line: 3 } },
  ]);
});

test('without whole history the report says what was not asked, and how to get it', async () => {
  expect((await checkFiles({ 'README.md': '`load_rows`' })).notAsked.join()).toMatch(/needs git history/);
  const { root, git } = history({ 'README.md': '`load_rows`', 'a.py': 'def load_rows():\n' }, { 'a.py': '' });
  const clone = folder();
  git('clone', '--depth=1', `file://${root}`, clone);
  expect((await check(clone)).notAsked.join()).toMatch(/shallow clone.*git fetch --unshallow/);
});

test('history that cannot be read is a gap', async () => {
  const { root, git } = history({ 'README.md': '`load_rows`', 'a.py': 'def load_rows():\n' }, { 'a.py': '' });
  const blob = git('rev-parse', 'HEAD^:a.py');
  rmSync(join(root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  expect(await check(root)).toMatchObject({ verdict: 'unavailable', gaps: [{ reason: 'git-failed' }] });
});
