import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/files.ts';

test('the build gives the notices of what it bundles, and of nothing else', () => {
  const notices = readFileSync(join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  expect(notices).toMatch(/^commander [\d.]+ \(MIT\)\n\n--- LICENSE\n[^=]*Permission is hereby granted/m);
  for (const heading of [/^pdfjs-dist \d/m, /^core-js: /m, /^--- LICENSE_OPENJPEG$/m, /^--- LICENSE_FOXIT$/m])
    expect(notices).toMatch(heading);
  expect(notices).not.toMatch(/^vitest /m);
});
