import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { checkSite } from '../../src/site/check.ts';
import { proveClaims } from '../../src/site/prove/prove-claims.ts';
import { folder } from '../support/files.ts';
import { told } from './support.ts';

const node = (script) => [process.execPath, '-e', script];

function project(page, predicate) {
  const claims = stringify({ claims: [{ id: 'help', page: 'README.md', says: 'It prints', holds: [predicate] }] });
  const source = folder({ 'README.md': page, 'claims.yaml': claims, 'a.txt': 'one\n  two\n  three\n' });
  return { site: source, source, claims: join(source, 'claims.yaml') };
}

test.each([
  ["a command's output", '$ acme\none', { output: node('console.log("one")') }, /^$/],
  ['other output', 'two', { output: node('console.log("one")') }, /^claim-false.*differs at "two"/],
  [
    'a command that fails',
    'one',
    { output: node('console.log("one"); process.exit(3)') },
    /^command-failed.*exits with 3/,
  ],
  ['lines of a file', 'two\nthree', { output: 'a.txt', lines: '2-3' }, /^$/],
  ['a block that stops short', 'one', { output: 'a.txt' }, /^claim-false.*ends too early/],
  ['a block that goes on', 'one\nmore', { output: 'a.txt', lines: 1 }, /^claim-false.*differs at "more"/],
  ['lines past the end', 'one', { output: 'a.txt', lines: '1-9' }, /^no-match.*has no line 9/],
])('output: %s', async (_, block, predicate, expected) => {
  const report = await checkSite(project(`It prints:\n\n\`\`\`\n${block}\n\`\`\`\n`, predicate));
  expect(told(report).join()).toMatch(expected);
});

test('a block under the next heading is not the one meant', async () => {
  const report = await checkSite(project('It prints\n\n## Next\n\n```\none\n```', { output: 'a.txt', lines: 1 }));
  expect(told(report).join()).toMatch(/^claim-false.*no code block follows/);
});

test('--update rewrites the block and nothing else, and a fence in the output stays text', async () => {
  const page = (fence, body) =>
    `- It prints:\r\n\r\n  ${fence}text\r\n  $ acme\r\n  ${body}\r\n  ${fence}\r\n\r\nEnd\r\n`;
  const options = project(page('```', 'old'), { output: node('console.log("new\\n```")') });
  expect((await checkSite({ ...options, update: true })).warnings).toEqual(['the block at README.md:4 was rewritten']);
  expect(readFileSync(join(options.source, 'README.md'), 'utf8')).toBe(page('````', 'new\r\n  ```'));
  expect((await checkSite(options)).verdict).toBe('clean');
});

test('prove invents a fault for the lines of a file', async () => {
  const report = await proveClaims(project('It prints\n\n```\none\n```', { output: 'a.txt', lines: 1 }));
  expect(report).toMatchObject({ verdict: 'clean', totals: { caught: 1 } });
});
