import { expect, test } from 'vitest';
import { checkSite } from '../../src/site/check.ts';
import { repository } from '../wiring/repository.ts';
import { checkFiles } from './support.ts';

const MANIFESTS = {
  'package.json': '{"name": "acme", "version": "2.3.0", "repository": "org/acme", "engines": {"node": "^22 || ^20.9"}}',
  'pyproject.toml': '[project]\nname = "acme-py"\nversion = "2.3.0"\nrequires-python = "<4, >=3.10"',
  'Cargo.toml': '[package]\nname = "acme-rs"\nversion = "0.5.1"\nrust-version = "1.74"',
  'go.mod': 'module github.com/org/acme/v2\n\ngo 1.22.0',
};

/** Gives each text a page of its own, and returns those that are found stale. */
async function staleAmong(texts, files = MANIFESTS) {
  const pages = Object.fromEntries(texts.map((text, index) => [`p${index}.md`, `# Acme\n\n## Notes\n\n${text}\n`]));
  const { findings, gaps } = await checkFiles({ ...files, ...pages });
  expect(gaps).toEqual([]);
  return texts.filter((_, index) =>
    findings.some(({ rule, path }) => rule === 'version-stale' && path === `p${index}.md`),
  );
}

test('a minimum runtime is found in every usual wording', async () => {
  const texts = [
    'Requires Node.js 18 or later.',
    'You need Node v18.0.0+.',
    'Make sure that you have Node.js (>= 18) installed.',
    'It works with Node 16.x and above.',
    'You will need [Node.js](https://nodejs.org) version 18 or newer.',
    'Version 2 needs version 18 or later of Node.',
    'Acme requires Node 22.',
    'Python 3.8 or newer is required.',
    'Acme requires Python ≥ 3.8.',
    'Supports Python 3.8, 3.9 and 3.10.',
    'It is tested on Python 3.7–3.12.',
    'A client for Python 3.8+.',
    'It runs on Python 3 (3.8+).',
    '## Requirements\n\n- Python 3.8\n- git',
    '## Installation\n\nRun the archive with a Python 3.8+ interpreter.',
    '## Requirements\n\n| Tool | Version |\n| - | - |\n| Python | >= 3.8 |',
    'The minimum supported Rust version (MSRV) is 1.60.0.',
    'The minimum supported Rust version, or MSRV, is Rust 1.60.',
    'The minimum supported version of Rust for acme is **1.60**.',
    'MSRV: 1.60',
    'It compiles with Rust 1.60 (stable) or newer.',
    'To build it you need at least Go 1.18.',
    'Go version 1.18 or above is required.',
    'Requires go >= 1.18',
    '![](https://img.shields.io/badge/python-3.8%2B-blue)',
    '![](https://img.shields.io/badge/node-%3E%3D18-green)',
    '![](https://img.shields.io/badge/MSRV-1.60-red)',
  ];
  expect(await staleAmong(texts)).toEqual(texts);
});

test('the right minimum, history and the needs of one feature are let through', async () => {
  const texts = [
    'Requires Node 20 or later, Python 3.10+, Rust 1.74.0 and Go 1.22.',
    'Requires Python 3.',
    'Since Python 3.7, dictionaries keep their order.',
    'On Python 3.8+ this is built in.',
    'Node 12+ supports modules.',
    'This option requires Python 3.12 or later.',
    'Building the docs requires Python 3.12.',
    'Support for Node 16 or later was dropped.',
    'Python 3.6 is not supported.',
    'If you use Python 3.8 or later, it is faster.',
    '## Version 1.0.0\n\nRequires Node 12 or later.',
    '```yaml\n# requires Node 12 or later\n```',
    'Go 2 steps back; you need Go to do it.',
  ];
  expect(await staleAmong(texts)).toEqual([]);
});

test.each([
  ['setup.py', "setup(name='a',\n  python_requires='>=3.9')"],
  ['setup.cfg', '[options]\npython_requires = >=3.9\r\n'],
  ['pyproject.toml', '[tool.poetry.dependencies]\npython = "^3.9"'],
])('%s gives the minimum', async (file, text) => {
  const texts = ['Requires Python 3.8+', 'Requires Python 3.9+'];
  expect(await staleAmong(texts, { [file]: text })).toEqual([texts[0]]);
});

const block = (text) => `\`\`\`\n${text}\n\`\`\``;

test("the project's own version is found in install lines", async () => {
  const texts = [
    ...[
      'npm install acme@2.1.0',
      'pip install "acme_py[cli]==2.1.0"',
      'pip install git+https://github.com/org/acme.git@v2.1.0',
      'go install github.com/org/acme/v2/cmd/acme@v2.1.0',
      'cargo install acme-rs --version 0.4.0',
      'acme-rs = "0.4"',
      '"acme": "^1.0.0"',
      '- uses: org/acme@v1',
      'docker run ghcr.io/org/acme:2.1.0',
      '<script src="https://unpkg.com/acme@2.1.0/a.js">',
      'curl -O https://github.com/org/acme/releases/download/v2.1.0/acme.tgz',
      'curl https://raw.githubusercontent.com/org/acme/v2.1.0/install.sh',
      'VERSION=2.1.0\ncurl -O https://github.com/org/acme/releases/download/v$VERSION/acme.tgz',
      '- repo: https://github.com/org/acme\n  rev: v2.1.0',
    ].map(block),
    'Run `npm i acme@2.1.0`.',
    '[Linux](https://github.com/org/acme/releases/download/2.1.0/acme.tgz)',
  ];
  expect(await staleAmong(texts)).toEqual(texts);
});

test('a current version, a range that admits it, and other packages are let through', async () => {
  const lines = ['npm i acme@2.3.0 acme@2 acme@^2.0.0 acme@3.0.0-rc.1', 'acme-rs = "0.5"', 'npm i acme-plugin@1.0.0'];
  const texts = [...lines.map(block), `To install a specific version:\n\n${block('npm i acme@1.0.0')}`];
  expect(await staleAmong(texts)).toEqual([]);
});

test('the latest tag is the version of a Go module, and the nearest manifest is that of a page', async () => {
  const { root, git, commit } = repository({
    'go.mod': MANIFESTS['go.mod'],
    'README.md': block('go install github.com/org/acme/v2@v2.9.0'),
    'package.json': '{"engines": {"node": ">=22"}}',
    'packages/old/package.json': '{"engines": {"node": ">=18"}}',
    'packages/old/README.md': 'Requires Node 18+',
  });
  git('tag', 'v2.9.0');
  const check = async () => (await checkSite({ site: root, source: root, claims: false })).findings;
  expect(await check()).toEqual([]);
  commit({});
  git('tag', 'v2.10.0');
  expect(await check()).toMatchObject([{ path: 'README.md', line: 2, remedy: expect.stringContaining('2.10.0') }]);
});

test('a manifest that does not parse is reported as not asked', async () => {
  const { notAsked } = await checkFiles({ 'README.md': 'Requires Node 18+', 'package.json': '{' });
  expect(notAsked.join()).toContain('package.json (it does not parse)');
});
