import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isLegalForm, isSameGivenName } from '../../src/words/name-words.ts';
import { factsOf } from '../../src/words/words.ts';
import { ROOT } from '../support/files.ts';

test.each([
  ['Block', { isEveryday: true, isVeryCommon: true, isUsuallyName: false }],
  ['kestrel', { isEveryday: true, isVeryCommon: false }],
  ['SMITH', { isEveryday: true, isCommonName: true, isUsuallyName: true }],
  ['García', { isEveryday: false, isCommonName: true }],
  ['Ingrid', { isGivenName: true }],
  ['Texas', { isPlace: true }],
  ['config', { isTechnical: true }],
  ['Quillfinch', { isKnown: false }],
  ['蒼嶺', { isKnown: false }],
])('%s is %j', (word, facts) => {
  expect(factsOf(word)).toMatchObject(facts);
});

test('the search finds every word of the table, from the first to the last', () => {
  const words = readFileSync(`${ROOT}dist/assets/words.txt`, 'latin1').trim().split('\n').slice(1);
  expect(words.length).toBeGreaterThan(100_000);
  expect(words.filter((line) => !factsOf(line.split(' ')[0]).isKnown)).toEqual([]);
});

test('legal forms are known with their dots and slashes', () => {
  expect(['A/S', 'S.p.A.', 'Inc.', 'Maritime'].map(isLegalForm)).toEqual([true, true, true, false]);
});

test.each([
  ['Tim', 'Timothy', true],
  ['William', 'Bill', true],
  ['Paul', 'Paula', false],
  ['John', 'Adam', false],
])('%s and %s may be one person: %s', (one, other, isSame) => {
  expect(isSameGivenName(one, other)).toBe(isSame);
});
