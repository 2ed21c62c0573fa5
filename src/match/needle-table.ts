// Deriving the forms of a long list of names takes longer than searching a site. So the needles are made once, and
// threads are sent this table of them. A thread unpacks only the needles that its texts hit.
import type { Rule } from '../registry/rule.ts';
import { SHORTEST_IN_COMPOUND } from './conditions/rare-words.ts';
import { createFold, type Fold } from './fold.ts';
import { type Opening, openingsOf } from './interrupted.ts';
import { mayBeMisspelt } from './misspelt.ts';
import { type Needle, needlesOf } from './needle.ts';
import { type Key, type PackedKeys, packKeys } from './prefilter.ts';
import { isLongName } from './whole-name.ts';

/** Plain data, which is cheap to send to a thread. */
export interface NeedleTable {
  keys: PackedKeys;
  /** The keys after this many are those of openings. */
  needleCount: number;
  /** The JSON of each needle and opening, in the order of their keys, and where each ends. */
  json: string;
  ends: Int32Array;
}

export function foldFor(rules: readonly Rule[]): Fold {
  return createFold(rules.flatMap(({ names, except = [] }) => (except.length > 0 ? [...names, ...except] : names)));
}

/** The conditions that never hold where a letter follows. */
const WHOLE_WORDS = new Set(['written-as-name', 'capitalised', 'capitals', 'login', 'with-person', 'address']);

function keyOf(needle: Needle): Key {
  const { symbols, condition } = needle;
  const mayEndCompound = condition === 'rare-word' && symbols.length >= SHORTEST_IN_COMPOUND;
  return {
    symbols,
    mustStartWord: !mayEndCompound && !isLongName(needle),
    mustEndWord: WHOLE_WORDS.has(condition),
    mayBeMisspelt: mayBeMisspelt(needle),
  };
}

const keyOfOpening = ({ symbols }: Opening): Key => ({
  symbols,
  mustStartWord: false,
  mustEndWord: true,
  mayBeMisspelt: false,
});

export function needleTableOf(rules: readonly Rule[]): NeedleTable {
  const fold = foldFor(rules);
  const needles = needlesOf(rules, fold);
  const openings = openingsOf(needles, fold);
  const entries = [...needles, ...openings].map((entry) => JSON.stringify(entry));
  let end = 0;
  return {
    keys: packKeys([...needles.map(keyOf), ...openings.map(keyOfOpening)]),
    needleCount: needles.length,
    json: entries.join(''),
    ends: new Int32Array(entries.map(({ length }) => (end += length))),
  };
}

/** One thread's view of a table. */
export class Needles {
  readonly #table: NeedleTable;
  readonly #unpacked: (Needle | Opening | undefined)[];
  #all: Needle[] | undefined;

  constructor(table: NeedleTable) {
    this.#table = table;
    this.#unpacked = new Array(table.ends.length).fill(undefined);
  }

  at(number: number): Needle | Opening {
    const { json, ends } = this.#table;
    this.#unpacked[number] ??= JSON.parse(json.slice(number > 0 ? ends[number - 1] : 0, ends[number]));
    return this.#unpacked[number] as Needle | Opening;
  }

  /** For a number that is known to be no opening's. */
  needleAt(number: number): Needle {
    return this.at(number) as Needle;
  }

  all(): Needle[] {
    this.#all ??= Array.from({ length: this.#table.needleCount }, (_, number) => this.needleAt(number));
    return this.#all;
  }
}
