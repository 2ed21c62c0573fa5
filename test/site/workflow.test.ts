import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { judge } from './support.ts';

const CLEAN = /^clean$/;
const steps = [{ run: 'npm test' }];
const embedded = (expression) => `$\{{ ${expression} }}`;

function judgeJobs(jobs, spec = {}, files = {}) {
  const workflow = stringify({ on: 'push', jobs: { test: { steps }, deploy: { needs: 'test' }, ...jobs } });
  return judge({ workflow: 'ci.yml', job: 'deploy', needs: 'test', ...spec }, { 'ci.yml': workflow, ...files });
}

test.each([
  ["github.ref == 'refs/heads/main'", CLEAN],
  ["contains(github.event.head_commit.message, 'always()')", CLEAN],
  [embedded('success()'), CLEAN],
  ["always() && needs.test.result == 'success'", CLEAN],
  ["!cancelled() && 'SUCCESS' == needs['test'].result", CLEAN],
  ["always() && !contains(needs.*.result, 'failure') && !contains(needs.*.result, 'cancelled')", CLEAN],
  ['always()', /^claim-false.*deploy can run when test fails/],
  [embedded('!cancelled()'), /^claim-false.*when test fails/],
  ['success() || failure()', /^claim-false.*when test fails/],
  ["Always() && github.ref == 'refs/heads/main'", /^claim-false/],
  ["always() && (needs.test.result == 'success' || inputs.force)", /^claim-false/],
  ["always() && needs.test.result != 'failure'", /^claim-false.*when test is cancelled/],
  ['!failure()', /^claim-false.*when test is cancelled/],
  [`${embedded('always()')} && needs.test.result == 'success'`, /^claim-false/],
  [`${embedded("always() && needs.test.result == 'success'")}\n`, /^claim-false/],
  ['!failure() && !cancelled()', /^undecided.*may run when test is cancelled/],
  ["always() && needs.test.outputs.ok == 'yes'", /^undecided/],
  ['always() &&', /^undecided/],
])('if: %s', async (condition, expected) => {
  expect(await judgeJobs({ deploy: { needs: 'test', if: condition } })).toMatch(expected);
});

test.each([
  ['through another job', { build: { needs: 'test' }, deploy: { needs: ['build'] } }, CLEAN],
  ['not at all', { deploy: {} }, /^claim-false.*deploy does not need test/],
  ['a gate that may be skipped', { test: { if: 'github.event.pull_request', steps } }, CLEAN],
  [
    'past a skipped gate',
    { test: { if: 'github.event.pull_request', steps }, deploy: { needs: 'test', if: '!failure() && !cancelled()' } },
    /^claim-false.*when test is skipped/,
  ],
  [
    'by the result of a job between',
    { build: { needs: 'test' }, deploy: { needs: 'build', if: "always() && needs.build.result == 'success'" } },
    CLEAN,
  ],
  [
    'by the result of an unrelated job',
    { lint: {}, deploy: { needs: ['lint', 'test'], if: "always() && needs.lint.result == 'success'" } },
    /^claim-false/,
  ],
  [
    'past a job that always runs',
    { sum: { needs: 'test', if: 'always()' }, deploy: { needs: 'sum' } },
    /^undecided.*sum has if: "always\(\)"/,
  ],
  ['a forgiven gate', { test: { 'continue-on-error': true, steps } }, /^claim-false.*test has continue-on-error/],
  ['an unforgiven gate', { test: { 'continue-on-error': false, steps } }, CLEAN],
  ['a gate forgiven by its matrix', { test: { 'continue-on-error': embedded('matrix.new'), steps } }, /^undecided/],
  [
    'a forgiven script',
    { test: { steps: [{ run: 'npm test', 'continue-on-error': true }] } },
    /^claim-false.*step "npm test"/,
  ],
  [
    'a forgiven action',
    { test: { steps: [...steps, { uses: 'a/upload@v1', 'continue-on-error': true }] } },
    /^undecided.*a\/upload/,
  ],
  [
    'a script for some events',
    { test: { steps: [{ run: 'npm test', if: "github.event_name == 'push'" }] } },
    /^undecided.*runs only if/,
  ],
  ['a script for some systems', { test: { steps: [{ run: 'npm test', if: "runner.os == 'Linux'" }] } }, CLEAN],
  ['a script switched off', { test: { steps: [{ run: 'npm test', if: false }] } }, /^claim-false.*never runs/],
  [
    'a forgiven script in a parallel group',
    { test: { steps: [{ parallel: [...steps, { run: 'npm run lint', 'continue-on-error': true }] }] } },
    /^claim-false.*npm run lint.*continue-on-error/,
  ],
  ['a parallel group', { test: { steps: [{ parallel: steps }] } }, CLEAN],
  [
    'a cancelled background script',
    { test: { steps: [{ run: 'npm test', id: 't', background: true }, { cancel: 't' }] } },
    /^undecided.*is cancelled/,
  ],
  [
    'an action switched off',
    { test: { steps: [...steps, { uses: 'a/check@v1', if: false }] } },
    /^undecided.*never runs/,
  ],
  [
    'a script for one event, whatever the status',
    { test: { steps: [{ run: 'npm test', if: "(success() || failure()) && github.event_name == 'push'" }] } },
    /^undecided.*runs only if/,
  ],
  ['a script that reports a failure', { test: { steps: [...steps, { run: 'cat log', if: 'failure()' }] } }, CLEAN],
  ["another repository's workflow", { test: { uses: 'a/b/.github/workflows/t.yml@v1' } }, /^undecided.*was not read/],
  ['a circle', { test: { needs: 'deploy' } }, /^malformed.*need each other/],
  ['an unknown job', { test: { needs: 'typo' } }, /^malformed.*has no job typo/],
])('needs %s', async (_, jobs, expected) => {
  expect(await judgeJobs(jobs)).toMatch(expected);
});

test('all is every job that does not wait for it', async () => {
  expect(await judgeJobs({ notify: { needs: 'deploy', if: 'always()' } }, { needs: 'all' })).toBe('clean');
  expect(await judgeJobs({ lint: { steps } }, { needs: 'all' })).toMatch(/deploy does not need lint/);
  expect(await judgeJobs({}, { job: 'test', needs: 'all' })).toMatch(/^no-match.*no job that test could need/);
});

test('names that are not in the workflow', async () => {
  expect(await judgeJobs({}, { job: 'ship' })).toMatch(/^no-match.*it has test, deploy/);
  expect(await judgeJobs({}, { needs: 'audit' })).toMatch(/^claim-false.*there is no job audit/);
  const following = { 'ci.yml': stringify({ on: { workflow_run: {} }, jobs: { deploy: {} } }) };
  expect(await judgeJobs({}, {}, following)).toMatch(/^undecided.*another workflow/);
});

test('a called workflow is read, and a step can be tolerated', async () => {
  const files = {
    't.yml': stringify({ jobs: { unit: { steps: [{ name: 'Size', run: 'x', 'continue-on-error': true }] } } }),
  };
  const jobs = { test: { uses: './t.yml' } };
  expect(await judgeJobs(jobs, {}, files)).toMatch(/^claim-false.*"Size" of test\/unit/);
  expect(await judgeJobs(jobs, { tolerate: 'Size' }, files)).toBe('clean');
});
