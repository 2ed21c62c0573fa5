import { exclusionTest } from '../candidate/walk.ts';
import { identityOf } from '../match/names/parse-name.ts';
import type { Allowance, Rule } from '../registry/rule.ts';
import { readableAround } from './excerpt.ts';
import { groupBy } from './group-by.ts';
import { counted, type Masked, ownWords, safe } from './masked.ts';
import { liesWithin, type PlainSpan, plainPhrase, plainSpan } from './phrases.ts';
import type { RawFinding } from './raw-finding.ts';
import { hasExpired } from './waivers.ts';

export interface Allowed {
  /** The findings that no allow entry covers. */
  findings: readonly RawFinding[];
  /** The paths on which an entry was used, unmasked. */
  paths: Set<string>;
  /** The last day on which all the entries used still hold. */
  expires?: string;
  narrowings: Masked[];
  warnings: Masked[];
}

/** A finding as allow entries are compared with it. */
interface Subject {
  finding: RawFinding;
  /** The identities of the name that matched and of its rule's first name, which stands for its aliases too. */
  names: readonly string[];
  span?: PlainSpan;
}

/** Returns a function that says whether an entry covers a finding. */
async function testOf({ name, form, text, paths = [] }: Allowance): Promise<(subject: Subject) => boolean> {
  const globOf = await exclusionTest(paths.flatMap((glob) => [glob, `${glob.replace(/\/+$/, '')}/**`]));
  const identity = identityOf(name ?? '');
  const phrase = plainPhrase(text ?? '');
  return ({ finding, names, span }) =>
    (name === undefined ? span !== undefined && liesWithin(phrase, span) : names.includes(identity)) &&
    (form === undefined || form === finding.form) &&
    (paths.length === 0 || globOf(finding.place.path) !== undefined);
}

/** The first entry that covers each finding. A secret, a failed redaction and hidden content cannot be allowed. */
async function groupByEntry(
  findings: readonly RawFinding[],
  rules: readonly Rule[],
  entries: readonly Allowance[],
): Promise<Map<Allowance | undefined, RawFinding[]>> {
  const tests = await Promise.all(entries.map(testOf));
  const hasPhrases = entries.some(({ text }) => text !== undefined);
  const identities = new Map<string, string>();
  const identify = (name: string): string => {
    if (!identities.has(name)) identities.set(name, identityOf(name));
    return identities.get(name) as string;
  };
  return groupBy(findings, (finding) => {
    if (entries.length === 0 || typeof finding.rule !== 'number') return undefined;
    const names = [rules[finding.rule]?.names[0], finding.name].flatMap((name) => (name ? identify(name) : []));
    const subject = { finding, names, span: hasPhrases ? plainSpan(readableAround(finding)) : undefined };
    return entries[tests.findIndex((covers) => covers(subject))];
  });
}

/** An entry's id is the number of its registry and its line. */
function describeEntry({ id }: Allowance): Masked {
  const [registry, line] = id.split(':').map(Number) as [number, number];
  return safe`the allow entry on line ${line} of registry ${registry}`;
}

function describeExpired(entry: Allowance): Masked {
  return safe`${describeEntry(entry)} expired on ${ownWords(entry.expires ?? '')}; renew or remove it`;
}

/** Takes out what `allow:` covers. Its entries are as secret as the registry, so only their lines and counts are told. */
export async function applyAllowances(
  findings: readonly RawFinding[],
  { rules, allowances }: { rules: readonly Rule[]; allowances: readonly Allowance[] },
  { now, isPartial }: { now: Date; isPartial?: boolean },
): Promise<Allowed> {
  const inForce = allowances.filter(({ expires }) => !hasExpired(expires, now));
  const expired = allowances.filter(({ expires }) => hasExpired(expires, now));
  const byEntry = await groupByEntry(findings, rules, inForce);
  const left = byEntry.get(undefined) ?? [];
  byEntry.delete(undefined);
  const allowed = [...byEntry.values()].flat();
  const paths = new Set(allowed.map(({ place }) => place.path));
  const entries = byEntry.size === 1 ? safe`1 allow entry` : counted(byEntry.size, 'allow entries');

  const unused = isPartial ? [] : inForce.filter((entry) => !byEntry.has(entry));

  let listed: Set<string> | undefined;
  function describeUnused(entry: Allowance): Masked {
    listed ??= new Set(rules.flatMap(({ names }) => names.map(identityOf)));
    const check = entry.paths ? safe`check that its paths start at the scanned folder, or ` : safe``;
    return entry.name === undefined || listed.has(identityOf(entry.name))
      ? safe`${describeEntry(entry)} was not used; ${check}remove it if it is no longer needed`
      : safe`${describeEntry(entry)} was not used, as no rule has its name; write the name as it is listed`;
  }

  return {
    findings: left,
    paths,
    expires: [...byEntry.keys()].map((entry) => entry?.expires).sort()[0],
    narrowings:
      allowed.length > 0
        ? [safe`${counted(allowed.length, 'findings')} in ${counted(paths.size, 'files')} accepted by ${entries}`]
        : [],
    warnings: [...expired.map(describeExpired), ...unused.map(describeUnused)],
  };
}
