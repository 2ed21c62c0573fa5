// Digests of what is itself secret: the registry, and paths that hold a withheld name.
import { type KeyObject, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import { identityOf } from '../match/names/parse-name.ts';
import { type Allowance, meaningOf, type Rule } from '../registry/rule.ts';
import { type Peppered, withPeppers } from './pepper.ts';

/** A registry with fewer names could be guessed whole, however slow its digest. */
const SAFE_NAME_COUNT = 20;

/** A stored digest has exactly one of these fields. A newly computed one always has `scrypt`. */
export interface SecretDigest {
  scrypt?: string;
  peppered?: Peppered;
}

export interface DigestedRegistry {
  rules: readonly Rule[];
  allowances?: readonly Allowance[];
}

async function slowDigest(texts: Iterable<string>, salt: string): Promise<string> {
  const derive = promisify<string, string, number, Buffer>(scrypt);
  return (await derive([...new Set(texts)].sort().join('\0'), salt, 32)).toString('hex');
}

/** For texts few enough to be guessed. */
export async function pepperedDigest(texts: Iterable<string>, salt: string, key?: KeyObject): Promise<SecretDigest> {
  const slow = await slowDigest(texts, salt);
  return { scrypt: slow, peppered: withPeppers(slow, salt, key) };
}

function meaningOfAllowance({ id, reason, name, form, text, paths = [], expires, ...others }: Allowance): string {
  // A new field fails to compile here until it is either digested or left out by name.
  others satisfies Record<string, never>;
  return JSON.stringify(['allow', name, form, text, paths.toSorted(), expires]);
}

/** What the rules match and what is allowed all the same: not ids, reasons, order or file format. */
function meaningsOf({ rules, allowances = [] }: DigestedRegistry): string[] {
  const allowed = new Set(allowances.flatMap(({ name }) => (name === undefined ? [] : identityOf(name))));
  // Allowing a rule's first name allows its aliases too, so there it matters which name is first.
  const firstNames =
    allowed.size > 0 ? rules.filter(({ names }) => names[1] && allowed.has(identityOf(names[0] ?? ''))) : [];
  return [
    ...rules.map(meaningOf),
    ...allowances.map(meaningOfAllowance),
    ...firstNames.map(({ names }) => JSON.stringify(['first', identityOf(names[0] ?? ''), names.toSorted()])),
  ];
}

export async function registryDigest(registry: DigestedRegistry, salt: string, key?: KeyObject): Promise<SecretDigest> {
  const meanings = meaningsOf(registry);
  const names = new Set(registry.rules.flatMap(({ names }) => names[0] ?? []));
  return names.size < SAFE_NAME_COUNT
    ? pepperedDigest(meanings, salt, key)
    : { scrypt: await slowDigest(meanings, salt) };
}

/** The part of a computed digest that may be written down. */
export function storable({ scrypt, peppered }: SecretDigest): SecretDigest {
  return peppered ? { peppered } : { scrypt };
}

/** Both must have the same salt. It is `unknown` when the two runs had no pepper in common. */
export function compareDigests(a: SecretDigest, b: SecretDigest): 'same' | 'different' | 'unknown' {
  if (a.scrypt && b.scrypt) return a.scrypt === b.scrypt ? 'same' : 'different';
  if (!a.peppered || !b.peppered) return 'different';
  const shared = Object.keys(a.peppered).find((id) => b.peppered?.[id]);
  if (shared === undefined) return 'unknown';
  return a.peppered[shared] === b.peppered[shared] ? 'same' : 'different';
}
