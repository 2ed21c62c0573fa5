import fc from 'fast-check';
import { RE2JS } from 're2js';
import { expect, test } from 'vitest';
import { createMatcher } from '../../src/match/matcher.ts';
import { compilePattern } from '../../src/match/pattern.ts';

const found = (source, text) => [...compilePattern(source)(text)].map(([start, end]) => text.slice(start, end));

test('a pattern is matched as written', () => {
  expect(found('PRJ-\\d{5}', 'prj-00001 PRJ-12 xPRJ-00417y')).toEqual(['PRJ-00417']);
  expect(found('(?i)prj-\\d+', 'PRJ-7')).toEqual(['PRJ-7']);
  expect(found('^ID \\d$', 'a\nID 4\nb ID 5')).toEqual(['ID 4']);
  expect(found('Case\\s+\\d+', 'Case\n  12')).toEqual(['Case\n  12']);
  expect(found('(?<n>\\u00d8)x', 'Øx')).toEqual(['Øx']);
});

test('a pattern that would backtrack for ever ends', () => {
  expect(found('(a+)+$', `${'a'.repeat(50_000)}!`)).toEqual([]);
});

test('hits are placed by bytes, after characters of any width', async () => {
  const match = await createMatcher([{ id: 'p', names: [], pattern: 'K\\d' }]);
  expect(match(Buffer.from('é蒼😀 K1 é K2')).map(({ start, end }) => [start, end])).toEqual([
    [10, 12],
    [16, 18],
  ]);
});

test('the shortcut finds exactly what RE2 finds alone', () => {
  const atom = fc.constantFrom(
    'a',
    'b',
    '1',
    '\\d',
    '\\s',
    '\\S',
    '.',
    '[ab]',
    '[^a]',
    '\\n',
    '(?:a|b1)',
    '(ab|)',
    '\\W',
  );
  const repeat = fc.constantFrom('', '', '', '?', '*', '+', '{2}', '{1,2}');
  const part = fc.oneof(
    fc.tuple(atom, repeat).map((pair) => pair.join('')),
    fc.constantFrom('a', '\\b', '^', '$', '|'),
  );
  const source = fc.array(part, { minLength: 1, maxLength: 5 }).map((parts) => parts.join(''));
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '1', ' ', '\n', '\r', '\u00a0'), maxLength: 30 });
  fc.assert(
    fc.property(source, text, (source, text) => {
      const expected = [];
      for (
        const matcher = RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.MULTILINE).matcher(text);
        matcher.find();
      ) {
        if (matcher.end() > matcher.start()) expected.push([matcher.start(), matcher.end()]);
      }
      expect([...compilePattern(source)(text)]).toEqual(expected);
    }),
    { numRuns: 3000 },
  );
});
