import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSite } from '../../src/site/check.ts';
import { renderDraft, suggestClaims } from '../../src/site/suggest/index.ts';
import { folder } from '../support/files.ts';

const FILES = {
  'Cargo.toml': '[package]\nname = "acme"\nversion = "1.2.0"\nlicense = "MIT OR Apache-2.0"\nrust-version = "1.74"',
  'LICENSE-MIT': 'Permission is hereby granted, free of charge',
  'LICENSE-APACHE': 'Apache License\nVersion 2.0',
};

async function draftFor(page) {
  const source = folder({ ...FILES, 'README.md': page });
  return { source, draft: await suggestClaims({ site: source, source, claims: false }) };
}

test('each of two licences is held to its own file', async () => {
  const { draft } = await draftFor('Licensed under the MIT license.\n\nLicensed under Apache 2.0.');
  expect(draft.claims.map(({ claim, amiss }) => [claim.holds[0].file, amiss])).toEqual([
    ['LICENSE-APACHE', undefined],
    ['LICENSE-MIT', undefined],
  ]);
});

test('a licence that stands alone under its heading is drafted', async () => {
  const { draft } = await draftFor('# Acme\n\n## License\n\n[MIT](LICENSE-MIT)');
  expect(draft.claims).toMatchObject([{ claim: { says: 'MIT', holds: [{ file: 'LICENSE-MIT' }] }, amiss: undefined }]);
});

test('code blocks, history and other things are not drafted, and the empty draft is valid', async () => {
  const { source, draft } = await draftFor(
    '```\nacme 1.2.0 requires Rust 1.60+\n```\n\nSince version 1.2.0 it is fast. The font is licensed under the GPL.',
  );
  expect(draft.claims).toEqual([]);
  const claims = join(source, 'claims.yaml');
  writeFileSync(claims, renderDraft(draft));
  expect((await checkSite({ site: source, source, claims })).verdict).toBe('clean');
});
