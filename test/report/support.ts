import fc from 'fast-check';
import { conclude } from '../../src/results/verdict.ts';

export const finding = (fields = {}) => ({
  rule: 'c1',
  path: 'index.html',
  location: 'line 3',
  line: 3,
  message: 'a withheld name',
  remedy: 'Remove it.',
  ...fields,
});

export const GAP = { reason: 'encrypted', path: 'locked.pdf', message: 'it has a password', remedy: 'Unlock it.' };

export const report = (fields = {}) =>
  conclude({
    tool: 'leak-sweep',
    findings: [],
    gaps: [],
    controls: { expected: 4, observed: 4, missing: [] },
    coverage: { files: 2, bytes: 1500, rules: 1 },
    narrowings: [],
    notAsked: ['secrets'],
    warnings: [],
    ...fields,
  });

/** One name in every footer, and at the very end one other finding and one gap. */
export const flood = () =>
  report({
    findings: [
      ...Array.from({ length: 200_000 }, (_, index) => finding({ path: `pages/${index % 30_000}.html` })),
      finding({ rule: 'rare', path: 'zz/deck.pptx' }),
    ],
    gaps: [GAP],
  });

const PIECES = [
  '<img src=x onerror=alert(1)>',
  '</style><script>',
  '"',
  "'",
  '&lt;',
  '\n',
  '\r',
  '\n\n# ',
  '::error::',
  '##[error]',
  '%0A',
  '%',
  ',line=9',
  '[a](b)',
  '{0}',
  '\u202e',
  '\ud800',
  '\x1b[2J',
  '\\',
  '#?',
  ' ',
  'é',
  'a/b',
];

export const awkwardText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
  .map((pieces) => `x${pieces.join('')}x`);

/** A report with this text wherever a user's words can stand. */
export const reportSaying = (text) =>
  report({
    root: text,
    findings: [
      finding({
        rule: text,
        path: text,
        location: text,
        message: text,
        remedy: text,
        claim: text,
        excerpt: text,
        picture: text,
      }),
    ],
    gaps: [{ reason: 'encrypted', path: text, location: text, message: text, remedy: text }],
    controls: { expected: 2, observed: 1, missing: [text] },
    narrowings: [text],
    warnings: [text],
  });
