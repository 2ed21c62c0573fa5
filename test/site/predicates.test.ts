import { execFileSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkSite } from '../../src/site/check.ts';
import { repository } from '../wiring/repository.ts';
import { checkClaim, judge, project, told } from './support.ts';

const CLEAN = /^clean$/;
const table = (files, rows, options) =>
  test.each(rows)('%j', async (predicate, expected) =>
    expect(await judge(predicate, files, options)).toMatch(expected),
  );

describe('file', () => {
  table({ L: 'Apache\r\n   License, LIMITED to 120', W: Buffer.from('\ufeffCafé', 'utf16le') }, [
    [{ file: 'L', contains: ['Apache License', 120] }, CLEAN],
    [{ file: '.\\W', contains: 'Café' }, CLEAN],
    [{ file: 'L', contains: 'MIT' }, /^claim-false.*does not contain "MIT"/],
    [{ file: 'L', contains: 'apache license', pattern: 'limited', ignoreCase: true }, CLEAN],
    [{ file: 'L', contains: 'apache license' }, /^claim-false/],
    [{ file: 'L', contains: 'to 12' }, /^claim-false/],
    [{ file: 'L', pattern: '^MIT' }, /^claim-false.*nothing in L matches/],
    [{ file: 'l' }, /^claim-false.*there is no l$/],
    [{ file: '../L' }, /^outside-source/],
    [{ file: 'site', contains: 'x' }, /^unreadable.*not a regular file/],
  ]);

  test('corrects a capture from the file', async () => {
    const claim = { says: 'Up to {n} rows', holds: [{ file: 'a', contains: 'MAX = {n}' }] };
    expect((await checkClaim('Up to 1,200 rows', claim, { a: 'MAX = 1200;' })).verdict).toBe('clean');
    expect((await checkClaim('Up to 1,200 rows', claim, { a: 'MAX = 900;' })).findings[0].remedy).toContain(
      '"Up to 900 rows"',
    );
  });
});

describe('value', () => {
  const files = {
    'a.json': '\ufeff{"n": 1200, "on": true, "deps": {}, "os": ["linux"], "x.y": {"z": "k"}, "p": {"q": 1}, "p.q": 2}',
    'a.yml': 'v: 1.10',
    'a.toml': '[package]\nlicense = "MIT OR Apache-2.0"',
    'bad.json': '{',
  };
  table(files, [
    [{ value: 'a.json', path: 'n', equals: '1,200', atLeast: 1200, about: 1100 }, CLEAN],
    [{ value: 'a.json', path: 'on', equals: true }, CLEAN],
    [{ value: 'a.json', path: 'deps', equals: 0 }, CLEAN],
    [{ value: 'a.json', path: 'os[0]', equals: 'linux' }, CLEAN],
    [{ value: 'a.json', path: 'x.y.z', equals: 'k' }, CLEAN],
    [{ value: 'a.toml', path: 'package.license', contains: 'MIT' }, CLEAN],
    [{ value: 'a.yml', path: 'v', equals: '1.10' }, CLEAN],
    [{ value: 'a.yml', path: 'v', equals: '1.1' }, /^claim-false.*is "1.10", not "1.1"/],
    [{ value: 'a.json', path: 'os', contains: 'lin' }, /^claim-false.*does not contain/],
    [{ value: 'a.json', path: 'constructor', equals: 'x' }, /^claim-false.*has no constructor/],
    [{ value: 'a.json', path: 'p.q', equals: 1 }, /^ambiguous/],
    [{ value: 'a.json', path: 'on', atLeast: 1 }, /^not-a-number/],
    [{ value: 'bad.json', path: 'n', equals: 1 }, /^malformed.*not valid JSON/],
    [{ value: 'no.json', path: 'n', equals: 1 }, /^file-missing/],
    [{ value: 'a.ini', path: 'n', equals: 1 }, /^unsupported/],
  ]);

  test('corrects a capture from the value', async () => {
    const claim = { says: 'Node {v} or later', holds: [{ value: 'p.json', path: 'node', equals: '>={v}' }] };
    const report = await checkClaim('Node 18 or later', claim, { 'p.json': '{"node": ">=20.19"}' });
    expect(report.findings[0].remedy).toContain('"Node 20.19 or later"');
  });
});

