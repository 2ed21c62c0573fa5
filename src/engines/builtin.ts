import { frame, MARKER_KEYWORD, markerOf } from '../controls/markers.ts';
import { CANARY_PHRASE } from '../controls/phrase.ts';
import { createMatcher, type Matcher, type NearMisses } from '../match/matcher.ts';
import { type NeedleTable, needleTableOf } from '../match/needle-table.ts';
import type { Rule } from '../registry/rule.ts';
import type { Answer, Engine } from './engine.ts';

/** Markers and the canary phrase are names to the matcher like any other, found in the same pass. */
const CONTROL_RULES: readonly Rule[] = [
  { id: 'canary', names: [CANARY_PHRASE], match: 'full' },
  { id: 'marker', names: [MARKER_KEYWORD], match: 'full' },
];

const tables = new WeakMap<readonly Rule[], NeedleTable>();

/** The needles of the rules and of the controls. They are made once for a registry, and every thread is sent them. */
export function builtinTableOf(rules: readonly Rule[]): NeedleTable {
  const table = tables.get(rules) ?? needleTableOf([...rules, ...CONTROL_RULES]);
  tables.set(rules, table);
  return table;
}

/** A matcher that shares the engine's table, and finds the rules alone. */
export async function createRuleMatcher(rules: readonly Rule[], table = builtinTableOf(rules)): Promise<Matcher> {
  const match = await createMatcher(rules, table);
  return (text, options) => match(text, options).filter(({ rule }) => rule < rules.length);
}

export async function createBuiltinEngine(rules: readonly Rule[], table: NeedleTable, nonce: string): Promise<Engine> {
  const [canaryRule, markerRule] = [rules.length, rules.length + 1];
  const match = await createMatcher(rules, table);
  return {
    search(projection) {
      const { framed, start } = frame(projection, nonce);
      const end = start + projection.text.length;
      const answer: Required<Answer> = { hits: [], canaries: [], markers: 0, passedOver: [], othersSurnames: [] };
      const nearMisses: NearMisses = {
        onPassedOver: (rule) => void answer.passedOver.push(rule),
        onOthersSurname: (word) => void answer.othersSurnames.push(word),
      };
      for (const hit of match(framed, { ocr: projection.ocr, from: start, to: end, nearMisses })) {
        if (hit.rule === markerRule) {
          const marker = markerOf(nonce, projection.id, hit.start === 0 ? 'H' : 'T');
          const isInPlace = hit.start === 0 || hit.start === end + 1;
          if (isInPlace && framed.toString('latin1', hit.start, hit.start + marker.length) === marker) answer.markers++;
        } else if (hit.start < start || hit.end > end) continue;
        else if (hit.rule === canaryRule) answer.canaries.push(hit.start - start);
        else answer.hits.push(Object.assign(hit, { start: hit.start - start, end: hit.end - start }));
      }
      return answer;
    },
  };
}
