import { spawnSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { delimiter, join } from 'node:path';
import { drawToken } from '../../src/engines/controls.ts';
import { docx, run, zip } from '../extract/office/build.ts';
import { pdf, shown } from '../extract/pdf-builder.ts';
import { folder, ROOT } from '../support/files.ts';

export const BIN = join(ROOT, '.cache/engines');
export const ENV = { PATH: `${BIN}${delimiter}${process.env.PATH}` };

export const choose = (name) => ({ name, path: join(BIN, name) });

export const privateKey = (modulusLength) =>
  generateKeyPairSync('rsa', { modulusLength }).privateKey.export({ type: 'pkcs1', format: 'pem' });

const comments = (text) =>
  `<w:comments xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:comment w:id="1"><w:p>${run(text)}</w:p></w:comment></w:comments>`;

/** The rows of the table in docs/reference/engines.md: a title, a file's name, and its bytes given a token. */
export const HIDING_PLACES = [
  ['a plain text file', 'plain.txt', (token) => `one\nuse ${token}\n`],
  ['a compressed PDF', 'paper.pdf', (token) => pdf(shown(`use ${token}`))],
  ['a DOCX comment', 'letter.docx', (token) => docx('', { 'word/comments.xml': comments(`use ${token}`) })],
  ['an SVG', 'figure.svg', (token) => `<svg xmlns="http://www.w3.org/2000/svg"><text>use ${token} now</text></svg>`],
  ['a lock file', 'package-lock.json', (token) => `{ "note": "use ${token}" }\n`],
  ['UTF-16 text', 'wide.txt', (token) => Buffer.from(`\ufeffuse ${token}\r\n`, 'utf16le')],
  ['a nested archive', 'outer.zip', (token) => zip({ 'inner.zip': zip({ 'a.txt': `use ${token}\n` }) })],
  ['a line with both allow comments', 'allowed.py', (token) => `use("${token}") # gitleaks:allow trufflehog:ignore\n`],
  [
    "a token across Gitleaks's chunk seam",
    'seam.txt',
    (token) => `${'word '.repeat(24_996)}${token}${' word'.repeat(99)}`,
  ],
  ['text that starts with `MZ`', 'mz.txt', (token) => `MZ use ${token}\n`],
];

/** A file for each hiding place, each with a token of its own. */
export function hideTokens() {
  const tokens = HIDING_PLACES.map(() => drawToken());
  const files = Object.fromEntries(HIDING_PLACES.map(([, file, make], index) => [file, make(tokens[index])]));
  return { tokens, root: folder(files) };
}

/** What an engine prints when it is run on a folder by itself, offline, with its archive reading on. */
export function alone(name, cwd) {
  const report = ['--report-format', 'json', '--report-path', '-'];
  const args =
    name === 'trufflehog'
      ? ['filesystem', '.', '--json', '--no-update', '--no-verification', '--local-dev']
      : ['detect', '--no-git', '--source', '.', '--max-archive-depth', '5', ...report];
  return spawnSync(join(BIN, name), args, { cwd, env: {}, encoding: 'utf8' }).stdout;
}
