import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv';
import draft4 from 'ajv/lib/refs/json-schema-draft-04.json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderSarif } from '../../src/report/sarif.ts';
import { folder, run } from '../support/files.ts';
import { repository } from '../wiring/repository.ts';
import { awkwardText, finding, flood, GAP, report, reportSaying } from './support.ts';

const validate = new Ajv({ schemaId: 'id', format: 'full', meta: false }).addMetaSchema(draft4).compile(schema);

function validRun(text) {
  const log = JSON.parse(text);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const runOf = (fields) => validRun(renderSarif(report(fields)));
const uris = ({ results }) => results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
const fingerprints = (...findings) =>
  runOf({ findings }).results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);

test('the schema rejects a wrong log', () => {
  expect(validate({ version: '2.1.0', runs: [{ results: [] }] })).toBe(false);
});

test('a clean run has no result, and says how it was narrowed', () => {
  const { results, invocations } = runOf({ narrowings: ['excluded video/**'] });
  expect(results).toEqual([]);
  expect(invocations[0].executionSuccessful).toBe(true);
  expect(invocations[0].toolExecutionNotifications[0].message.text).toBe('Narrowed: excluded video/**');
});

test.each([
  [{ gaps: [GAP] }, 'gap/encrypted'],
  [{ gaps: [{ ...GAP, path: undefined }] }, 'gap/encrypted'],
  [{ controls: { expected: 2, observed: 1, missing: ['no canary'] } }, 'control-missing'],
  [{ controls: { expected: 2, observed: 1, missing: [] } }, 'control-missing'],
  [{ controls: { expected: 0, observed: 0, missing: [] } }, 'control-missing'],
])('an unavailable run has a result: %j', (fields, ruleId) => {
  const { results, invocations, tool } = runOf(fields);
  expect(results).toMatchObject([{ ruleId, level: 'error' }]);
  expect(tool.driver.rules).toMatchObject([{ id: ruleId }]);
  expect(invocations[0].executionSuccessful).toBe(false);
});

test('any text leaves the log valid, and makes neither link nor placeholder', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const sarif = validRun(renderSarif(reportSaying(text)));
      expect(decodeURIComponent(uris(sarif)[0])).toBe(`${text}/${text}`.toWellFormed());
      for (const { message } of sarif.results) expect(message.text.replace(/\{\{|\}\}/g, '')).not.toMatch(/[{}]|\]\(/);
    }),
  );
});

test('fingerprints survive moved lines, moved pages and new build hashes, and ignore the excerpt', () => {
  expect(
    fingerprints(
      finding({ path: 'a/app.3f9a1c0b.js' }),
      finding({ path: 'b/index-BdK3x_aQ.js' }),
      finding({ path: 'c.pdf', location: 'page 4' }),
    ),
  ).toEqual(
    fingerprints(
      finding({ path: 'a/app.77e01dd2.js', line: 9, location: 'line 9' }),
      finding({ path: 'b/index-C-9zzPq1.js', excerpt: 'for Orvo' }),
      finding({ path: 'c.pdf', location: 'page 12' }),
    ),
  );
});

test('fingerprints tell findings apart, and a new finding leaves the others alone', () => {
  const findings = [finding(), finding(), finding({ rule: 'c2' }), finding({ path: 'overview.html' })];
  expect(new Set(fingerprints(...findings)).size).toBe(4);
  expect(fingerprints(finding({ path: 'contacts.html' }), ...findings).slice(1)).toEqual(fingerprints(...findings));
});

test('a flood is cut to what GitHub accepts, keeping the rare finding and the gap', () => {
  const { results } = JSON.parse(renderSarif(flood())).runs[0];
  expect(results).toHaveLength(5000);
  expect(results.slice(-3).map(({ ruleId }) => ruleId)).toEqual(['rare', 'gap/encrypted', 'more-results']);
  expect(results.at(-1).message.text).toContain('195,003 more problems');
});

test.each([
  ['docs/site', 'a b.txt', 'docs/site/a%20b.txt'],
  ['docs/halvorsen-maritime', 'a.txt', 'docs/%5Bwithheld%5D/a.txt'],
  ['halvorsen', 'maritime.txt', '%5Bwithheld%5D/maritime.txt'],
])('paths in %s start at the top of the repository and hold no name', (root, file, uri) => {
  const top = folder({ '.git/HEAD': '', [`${root}/${file}`]: 'for Halvorsen Maritime' });
  const args = ['.', '--name', 'Halvorsen Maritime', '--format', 'sarif'];
  const { status, stdout } = run('leak-sweep', args, { cwd: `${top}/${root}` });
  expect(status).toBe(1);
  expect(uris(validRun(stdout))).toEqual([uri]);
  expect(stdout).not.toMatch(/halvorsen/i);
});

test('so do paths in one folder of a commit', () => {
  const { root: cwd } = repository({ 'docs/a.txt': 'for Orvo' });
  const { stdout } = run('leak-sweep', ['--git', 'HEAD:docs', '--name', 'Orvo', '--format', 'sarif'], { cwd });
  expect(uris(validRun(stdout))).toEqual(['docs/a.txt']);
});

test('site-honesty writes it too', () => {
  const cwd = folder({ 'site/index.html': '<title>Home</title><a href="gone.html">Guide</a>' });
  const sarif = validRun(run('site-honesty', ['site', '--no-claims', '--format', 'sarif'], { cwd }).stdout);
  expect(sarif.results).toMatchObject([{ ruleId: 'link-broken' }]);
  expect(uris(sarif)).toEqual(['site/index.html']);
});
