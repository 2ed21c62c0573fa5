import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, folder, ROOT } from '../support/files.ts';

const evaluate = (script, ...args) =>
  JSON.parse(execFileSync(process.execPath, ['-e', script, ...args], { cwd: folder(), encoding: 'utf8' }));

test("reading and rendering a PDF adds nothing to the library caller's globals", () => {
  const script = `
    const owners = [globalThis, Promise, Math, Map.prototype, Set.prototype, ArrayBuffer.prototype, Uint8Array];
    const keys = () => owners.flatMap((owner) => Reflect.ownKeys(owner).map(String));
    const before = new Set(keys());
    require(process.argv[1]).scan({ paths: [process.argv[2]], rules: { names: ['Quillfinch'] } }).then(({ findings }) =>
      console.log(JSON.stringify({ rules: findings.map(({ rule }) => rule), added: keys().filter((key) => !before.has(key)) })));`;
  const { rules, added } = evaluate(script, join(ROOT, 'dist/index.js'), fixture('corpus/redaction/drawn-box.pdf'));
  expect(rules).toContain('failed-redaction');
  expect(added).toEqual([]);
});

test("V8 accepts pdf.js's code cache, with and without the commands' flags", () => {
  const script = `
    const [{ readFileSync }, v8, { Script }] = ['fs', 'v8', 'vm'].map(require);
    const [, core, flags] = process.argv;
    const isRejected = (filename) => {
      const cachedData = readFileSync(core + '.' + v8.cachedDataVersionTag() + '.cache');
      return new Script(readFileSync(core, 'utf8'), { filename, cachedData }).cachedDataRejected;
    };
    const plain = isRejected('plain');
    v8.setFlagsFromString(require(flags)[parseInt(process.versions.node)] ?? '');
    console.log([plain, isRejected('tuned')]);`;
  const files = ['dist/assets/pdfjs/core.js', 'src/cli/v8-flags.json'].map((path) => join(ROOT, path));
  expect(evaluate(script, ...files)).toEqual([false, false]);
});
