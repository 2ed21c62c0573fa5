import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, folder, run } from '../support/files.ts';

/** Loaded into every thread. It notes that it is there, and any attempt to reach out. */
const WATCH = `
const note = (name) => require('node:fs').writeFileSync(require('node:path').join(__dirname, name), '');
const refuse = () => { note('attempt'); throw new Error('offline'); };
require('node:net').Socket.prototype.connect = refuse;
require('node:dns').lookup = refuse;
globalThis.fetch = refuse;
note(require('node:worker_threads').isMainThread ? 'main' : 'worker');
`;

test('a scan of a PDF and a picture opens no connection', () => {
  const notes = folder({ 'watch.cjs': WATCH });
  const paths = ['corpus/redaction/drawn-box.pdf', 'corpus/image/screenshot-button.png'].map(fixture);
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(notes, 'watch.cjs'))}` };
  const { findings } = run('leak-sweep', [...paths, '--name', 'Quillfinch', '--format', 'json'], { env }).json();
  expect(findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['1:1', 'failed-redaction']));
  expect(['main', 'worker', 'attempt'].filter((name) => existsSync(join(notes, name)))).toEqual(['main', 'worker']);
});
