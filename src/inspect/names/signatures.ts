import { placeIn } from '../../extract/driver.ts';
import type { PlaceKind } from '../../extract/places.ts';
import type { TextPiece } from '../../extract/types.ts';
import { isStockValue } from '../boilerplate.ts';
import { linesOf } from '../lines.ts';
import { byteString, type NameKind, type OnName } from './mention.ts';
import { findProperNames } from './proper-names.ts';

const PERSON_FIELD = /(?:author|creator|(?:modified|saved) by|artist|owner(?: ?name)?|manager|by-?line)$/i;
const COMPANY_FIELD = /company$/i;
/** One name or login, and not a list or a sentence. Initials alone tell too little. */
const ONE_NAME = /^(?!\p{Lu}{1,3}$)\p{L}[\p{L}\p{M}\d.'’&_-]{2,40}(?: [\p{L}\p{M}\d.'’&-]{1,30}){0,4}$/u;

const isField = (kind?: PlaceKind): boolean => kind === 'reviewer' || kind === 'property';

/** Finds the values of fields that hold a name by their nature, such as the author, whatever their case. */
export function findSignatures(piece: TextPiece, text: Buffer, onName: OnName): void {
  for (const { from, to, kind: placeKind } of linesOf(piece, text, isField)) {
    const value = to - from < 200 ? text.toString('utf8', from, to).trim() : '';
    if (!ONE_NAME.test(value) || isStockValue(value)) continue;
    const { label } = placeIn(piece, from);
    if (placeKind !== 'reviewer' && !PERSON_FIELD.test(label) && !COMPANY_FIELD.test(label)) continue;
    let kind: NameKind = COMPANY_FIELD.test(label) ? 'organisation' : 'person';
    let names = 0;
    findProperNames(byteString(Buffer.from(value)), (name) => {
      names++;
      if (name.kind === 'organisation') kind = name.kind;
    });
    if (names <= 1) onName({ text: value, kind, isSure: true, isDistinctive: true }, from, to);
  }
}
