import { expect, test } from 'vitest';
import { proveClaims } from '../../src/site/prove/prove-claims.ts';
import { checkClaim, project } from './support.ts';

const says = 'It is so';
const exitingWith = (code) => [{ command: [process.execPath, '-e', `process.exit(${code})`] }];

test('a command that neither holds nor fails leaves the site unavailable', async () => {
  expect(await checkClaim(says, { says, holds: exitingWith(3) })).toMatchObject({
    verdict: 'unavailable',
    gaps: [{ reason: 'command-failed' }],
  });
});

test('a fault under which the claim still holds is not caught', async () => {
  const claim = { says, holds: exitingWith(0), faults: [{ file: 'a.txt', replace: 'one', with: 'two' }] };
  expect(await proveClaims(project(says, claim, { 'a.txt': 'one' }))).toMatchObject({
    verdict: 'findings',
    totals: { caught: 0, 'not-caught': 1 },
  });
});
