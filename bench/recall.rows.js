// Counts the hidden names of fixtures/corpus that each tool finds.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { FOLDER, writeRules } from './inputs.js';
import * as tools from './tools.js';

const CORPUS = resolve('fixtures/corpus');

function leaks() {
  const tables = readdirSync(CORPUS).filter((file) => file.endsWith('.tsv'));
  const rows = tables.flatMap((file) => readFileSync(join(CORPUS, file), 'utf8').trim().split('\n').slice(1));
  return rows
    .map((row) => row.split('\t'))
    .filter(([, expected, rule]) => expected === 'leak' && rule !== 'failed-redaction');
}

/** A peer is credited with a case if its output names the file at all, whichever rule fired. */
function countFinds() {
  const registry = parse(readFileSync(join(CORPUS, 'rules.yaml'), 'utf8')).rules;
  const rules = writeRules(
    'corpus',
    registry.flatMap(({ name }) => name ?? []),
    registry.flatMap(({ pattern }) => pattern ?? []),
  );
  const deep = ['--max-decode-depth', '5', '--max-archive-depth', '5', '--report-format', 'json', '--report-path', '-'];
  const contenders = [
    tools.leakSweep(CORPUS, { list: join(CORPUS, 'rules.yaml') }, '--format', 'json'),
    tools.trufflehog(CORPUS, rules, '--json'),
    tools.kingfisher(CORPUS, rules, '--no-rule-cache', '--no-dedup', '--no-ignore', '--format', 'jsonl'),
    tools.betterleaks(CORPUS, rules, ...deep),
    tools.gitleaks(CORPUS, rules, ...deep),
    { name: 'ripgrep', command: ['rg', '-uuu', '-z', '-l', '-U', '-f', rules.expressions, CORPUS] },
  ];
  const cases = leaks();
  return contenders.map(({ name, command: [program, ...words] }) => {
    const { stdout, error } = spawnSync(program, words, { cwd: FOLDER, encoding: 'utf8', maxBuffer: 1 << 28 });
    if (error) return { name, found: 'not installed' };
    const findings = name === 'leak-sweep' ? JSON.parse(stdout).findings : undefined;
    const isFound = ([path, , rule]) =>
      findings
        ? findings.some((finding) => finding.rule === rule && `${finding.path}/`.startsWith(`${path}/`))
        : stdout.includes(path);
    return { name, found: `${cases.filter(isFound).length} of ${cases.length}` };
  });
}

export const ROWS = {
  recall: {
    isExtra: true,
    table: () => [['Tool', 'Hidden names found'], ...countFinds().map(({ name, found }) => [name, found])],
  },
};