describe('count and absent', () => {
  const files = {
    's/a.ts': 'x '.repeat(110),
    's/[b].ts': '',
    's/.keep': '',
    's/d/.c.ts': '\nfetch(',
    's/node_modules/m.ts': 'eval(',
  };
  table(files, [
    [{ count: 's/*', equals: 2 }, CLEAN],
    [{ count: ['s/*.ts', '!s/a.ts'], atMost: 1, atLeast: 1 }, CLEAN],
    [{ count: 's/a.ts', pattern: 'x', about: 100 }, CLEAN],
    [{ count: 's/a.ts', pattern: 'x', about: 99 }, /^claim-false.*matches 110 times.*not about 99/],
    [{ count: 's/*', atLeast: 3 }, /^claim-false.*not at least 3/],
    [{ count: 's/*', atMost: 1 }, /^claim-false.*not at most 1/],
    [{ count: 'typo/*', atMost: 1 }, /^no-match/],
    [{ count: 's/*', equals: '{typo}' }, /^not-a-number/],
    [{ absent: 's/**/*.ts', pattern: 'eval\\(' }, CLEAN],
    [{ absent: 's/node_modules/**', pattern: 'eval\\(' }, /^claim-false/],
    [{ absent: 's', pattern: '^fetch\\(' }, /^claim-false.*s\/d\/.c.ts:2/],
    [{ absent: ['s/*.ts', 's/*.js'], pattern: 'eval' }, /^no-match.*s\/\*.js matches no file/],
  ]);
});

describe('test', () => {
  const junit = `<?xml version="1.0"?><testsuites><testsuite name="t/a.test.ts">
    <testcase classname="t/a.test.ts" name="scan &gt; works"/><testcase classname="t/a.test.ts" name="cli &gt; works"/>
    <testcase name="later"><skipped/></testcase><testcase name="breaks"><failure/></testcase>
    <testcase name="off" status="notrun"/><testcase classname="pkg.Suite" name="test_x"/></testsuite></testsuites>`;
  const assertionResults = [
    { ancestorTitles: ['scan'], title: 'works', status: 'passed' },
    { title: 'soon', status: 'todo' },
  ];
  const files = {
    x: junit,
    j: JSON.stringify({ testResults: [{ name: 'C:\\t\\a.ts', assertionResults }] }),
    cut: junit.slice(0, 200),
    other: '{}',
  };
  table(files, [
    [{ test: 'scan works', report: 'x' }, CLEAN],
    [{ test: 'a.test.ts > cli > works', report: 'x' }, CLEAN],
    [{ test: 'pkg.Suite.test_x', report: 'x' }, CLEAN],
    [{ test: 'a.ts scan works', report: 'j' }, CLEAN],
    [{ test: '*', report: 'x', equals: 3 }, CLEAN],
    [{ test: 'scan *', report: 'x', atLeast: 2 }, /^claim-false.*1 test passed/],
    [{ test: 'typo *', report: 'x', atMost: 2 }, /^no-match/],
    [{ test: 'works', report: 'x' }, /^ambiguous.*scan > works.*cli > works/],
    [{ test: 'later', report: 'x' }, /^claim-false.*was skipped/],
    [{ test: 'off', report: 'x' }, /^claim-false.*was skipped/],
    [{ test: 'soon', report: 'j' }, /^claim-false.*was skipped/],
    [{ test: 'breaks', report: 'x' }, /^claim-false.*failed/],
    [{ test: 'scan work', report: 'x' }, /^claim-false.*has no test.*nearest is "scan works"/],
    [{ test: 'scan works', report: 'cut' }, /^malformed/],
    [{ test: 'scan works', report: 'other' }, /^malformed/],
    [{ test: 'scan works', report: 'none' }, /^file-missing/],
  ]);
});

