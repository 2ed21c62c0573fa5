// A pepper is a secret that goes into a digest and is never stored with it. Without it, no guess can be tested.
import { createHmac, type KeyObject, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { Refusal } from '../refusal.ts';

const SHORTEST = 16;

export const SHARE_PEPPER = 'Set LEAK_SWEEP_PEPPER to the same random text on every machine.';

/** One digest for each pepper that the run had, by the pepper's id. */
export type Peppered = Record<string, string>;

/** Makes the file appear whole, and never replaces one, since several runs may start at once. */
function createOnce(file: string, content: string): void {
  const draft = `${file}.${randomBytes(6).toString('hex')}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, content, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch {
    // Either another run has created it, or the caller's read will fail.
  } finally {
    rmSync(draft);
  }
}

/** This user's pepper, made on first use. If it cannot be stored, each run gets a new one. */
function storedPepper(): string {
  const fresh = randomBytes(32).toString('hex');
  try {
    const { XDG_STATE_HOME: state = '' } = process.env;
    const file = join(isAbsolute(state) ? state : join(homedir(), '.local', 'state'), 'leak-sweep', 'pepper');
    if (!existsSync(file)) createOnce(file, `${fresh}\n`);
    const stored = readFileSync(file, 'utf8').trim();
    return stored.length >= SHORTEST ? stored : fresh;
  } catch {
    return fresh;
  }
}

/** A signing key serves as a second pepper, so machines that share one need no other secret. */
function peppers(key: KeyObject | undefined): (string | Buffer)[] {
  const given = process.env.LEAK_SWEEP_PEPPER?.trim();
  if (given && given.length < SHORTEST) {
    const message = `LEAK_SWEEP_PEPPER has fewer than ${SHORTEST} characters`;
    throw new Refusal('usage', message, 'Use a random text, such as "openssl rand -hex 32" prints.');
  }
  return [given || storedPepper(), ...(key ? [key.export({ type: 'pkcs8', format: 'der' })] : [])];
}

/** The ids depend on the salt, so they do not link one owner's certificates. */
export function withPeppers(digest: string, salt: string, key: KeyObject | undefined): Peppered {
  const pairs = peppers(key).map((pepper) => {
    const mac = (text: string): string => createHmac('sha256', pepper).update(text).digest('hex');
    return [mac(`id ${salt}`).slice(0, 16), mac(`digest ${digest}`)];
  });
  return Object.fromEntries(pairs);
}
