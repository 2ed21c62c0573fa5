import { isSeen } from '../extract/places.ts';
import type { Rule } from '../registry/rule.ts';
import { excerptOf } from './excerpt.ts';
import type { Masker } from './mask.ts';
import { type Masked, ownWords } from './masked.ts';
import { locationOf, placeKindOf, type RawFinding } from './raw-finding.ts';
import type { Finding, Gap } from './report.ts';
import { messageOf, remedyOf } from './wording.ts';

/** The one step from a private finding to a public one. Its type admits no text of the user's that is not masked. */
export function publishFinding(raw: RawFinding, rules: readonly Rule[], mask: Masker): Finding<Masked> {
  const { rule, form, place, commits, engines } = raw;
  const kind = placeKindOf(place);
  return {
    rule: typeof rule === 'number' ? mask(rules[rule]?.id ?? '') : ownWords(rule),
    ...mask.place(place.path, locationOf(place)),
    line: place.line,
    message: messageOf(raw, rules, mask),
    remedy: remedyOf(raw),
    form,
    place: kind,
    hidden: !isSeen(kind),
    commits,
    engines,
  };
}

/** Adds what only `--reveal` may show. */
export function revealFinding(finding: Finding<Masked>, raw: RawFinding, rules: readonly Rule[]): Finding {
  const { rule, place, picture } = raw;
  const { excerpt, highlight } = excerptOf(raw);
  const first = typeof rule === 'number' ? rules[rule]?.names[0] : undefined;
  const name = raw.name ?? first;
  const aliasOf = name === first ? undefined : first;
  const matched = excerpt.slice(...highlight);
  return {
    ...finding,
    path: place.path,
    location: locationOf(place),
    name,
    aliasOf,
    matched,
    excerpt,
    highlight,
    picture,
  };
}

export function publishGap({ path, location, ...gap }: Gap, mask: Masker): Gap<Masked> {
  const place = mask.place(path ?? '', location ?? '');
  return { ...gap, path: path === undefined ? path : place.path, location: location ? place.location : undefined };
}
