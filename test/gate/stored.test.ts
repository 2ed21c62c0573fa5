// fixtures/stored was written by release 0.1.0, and must never be made again with a later one.
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gate } from '../../src/commands/gate.ts';
import { merge } from '../../src/commands/merge.ts';
import { scan } from '../../src/commands/scan.ts';
import { verify } from '../../src/commands/verify.ts';
import { readLedger } from '../../src/ledger/read.ts';
import { fixture, folder, run } from '../support/files.ts';
import { differences, NAME, readJson, reasons } from './support.ts';

const at = (name) => fixture(`stored/${name}`);
const OPTIONS = { paths: [at('site')], rules: { files: [at('names.yaml')] }, config: at('leak-sweep.yaml') };

test.each([
  ['certificate.json', {}],
  ['signed.json', { publicKey: at('release.pub') }],
])('%s verifies under its registry, and under no other', async (name, more) => {
  const options = { ...OPTIONS, ...more, certificate: at(name) };
  expect(await verify(options)).toMatchObject({
    verdict: 'clean',
    narrowings: readJson(at('certificate.json')).predicate.narrowings,
    warnings: [],
  });
  expect(differences(await verify({ ...options, rules: { names: ['Tarnwick'] } }))).toEqual(['rules-changed']);
});

test('its shards merge', async () => {
  const certificate = join(folder(), 'whole.json');
  await merge({ shards: [at('shard-1.json'), at('shard-2.json')], certificate, config: {} });
  expect((await verify({ ...OPTIONS, certificate })).verdict).toBe('clean');
});

test('its waivers all hold, and its certificate carries nothing', async () => {
  const report = await scan({ ...OPTIONS, since: at('certificate.json'), threads: 0 });
  expect(report).toMatchObject({ verdict: 'clean', coverage: { 'files carried over': 0 } });
  expect(report.warnings).toEqual([expect.stringMatching(/another (?:version|build) of leak-sweep/)]);
  expect(report.narrowings.filter((text) => text.startsWith('waiver'))).toHaveLength(3);
});

test.each([
  ['office/docx-hyperlink-target.docx', 'c1', 'a7de5871a914af3bae227a9668d9de92'],
  ['pdf/annotation-author.pdf', 'c6', 'fbccd380c229e9d540c0b507c0688c9d'],
  ['office/docx-comment-author.docx', 'c1', 'd951cc9ab2a178a4195c639c2fbf0235'],
  ['office/xlsx-sheet-name.xlsx', 'c2', 'd9fc629c6e07b6df16926e363384e9d5'],
])('its waiver for a field of %s holds', async (file, rule, context) => {
  const config = { waivers: [{ rule, path: basename(file), context, reason: 'Agreed' }] };
  const rules = { files: [fixture('corpus/rules.yaml')] };
  const { verdict, narrowings } = await scan({ paths: [fixture(`corpus/${file}`)], rules, config, threads: 0 });
  expect([verdict, narrowings]).toEqual(['clean', expect.arrayContaining([expect.stringMatching(/^waiver 1 covers/)])]);
});

test('its ledger opens whole: the override holds for its time, and the run is that of another build', async () => {
  const options = { ...OPTIONS, ledger: at('ledger.jsonl') };
  const { lines, damaged } = await readLedger(options);
  expect([lines.map(({ kind }) => kind), damaged]).toEqual([['run', 'override'], []]);
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(lines[1].at);
  expect((await gate(options)).verdict).toBe('overridden');
  vi.setSystemTime(lines[1].until);
  expect(reasons(await gate(options))).toEqual(['other-build', 'override-lapsed']);
});

test('its claims and its waiver of a site finding hold', () => {
  const report = run('site-honesty', ['site', '--source', 'source', '--format', 'json'], { cwd: at('') }).json();
  expect(report).toMatchObject({ verdict: 'clean', coverage: { claims: 2 } });
  expect(report.narrowings).toContainEqual(expect.stringContaining('waiver 4'));
});

test('the certificates and the ledger of a registry given by --name open too', async () => {
  const old = (name) => fixture(`certificates/v1.${name}`);
  const options = { paths: [folder({ 'index.html': 'Welcome' })], rules: { names: [NAME] }, config: {} };
  for (const more of [{ certificate: old('json') }, { certificate: old('dsse.json'), publicKey: old('pub') }])
    expect((await verify({ ...options, ...more })).verdict).toBe('clean');
  expect(reasons(await gate({ ...options, ledger: old('ledger.jsonl') }))).toContain('other-build');
});

test.each(['txt', 'csv'])('a %s registry that is now read differently is checked by a new scan', async (kind) => {
  const [certificate, registry] = [`of-${kind}.json`, `names.${kind}`].map((name) =>
    fixture(`certificates/v1.${name}`),
  );
  const check = (names) =>
    verify({
      certificate,
      paths: [folder({ 'index.html': 'Welcome' })],
      rules: { files: [registry], names },
      config: {},
    });
  const report = await check([]);
  expect([report.verdict, report.warnings[0]]).toEqual([
    'clean',
    expect.stringMatching(/scanned again.*another build/),
  ]);
  expect(await check(['Welcome'])).toMatchObject({ verdict: 'findings', findings: [{ path: 'index.html' }] });
});
