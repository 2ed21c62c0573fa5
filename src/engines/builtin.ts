import { frame, markerOf, markerPrefix } from '../controls/markers.ts';
import { CANARY_PHRASE } from '../controls/phrase.ts';
import { createMatcher } from '../match/matcher.ts';
import type { Rule } from '../registry/rule.ts';
import type { Answer, Engine } from './engine.ts';

/** The built-in matcher. Markers and the canary phrase are names to it like any other, found in the same pass. */
export async function createBuiltinEngine(rules: readonly Rule[], nonce: string): Promise<Engine> {
  const [canaryRule, markerRule] = [rules.length, rules.length + 1];
  const match = await createMatcher([
    ...rules,
    { id: 'canary', names: [CANARY_PHRASE], match: 'full' },
    { id: 'marker', names: [markerPrefix(nonce)], match: 'full' },
  ]);
  return {
    search(projection) {
      const { framed, start } = frame(projection, nonce);
      const end = start + projection.text.length;
      const answer: Required<Answer> = { hits: [], canaries: [], markers: 0, passedOver: 0 };
      const onPassedOver = (): void => void answer.passedOver++;
      for (const hit of match(framed, { ocr: projection.ocr, from: start, to: end, onPassedOver })) {
        if (hit.rule === markerRule) {
          const marker = markerOf(nonce, projection.id, hit.start === 0 ? 'H' : 'T');
          const isInPlace = hit.start === 0 || hit.start === end + 1;
          if (isInPlace && framed.toString('latin1', hit.start, hit.start + marker.length) === marker) answer.markers++;
        } else if (hit.start < start || hit.end > end) continue;
        else if (hit.rule === canaryRule) answer.canaries.push(hit.start - start);
        else answer.hits.push({ ...hit, start: hit.start - start, end: hit.end - start });
      }
      return answer;
    },
  };
}