describe('command', () => {
  const node = (code, ...args) => [process.execPath, '-e', code, ...args];
  const seesToken = node('process.exit(process.env.TOKEN ? 1 : 0)');
  table(
    {},
    [
      [{ command: seesToken }, CLEAN],
      [{ command: seesToken, env: 'TOKEN' }, /^claim-false.*exits with 1/],
      [{ command: node('process.exit(process.argv[1] === "$HOME;a" ? 0 : 1)', '{word}') }, CLEAN],
      [{ command: node('process.exit(3)') }, /^command-failed.*exits with 3/],
      [{ command: ['no-such-program'] }, /^command-failed.*could not be started/],
      [{ command: node('setInterval(() => {}, 99)'), timeout: 0.2 }, /^timeout/],
    ],
    { html: 'Say $HOME;a now', says: 'Say {word} now', env: { ...process.env, TOKEN: 'x' } },
  );
});

describe('tag', () => {
  const files = { 'package.json': '{"version": "1.10.0"}' };
  const page = { html: 'Version 1.10.0.', says: 'Version {v}' };
  const tag = { tag: 'v{v}' };

  test('the page, the package and the tag of CI agree', async () => {
    const env = (name) => ({ GITHUB_REF: `refs/tags/${name}` });
    expect(await judge(tag, files, { ...page, env: env('v1.10.0') })).toBe('clean');
    expect(await judge(tag, files, { ...page, env: env('v1.11.0') })).toMatch(
      /^claim-false.*being released is v1.11.0/,
    );
    expect(await judge(tag, { 'Cargo.toml': '[package]\nversion = "2.0.0"' }, page)).toMatch(
      /^claim-false.*Cargo.toml is 2.0.0/,
    );
    expect(await judge(tag, {}, page)).toMatch(/^no-version/);
    expect(await judge(tag, { ...files, 'pyproject.toml': '[project]\nversion = "1"' }, page)).toMatch(/^ambiguous/);
  });

  test("a Go module's version is its tag", async () => {
    const { root, git, commit } = repository({ 'go.mod': 'module example.org/a' });
    const options = { ...page, source: root, env: { PATH: process.env.PATH } };
    git('tag', 'v1.10.0');
    commit({});
    expect(await judge({ ...tag, untagged: 'skip' }, {}, options)).toBe('clean');
    git('tag', 'v1.11.0');
    expect(await judge(tag, {}, options)).toMatch(/^claim-false.*v1.11.0/);
  });

  test('without CI, the tag is that of the commit', async () => {
    const env = { PATH: process.env.PATH };
    const options = (spec) => {
      const { source, ...rest } = project(page.html, { says: page.says, holds: [spec] }, files);
      const git = (...args) =>
        execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.org', ...args], { cwd: source, env });
      git('init', '-q');
      git('commit', '-q', '--allow-empty', '-m', 'Start');
      return { ...rest, source, env, git };
    };
    const strict = options(tag);
    expect(told(await checkSite(strict))).toEqual(['no-tag: claim c: no tag is being released']);
    strict.git('tag', 'v1.10.0');
    expect((await checkSite(strict)).verdict).toBe('clean');
    expect(await checkSite(options({ ...tag, untagged: 'skip' }))).toMatchObject({
      verdict: 'clean',
      narrowings: [expect.stringContaining('package alone')],
    });
  });
});

test('a charset that a source file quotes does not change how it is read', async () => {
  const files = { 'a.py': 'PAGE = "<meta charset=iso-8859-1>"\nNAME = "Müller"' };
  expect(await judge({ absent: '*.py', pattern: 'Müller' }, files)).toMatch(/^claim-false/);
});

test('a test report older than the commit is a gap', async () => {
  const { root } = repository({ 'r.xml': '<testsuite><testcase name="works"/></testsuite>' });
  const judgeAt = (time) => {
    utimesSync(join(root, 'r.xml'), time, time);
    return judge({ test: 'works', report: 'r.xml' }, {}, { source: root });
  };
  expect(await judgeAt(new Date())).toBe('clean');
  expect(await judgeAt(new Date(2020, 0))).toMatch(/^old-report/);
});
