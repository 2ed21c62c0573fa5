import { UNSPACED } from '../match/edges.ts';
import { spellingsOf } from '../match/spellings.ts';
import type { Rule } from './rule.ts';

/** Everyday words that are also borne by companies, products and projects. */
const EVERYDAY = new Set(
  (
    'access action active advance alpha anchor apex apple arch array atlas author base beacon beta bird black block blue ' +
    'bolt book border bridge bright build canvas capital carbon cargo center chain change channel chart check circle ' +
    'city class clear client cloud code common company compass content context core current customer data delta design ' +
    'direct docs drive echo edge element engine event example express field file first flex float flow focus font form ' +
    'forward frame front future general global gold graph green grid ground group guide header help home icon image index ' +
    'input item kernel label level light line link list live local logic loop main make mark market match matrix medium ' +
    'menu meta method mobile mode model module monday name native network next node north note notion number object ' +
    'office open option oracle orange order page path phase pilot pipe plain point power prime print process product ' +
    'project public python quick range record release remote report result ring root safe sample scale scope script search ' +
    'section segment server service share shell shift side sign signal simple site slack snap source space span spark ' +
    'spring square stack standard star start state static step stream string stripe style system table target team ' +
    'test text time title total tree true type unit unity user value vector version view visa wave white window wise word ' +
    'work world zero zoom'
  ).split(' '),
);

function troubleWith(name: string): string | undefined {
  if (name.length > 20) return undefined;
  const bare = spellingsOf(name, { exact: true }).at(-1) ?? name;
  if (EVERYDAY.has(bare.toLowerCase())) return 'is an everyday word';
  if (/[a-z\d]{4}/i.test(bare)) return undefined;
  const letters = bare.match(/[\p{L}\p{Nd}]/gu)?.length ?? 0;
  return letters < (UNSPACED.test(bare) ? 2 : 4) ? 'is very short' : undefined;
}

/** Warns of a rule that will raise false alarms, unless its author has already reckoned with them. */
export function adviceOn({ id, names, exact, except }: Rule): string | undefined {
  if (exact || except?.length) return undefined;
  const trouble = names.map(troubleWith).find(Boolean);
  return trouble && `a name of rule ${id} ${trouble} and may raise false alarms; consider "match: exact" or "except"`;
}
