import { hash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { drawToken } from '../../src/engines/controls.ts';
import { ENGINE_NAMES } from '../../src/engines/names.ts';
import { zip } from '../extract/office/build.ts';
import { folder, ROOT, run } from '../support/files.ts';
import { places, REGISTRY, scanned } from '../support/scan.ts';
import { alone, BIN, choose, ENV, HIDING_PLACES, hideTokens, privateKey } from './support.ts';

const expectSound = ({ gaps, controls }) => expect([...gaps, ...controls.missing]).toEqual([]);
const PASSWORD = 'vq8x3lp0zt6mw2kd';

describe.each(ENGINE_NAMES)('%s', (name) => {
  const engines = [choose(name)];

  test('finds a token in every hiding place, at its place, and prints none', () => {
    const { tokens, root } = hideTokens();
    const TMPDIR = folder();
    const env = { ...ENV, TMPDIR, LEAK_SWEEP_RULES: REGISTRY };
    const { status, stdout, stderr, json } = run('leak-sweep', [root, '--engine', name, '--format', 'json'], { env });
    expectSound(json());
    expect(places(json())).toEqual([
      'secret allowed.py: line 1',
      'secret figure.svg: line 1',
      expect.stringMatching(/^secret letter.docx: .*comment/),
      'secret mz.txt: line 1',
      'secret outer.zip: inner.zip > a.txt > line 1',
      'secret package-lock.json: line 1',
      'secret paper.pdf: page 1',
      'secret plain.txt: line 2',
      'secret seam.txt: line 1',
      'secret wide.txt: line 1',
    ]);
    expect(status).toBe(1);
    for (const token of tokens) expect(stdout + stderr).not.toContain(token.slice(4));
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test('finds alone what docs/reference/engines.md says it does', () => {
    const { tokens, root } = hideTokens();
    const output = alone(name, root);
    const rows = readFileSync(join(ROOT, 'docs/reference/engines.md'), 'utf8').replace(/ +/g, ' ').split('\n');
    const cell = (title) =>
      rows
        .find((row) => row.startsWith(`| ${title} |`))
        ?.split('|')
        [2 + ENGINE_NAMES.indexOf(name)].trim();
    expect(HIDING_PLACES.map(([title]) => `${title}: ${cell(title)}`)).toEqual(
      HIDING_PLACES.map(([title], index) => `${title}: ${output.includes(tokens[index]) ? 'yes' : 'no'}`),
    );
  });

  test('finds each token and key once, wherever the cuts fall', async () => {
    const tokens = Array.from({ length: 1500 }, () => drawToken());
    const key = privateKey(4096);
    const files = { 'tokens.txt': tokens.map((token) => `é ${token} и\n`).join('') };
    for (let lines = 500; lines < 3300; lines += 100)
      files[`${lines}.txt`] = `${'some text\n'.repeat(lines)}${key}${'more\n'.repeat(8000)}`;
    const report = await scanned(files, { engines });
    expectSound(report);
    const linesIn = (file) => report.findings.filter(({ path }) => path === file).map(({ line }) => line);
    expect(linesIn('tokens.txt')).toEqual(tokens.map((_, index) => index + 1));
    for (let lines = 500; lines < 3300; lines += 100) expect(linesIn(`${lines}.txt`)).toEqual([lines + 1]);
  });

  test('is not quieted by files, encodings or the environment', () => {
    const token = drawToken();
    const quiet = `[extend]\nuseDefault = true\n[allowlist]\npaths = ['.*']\n`;
    const key = privateKey(2048);
    const files = {
      '.gitleaks.toml': quiet,
      '.gitleaksignore': 'node_modules/a.tar.txt:github-pat:1\n',
      'node_modules/a.tar.txt': `%PDF ${token}\n`,
      'copy.txt': `%PDF ${token}\n`,
      'encoded.txt': `\n${Buffer.from(`use ${drawToken()} # trufflehog:ignore gitleaks:allow`).toString('base64')}\n`,
      'split.html': `<p>ghp_<b>${drawToken().slice(4)}</b></p>`,
      'crlf.pem': `\r\n${key.replaceAll('\n', '\r\n')}`,
      'key.json': `\n${JSON.stringify({ key })}`,
    };
    const cwd = folder(files);
    const env = { ...ENV, GITLEAKS_CONFIG_TOML: quiet, BETTERLEAKS_CONFIG_TOML: quiet };
    const report = run('leak-sweep', ['.', '--secrets-only', '--engine', name, '--format', 'json'], {
      cwd,
      env,
    }).json();
    expectSound(report);
    expect(report.findings.map(({ path }) => path)).toEqual(Object.keys(files).slice(2).sort());
  });

  test('runs the registry, and its hits pass the same checks', async () => {
    const text = `${REGISTRY}  - { id: c9, name: True North Falsework }
  - { id: c10, name: Apple, match: exact, except: [Apple Silicon] }
  - { id: c11, pattern: '\\QX.\\E\\d{4}', samples: [X.1234] }
  - { id: c12, pattern: '(a|b)\\d{3}(z|y)', samples: [a123z] }
`;
    const files = {
      'hits.txt':
        'Halvorsen Maritime\nТихоречье Логистик\n蒼嶺精密工業\nPRJ-12345\ntruenorthfalsework\nb777y\nOstrom Fjallbryggeri\n',
      'near.txt': 'corvorant, Apple Silicon, apple, PRJ-12, Orvoя\n',
    };
    const report = await scanned(files, { engines, rules: { text, packs: ['private-details'] } });
    expectSound(report);
    const both = [name, 'builtin'].sort();
    expect(report.findings.map(({ rule, path, engines }) => [rule, path, engines])).toEqual([
      ...['c1', 'c5', 'c4', 'c8', 'c9', 'c12'].map((rule) => [rule, 'hits.txt', both]),
      ['c2', 'hits.txt', ['builtin']],
    ]);
    expect(report.warnings).toContain(`rule c11 cannot be translated for ${name}; the built-in matcher ran it`);
  });

  test('changes nothing in how names are judged: derived forms, everyday words and allow entries', async () => {
    const text = `rules: [{ name: Halvorsen Maritime Group ASA }, { name: Target }, { name: Orvo Labs }, { name: Quillfinch }]
allow:
  - { name: Orvo Labs, paths: ['docs/**'], reason: A public partner }
  - { text: Quillfinch Road, reason: A street }
`;
    const encoded = (words) => Buffer.from(`${words}, as the letter says`).toString('base64');
    const files = {
      'a.txt': `Halvorsen's fleet.\nWe sold it to Target last year.\nOrvo Labs\n${encoded('For Quillfinch')}\n`,
      'docs/near.txt': `Hit the target.\nOrvo Labs\n12 Quillfinch Road\n${encoded('At 12 Quillfinch Road')}\n`,
    };
    const [alone, beside] = [
      await scanned(files, { rules: { text } }),
      await scanned(files, { rules: { text }, engines }),
    ];
    expectSound(beside);
    expect(beside.findings.map(({ path, line }) => `${path}:${line}`)).toEqual(
      [1, 2, 3, 4].map((line) => `a.txt:${line}`),
    );
    const judged = ({ findings, narrowings }) => [findings.map(({ rule, form }) => [rule, form]), narrowings];
    expect(judged(beside)).toEqual(judged(alone));
  });

  test('masks a secret in a path and in a location', async () => {
    const [inPath, inName] = [drawToken(), drawToken()];
    const files = { [`${inPath}/a.txt`]: 'Quillfinch', 'b.zip': zip({ [`${inName} .txt`]: 'Quillfinch' }) };
    const report = await scanned(files, { engines, suggestWaivers: true });
    expect(places(report).sort()).toEqual([
      'c3 [withheld]/a.txt: line 1',
      'c3 b.zip: [withheld] .txt > line 1',
      'secret [withheld]/a.txt: its path',
      'secret b.zip: [withheld] .txt > its name',
    ]);
    expect(JSON.stringify(report)).not.toContain('ghp_');
  });

  test('certifies a clean candidate, naming the program', async () => {
    const certificate = join(folder(), 'cert.json');
    const files = {
      'a.txt': 'ghp_short\npassword:',
      'b.txt': 'Keys start with -----BEGIN PRIVATE KEY-----',
      'c.txt': '',
    };
    const report = await scanned(files, { engines, certificate });
    expect(report).toMatchObject({ verdict: 'clean', notAsked: expect.not.arrayContaining(['secrets']) });
    const [, record] = JSON.parse(readFileSync(certificate, 'utf8')).predicate.engines;
    expect(record).toMatchObject({ name, sha256: hash('sha256', readFileSync(join(BIN, name))) });
    expect(record.version).toMatch(/^\d+\.\d+\.\d+$/);
    expect(record.controls.observed).toBeGreaterThan(10);
  });

  test.skipIf(process.platform === 'win32')('cannot vouch when one file is kept from it', async () => {
    const path = join(folder(), 'wrapper');
    writeFileSync(path, `#!/bin/sh\ngrep -rl skipme . | xargs rm -f\nexec '${join(BIN, name)}' "$@"\n`, {
      mode: 0o755,
    });
    const report = await scanned({ 'a.txt': 'fine', 'b.txt': 'skipme' }, { engines: [{ name, path }] });
    expect(report.verdict).toBe('unavailable');
    expect(report.controls.missing).toContain(`${name} returned 0 of 2 markers from b.txt`);
  });
});

test.each(['gitleaks', 'betterleaks'])('%s still fires the rules that need a file name', async (name) => {
  const files = {
    'a.zip': zip({ 'MAIN.TF': `administrator_login_password = "${PASSWORD}"\n`, 'store.PFX': '' }),
    'NuGet.Config': `<add key="ClearTextPassword" value="${PASSWORD}" />\n`,
    'k8s.yml': `kind: Secret\ndata:\n  entry: ${Buffer.from(PASSWORD).toString('base64')}\n`,
    'shop.php': `array( 'secret_key' => 'sk_${drawToken().slice(4, 33)}' )\n`,
  };
  const { findings } = await scanned(files, { engines: [choose(name)] });
  const said = findings.map(({ path, message }) => `${path} ${message}`).join('\n');
  for (const rule of [
    /a.zip .*hashicorp-tf-password/,
    /a.zip .*pkcs12-file/,
    /Config .*nuget-config/,
    /yml .*kubernetes-secret/,
    /php .*freemius/,
  ])
    expect(said).toMatch(rule);
});

test('engines that agree give one finding, and a waiver covers that token alone', async () => {
  const engines = ENGINE_NAMES.map(choose);
  const line = `use ${drawToken()}\n`;
  const first = await scanned({ 'a.txt': line }, { engines, suggestWaivers: true });
  expect(first.findings).toMatchObject([
    { message: 'a credential (Github, github-pat)', engines: [...ENGINE_NAMES].sort() },
  ]);
  const config = { waivers: first.suggestedWaivers.map((waiver) => ({ ...waiver, reason: 'Never issued' })) };
  expect((await scanned({ 'a.txt': `moved\n${line}` }, { engines, config })).verdict).toBe('clean');
  const other = await scanned({ 'a.txt': `${line}use ${drawToken()}\n` }, { engines: engines.slice(0, 1), config });
  expect(places(other)).toEqual(['secret a.txt: line 2']);
});

test('--secrets-only passes a fork, whose registry is empty, and says what it did not check', () => {
  const args = [folder({ 'a.txt': 'Quillfinch' }), '--secrets-only', '--engine', 'gitleaks'];
  const fork = run('leak-sweep', [...args, '--quiet'], { env: { ...ENV, LEAK_SWEEP_RULES: '' } });
  expect(fork).toMatchObject({ status: 0, stdout: expect.stringContaining('names not checked') });
  const own = run('leak-sweep', args, { env: { ...ENV, LEAK_SWEEP_RULES: REGISTRY } });
  expect(own).toMatchObject({ status: 1, stdout: expect.not.stringContaining('names not checked') });
});

test('doctor runs the controls of each engine that is installed', () => {
  const { status, stdout } = run('leak-sweep', ['doctor'], { env: ENV });
  for (const name of ENGINE_NAMES)
    expect(stdout).toMatch(new RegExp(`^Engine: ${name} [\\d.]+, (\\d+) of \\1 controls`, 'm'));
  expect(status).toBe(0);
});
