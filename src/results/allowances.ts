import { exclusionTest } from '../candidate/walk.ts';
import { identityOf } from '../match/names/parse-name.ts';
import type { Allowance, Rule } from '../registry/rule.ts';
import type { Surroundings } from './context.ts';
import { groupBy } from './group-by.ts';
import { counted, type Mask, type Masked, safe } from './masked.ts';
import type { RawFinding } from './raw-finding.ts';
import { hasExpired } from './waivers.ts';

export interface Allowed {
  /** The findings that no allowance covers. */
  findings: readonly RawFinding[];
  /** The paths on which an allowance was used, unmasked. */
  paths: Set<string>;
  /** The last day on which all the allowances used still hold. */
  expires?: string;
  narrowings: Masked[];
  warnings: Masked[];
}

const INLINE_TAG = /<\/?(?:a|abbr|b|code|em|i|mark|s|small|span|strong|su[bp]|u)(?:\s[^<>]*)?>|&nbsp;/gi;
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/**
 * Text as phrases are compared: without case, accents and inline markup, with a space for whatever parts two words.
 * The end of a sentence or of a block is a full stop, so "I met Paul. Fox signed" does not hold the phrase "Paul Fox".
 */
function plain(text: string): string {
  return text
    .replace(INLINE_TAG, ' ')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, (gap) => (/[.!?]\s|\n\s*\n|<\//.test(gap) ? ' . ' : ' '));
}

const phraseOf = (text: string): string => plain(text).replace(/^[ .]+|[ .]+$/g, '');

/** Whether the match lies within the phrase, which begins and ends on the edge of a word or of the match. */
function liesWithin(phrase: string, { before, matched, after }: Surroundings): boolean {
  const head = plain(before);
  const match = plain(matched).trim();
  const text = head + match + plain(after);
  const [start, end] = [head.length, head.length + match.length];
  const isEdge = (at: number): boolean =>
    at === start || at === end || at === 0 || at === text.length || isWordBreak(text.slice(at - 1, at + 1));
  for (let at = text.indexOf(phrase); at >= 0 && at <= start; at = text.indexOf(phrase, at + 1))
    if (at + phrase.length >= end && isEdge(at) && isEdge(at + phrase.length)) return true;
  return false;
}

const isWordBreak = (pair: string): boolean => pair.includes(' ') || WITHOUT_SPACES.test(pair);

/** Returns a function that says whether an allowance covers a finding. A rule's first name stands for its aliases too. */
async function coverOf({ name, form, text, paths = [] }: Allowance, rules: readonly Rule[]) {
  const globOf = await exclusionTest(paths.flatMap((glob) => [glob, `${glob.replace(/\/+$/, '')}/**`]));
  const identity = name && identityOf(name);
  const isNamed = new Map<string, boolean>();
  const phrase = text === undefined ? undefined : phraseOf(text);

  function coversName(listed = ''): boolean {
    if (!isNamed.has(listed)) isNamed.set(listed, identityOf(listed) === identity);
    return isNamed.get(listed) === true;
  }

  return (finding: RawFinding): boolean =>
    // A secret, a failed redaction and hidden content are no matter of names.
    typeof finding.rule === 'number' &&
    (name === undefined || coversName(rules[finding.rule]?.names[0]) || coversName(finding.name)) &&
    (form === undefined || form === finding.form) &&
    (paths.length === 0 || globOf(finding.place.path) !== undefined) &&
    (phrase === undefined ? name !== undefined : phrase !== '' && liesWithin(phrase, finding));
}

/** Takes out what `allow:` covers. Its entries are as secret as the registry, so only their ids and counts are told. */
export async function applyAllowances(
  findings: readonly RawFinding[],
  { rules, allowances }: { rules: readonly Rule[]; allowances: readonly Allowance[] },
  mask: Mask,
  now: Date,
): Promise<Allowed> {
  const inForce = allowances.filter(({ expires }) => !hasExpired(expires, now));
  const covers = await Promise.all(inForce.map((allowance) => coverOf(allowance, rules)));
  const byAllowance = groupBy(findings, (finding) => inForce[covers.findIndex((test) => test(finding))]);
  const left = byAllowance.get(undefined) ?? [];
  byAllowance.delete(undefined);
  const allowed = [...byAllowance.values()].flat();
  const paths = new Set(allowed.map(({ place }) => place.path));
  const narrowing = safe`${counted(allowed.length, 'findings')} in ${counted(paths.size, 'files')} allowed by ${counted(byAllowance.size, 'allowances')} of the registry`;
  return {
    findings: left,
    paths,
    expires: [...byAllowance.keys()].map((allowance) => allowance?.expires).sort()[0],
    narrowings: allowed.length > 0 ? [narrowing] : [],
    warnings: allowances
      .filter((allowance) => !byAllowance.has(allowance))
      .map(({ id, expires }) =>
        hasExpired(expires, now)
          ? safe`allowance ${mask(id)} expired on ${mask(expires ?? '')}`
          : safe`allowance ${mask(id)} was not used`,
      ),
  };
}
