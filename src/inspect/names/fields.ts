// Names that a field's role gives away, whatever their case: an author, a company, the folders of a link.
import { placeIn } from '../../extract/driver.ts';
import type { PlaceKind } from '../../extract/places.ts';
import type { TextPiece } from '../../extract/types.ts';
import { isStockValue } from '../boilerplate.ts';
import { linesOf } from '../lines.ts';
import { byteString, decoded, type NameKind, type OnName } from './mention.ts';
import { findNamesInPath } from './paths.ts';
import { findProperNames } from './proper-names.ts';

const PERSON_FIELD = /(?:author|creator|(?:modified|saved) by|artist|owner(?: ?name)?|manager|by-?line|user name)$/i;
const COMPANY_FIELD = /company$/i;
const LONGEST_FIELD = 500;

/** One name or login, and not a list or a sentence. Initials alone and account numbers tell too little. */
const ONE_NAME =
  /^(?!\p{Lu}{1,3}$|[\da-f]{12}|S-1-)\p{L}[\p{L}\p{M}\d.'’&_-]{1,40}(?: [\p{L}\p{M}\d.'’&-]{1,30}){0,4}$/u;
/** As a company's directory writes a person: "Whitlock, Dana B." */
const SURNAME_FIRST = /^((?:\p{Ll}+ ){0,2}[\p{L}'’-]+), (\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}.]*)?)$/u;
/** What follows the host of a link, or the drive of a file's path. */
const PATH = /^(\w+:\/\/[^/]*|[A-Z]:|\.{0,2})([\\/][^?#]+)/;

const isField = (kind?: PlaceKind): boolean =>
  kind === 'reviewer' || kind === 'property' || kind === 'alt-text-or-link';

/** Reports the value of an author's or a company's field, if it is one name. */
function readValue(written: string, role: NameKind, onName: (text: string, kind: NameKind) => void): void {
  const kinds: NameKind[] = [];
  const namesIn = (text: string): void =>
    findProperNames(byteString(Buffer.from(text)), ({ kind }) => kinds.push(kind));
  namesIn(written);
  const kind = kinds.includes('organisation') ? 'organisation' : role;
  const value = kind === 'person' ? written.replace(SURNAME_FIRST, '$2 $1') : written;
  if (ONE_NAME.test(value) && !isStockValue(value) && (value !== written || kinds.length <= 1)) onName(value, kind);
}

export function findNamesInFields(piece: TextPiece, text: Buffer, onName: OnName): void {
  for (const { from, to, kind: placeKind } of linesOf(piece, text, isField)) {
    if (to - from > LONGEST_FIELD) continue;
    const field = byteString(text.subarray(from, to));
    const [, root = '', path] = PATH.exec(field) ?? [];
    const pathStart = from + root.length;
    if (path) findNamesInPath(path, (name, start, end) => onName(name, pathStart + start, pathStart + end));

    const { label } = placeIn(piece, from);
    const role = COMPANY_FIELD.test(label) ? 'organisation' : 'person';
    if (role === 'person' && placeKind !== 'reviewer' && !PERSON_FIELD.test(label)) continue;
    for (const { 0: value, index } of field.matchAll(/[^; ][^;]*/g)) {
      readValue(decoded(value).trim(), role, (text, kind) =>
        onName({ text, kind, isSure: true, isDistinctive: true }, from + index, from + index + value.length),
      );
    }
  }
}
