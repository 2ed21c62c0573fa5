import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { renderGithub, renderSummary } from '../../src/report/github.ts';
import { folder, run } from '../support/files.ts';
import { awkwardText, finding, flood, GAP, report, reportSaying } from './support.ts';

const tagsOf = (summary) => summary.match(/<[^>]*>/g);

test('an annotation is escaped as the runner unescapes it', () => {
  const findings = [finding({ rule: '1:2', path: 'a,b: 100%.md' })];
  expect(renderGithub(report({ root: 'docs', findings })).split('\n')[0]).toBe(
    '::error file=docs/a%2Cb%3A 100%25.md,line=3,title=leak-sweep%3A 1%3A2::a,b: 100%25.md: line 3: a withheld name%0AFix: Remove it.',
  );
});

test('no text starts a command or a property of its own', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const output = renderGithub(reportSaying(text));
      const heads = output.split(/\r|\n/).map((line) => /^::(.*?)::/.exec(line)?.[1].replace(/=[^,]*/g, ''));
      expect(heads).toEqual([
        'error file,line,title',
        'error file,title',
        'error title',
        'notice title',
        undefined,
        undefined,
      ]);
      expect(output).not.toContain('##[');
    }),
  );
});

test('no text becomes Markdown or HTML in the summary', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const summary = renderSummary(reportSaying(text));
      expect(unified().use(remarkParse).use(remarkGfm).parse(summary).children).toMatchObject([{ type: 'html' }]);
      expect(tagsOf(summary)).toEqual(tagsOf(renderSummary(reportSaying('plain'))));
    }),
  );
});

test('in a flood, the rare finding and the gap are among the ten that GitHub pins', () => {
  const lines = renderGithub(flood()).split('\n');
  expect(lines.slice(0, 10).join()).toMatch(/locked\.pdf.*deck\.pptx/);
  expect(lines.at(-3)).toContain('199,802 more problems');
  expect(lines.at(-2)).toMatch(/^findings: 200,001 findings, 1 gap/);
  expect(renderSummary(flood())).toMatch(/deck\.pptx.*locked\.pdf.*199,902 more problems/s);
});

test('the summary stays below 1 MiB, however long the texts', () => {
  const long = '"'.repeat(5000);
  const gaps = Array(500).fill({ ...GAP, path: long, location: long, message: long, remedy: long });
  const summary = renderSummary(report({ gaps, narrowings: Array(500).fill(long), warnings: Array(500).fill(long) }));
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
});

test('the command adds to the job summary, unless it is to be quiet', () => {
  const cwd = folder({ 'site/a.txt': 'for Orvo', 'summary.md': 'earlier\n\n' });
  const options = { cwd, env: { GITHUB_STEP_SUMMARY: join(cwd, 'summary.md') } };
  const args = ['site', '--name', 'Orvo', '--format', 'github'];
  run('leak-sweep', [...args, '--quiet'], options);
  expect(readFileSync(join(cwd, 'summary.md'), 'utf8')).toBe('earlier\n\n');
  expect(run('leak-sweep', args, options)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::error file=site\/a.txt,line=1,/),
  });
  expect(readFileSync(join(cwd, 'summary.md'), 'utf8')).toMatch(/^earlier\n\n<h3>leak-sweep: findings.*a\.txt/s);
});
