import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { scan } from '../src/commands/scan.ts';
import type { Report } from '../src/results/report.ts';
import { fixture } from './support/files.ts';

const corpus = (path) => fixture(`corpus/${path}`);
const groups = readdirSync(corpus('')).flatMap((file) => /^(.*)\.tsv$/.exec(file)?.[1] ?? []);

describe.each(groups)('the %s corpus', (group) => {
  const rows = readFileSync(corpus(`${group}.tsv`), 'utf8')
    .trim()
    .split('\n')
    .slice(1);
  let report: Report;
  beforeAll(async () => {
    report = await scan({
      paths: [corpus(group)],
      rules: { files: [corpus('rules.yaml')] },
      config: corpus('leak-sweep.yaml'),
    });
  }, 600_000);

  test('has every control observed, and no name in its report', () => {
    expect(report.controls).toMatchObject({ missing: [], observed: report.controls.expected });
    expect(JSON.stringify(report)).not.toMatch(/halvorsen|fj.llbryggeri|quillfinch|蒼嶺|тихоречье|keeffe|orvo|PRJ-\d/i);
  });

  test.each(rows.map((row) => row.split('\t')))('%s is %s to rule %s', (path, expected, rule) => {
    const concerns = (item) => !item.path || `${group}/${item.path}/`.startsWith(`${path}/`);
    const rules = [...new Set(report.findings.filter(concerns).map((finding) => finding.rule))];
    const outcome = rules.length > 0 ? 'leak' : report.gaps.some(concerns) ? 'unavailable' : 'clean';
    expect(expected === 'not-clean' ? ['leak', 'unavailable'] : [expected]).toContain(outcome);
    if (expected === 'leak') expect(rules).toContain(rule);
  });
});
