// Whatever let a name pass must stop doing so, for --since and for the gate, once it is taken back.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gate } from '../../src/commands/gate.ts';
import { verify } from '../../src/commands/verify.ts';
import { tar } from '../extract/archive-builders.ts';
import { folder } from '../support/files.ts';
import { BASE, differences, NAME, NAMES, readJson, reasons, SITE, site, waiversFor } from './support.ts';

async function passedBy(made, options) {
  const { root, out, certificate, sweep } = made;
  const ledger = join(out, 'ledger.jsonl');
  expect((await sweep({ ...options, ledger })).verdict).toBe('clean');
  const ask = (more) => gate({ ...BASE, paths: [root], ledger, ...more });
  expect((await ask(options)).verdict).toBe('clean');
  expect(readFileSync(certificate, 'utf8') + readFileSync(ledger, 'utf8')).not.toMatch(NAMES);
  return {
    ask,
    check: (more) => verify({ certificate, paths: [root], config: {}, ...more }),
    again: (more) => sweep({ since: certificate, certificate: undefined, ...more }),
  };
}

test('an allowance passes only while it stands, and is counted but never named', async () => {
  const made = site({ ...SITE, 'quillfinch.md': 'On Quillfinch' });
  const allow = 'allow: [{ name: Quillfinch, reason: A partner of ours, expires: 2099-01-01 }]';
  const rules = { ...BASE.rules, files: [join(folder({ 'allow.yaml': allow }), 'allow.yaml')] };
  const { ask, check, again } = await passedBy(made, { rules });
  const { narrowings } = readJson(made.certificate).predicate;
  expect(narrowings).toContainEqual(expect.stringContaining('1 allow entry'));
  expect(narrowings.join()).not.toContain('partner');
  expect((await check({ rules })).verdict).toBe('clean');

  expect(reasons(await ask())).toEqual(['rules-changed']);
  expect((await again()).verdict).toBe('findings');

  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime('2099-01-02');
  expect(reasons(await ask({ rules }))).toEqual(['waiver-expired']);
  expect(differences(await check())).toEqual(['waiver-expired']);
  expect((await again({ rules })).verdict).toBe('findings');
});

test('an exclusion inside an archive passes only while it is given', async () => {
  const made = site({ ...SITE, 'pack.tar': tar([{ name: 'app.js.map', content: NAME }]) });
  const { ask, check, again } = await passedBy(made, { exclude: ['*.map'] });
  expect(await check()).toMatchObject({ verdict: 'clean', narrowings: [expect.stringContaining('in archives')] });
  expect(reasons(await ask())).toEqual(['exclusion-withdrawn']);
  expect(differences(await again())).toEqual(['c1 pack.tar']);
});

test('a file of waivers passes only while it is given', async () => {
  const made = site({ 'a.md': NAME });
  const text = JSON.stringify({ waivers: waiversFor(await made.sweep({ suggestWaivers: true })) });
  const { ask, again } = await passedBy(made, { waivers: [join(folder({ 'w.yaml': text }), 'w.yaml')] });
  expect(reasons(await ask())).toEqual(['waivers-changed']);
  expect(differences(await again())).toEqual(['c1 a.md']);
});
