import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { pdf, shown } from '../extract/pdf-builder.ts';
import { fixture, folder, ROOT } from '../support/files.ts';
import { REGISTRY } from '../support/scan.ts';

test("on default settings the library changes no flag, global or built-in of the caller's process", () => {
  const documents = folder({ 'paper.pdf': pdf(shown('Written for Halvorsen Maritime AS')), 'note.txt': 'Fine' });
  const cwd = folder({ 'names.yaml': REGISTRY, 'names.csv': 'Client,City\nZandri Foods,Oslo\n' });
  const library = pathToFileURL(join(ROOT, 'dist/index.mjs')).href;
  const registries = ['names.yaml', 'names.csv', fixture('names/accounts.xlsx')];
  const args = [join(ROOT, 'test/wiring/host-probe.mjs'), library, documents, fixture('site/public'), ...registries];
  const { changed, findings, names, verdict } = JSON.parse(execFileSync(process.execPath, args, { cwd }));
  expect([findings > 0, names > 0, verdict]).toEqual([true, true, 'clean']);
  expect(changed).toEqual([]);
});
