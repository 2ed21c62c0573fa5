import { expect, test } from 'vitest';
import { statusOf } from '../../src/ledger/tree-status.ts';

const TREE = { tree: 't', links: 'l' };
const QUERY = { ...TREE, rules: { scrypt: 'r' }, build: 'b', waivers: 'w', exclusions: ['*.map'], engines: [] };
const line = (verdict, more) => ({ kind: 'run', ...TREE, rules: 'r', build: 'b', verdict, ...more });
const [clean, found] = ['clean', 'findings'].map((verdict) => (more) => line(verdict, more));
const history = (commits, range) => ({ history: { commits, range } });

test.each([
  ['a later run without history', [found(history(3, 'a')), clean()], 'findings'],
  ['a later run of less history', [found(history(3, 'a')), clean(history(1, 'b'))], 'findings'],
  ['a later run of as much history', [found(history(3, 'a')), clean(history(3, 'b'))], 'clean'],
  ['a later run of the same range, squashed', [found(history(3, 'a')), clean(history(1, 'a')), clean()], 'clean'],
  ['a later run without the engine', [found({ engines: ['gitleaks'] }), clean()], 'findings'],
  ['a later run without OCR', [found({ ocrLanguages: ['eng'] }), clean({ ocrLanguages: [] })], 'findings'],
  ['a weaker run after a gap', [line('unavailable', history(1, 'a')), clean()], 'unavailable'],
  ['a weaker finding and its repair', [found(history(1, 'a')), found(), clean()], 'findings'],
  ['a run of another build', [clean({ build: 'x' })], 'other-build'],
  ['a run that names no build', [clean({ build: undefined })], 'other-build'],
  ['a run of another build after ours', [clean(), clean({ build: 'x' })], 'clean'],
  ['a finding of another build after our run', [clean(), found({ build: 'x' })], 'findings'],
  ['a finding that only another build cleared', [clean(), found(), clean({ build: 'x' })], 'other-build'],
  ['a run under the present waivers', [found(), clean({ waivers: 'w' })], 'clean'],
  ['a run under other waivers', [found(), clean({ waivers: 'x' })], 'waivers-changed'],
  [
    'a withdrawn waiver and a weaker run',
    [found(history(1)), clean({ ...history(1), waivers: 'x' }), clean()],
    'findings',
  ],
  ['an exclusion in an archive that is still given', [clean({ excludedInside: ['*.map'] })], 'clean'],
  ['an exclusion in an archive that is withdrawn', [clean({ excludedInside: ['*.js'] })], 'exclusion-withdrawn'],
])('after %s', (_, lines, state) => {
  expect(statusOf(lines, QUERY, new Date()).state).toBe(state);
});
