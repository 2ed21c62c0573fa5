import { expect, test } from 'vitest';
import { walk } from '../../src/candidate/walk.ts';
import { checkCanaries, READERS } from '../../src/controls/canaries.ts';
import { noControls, tally } from '../../src/controls/tally.ts';
import { tallyResults } from '../../src/results/tally-results.ts';
import { folder } from '../support/files.ts';

test('a control that comes back too often is missing', () => {
  const controls = noControls();
  tally(controls, 2, 3, () => 'one too many');
  expect(controls).toEqual({ expected: 2, observed: 2, missing: ['one too many'] });
});

test('a task that never answered is a missing control', async () => {
  const { controls } = tallyResults(await walk([folder()]), { rules: [] }, [{ kind: 'paths', lines: [] }], [undefined]);
  expect(controls.missing).toContain('no marker came back from the paths');
});

test('a canary must come back from each of its places', () => {
  const { id, canary } = READERS.find((reader) => reader.id === 'pdf');
  const missingFrom = (places) => {
    const controls = noControls();
    checkCanaries(controls, new Set([id]), new Map([[id, places]]));
    return controls.missing;
  };
  expect(missingFrom(canary.at)).toEqual([]);
  expect(missingFrom(canary.at.slice(0, -1))).toEqual([expect.stringContaining(`(${canary.at.at(-1)})`)]);
});
