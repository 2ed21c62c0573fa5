import { createHash } from 'node:crypto';
import type { Projection } from '../controls/markers.ts';
import type { NeedleTable } from '../match/needle-table.ts';
import type { Rule } from '../registry/rule.ts';
import { createRuleMatcher } from './builtin.ts';
import { type Answer, addFinders, type Engine, type EngineHit, SECRET } from './engine.ts';
import { type Piece, PieceWriter, sanitised, type Tree } from './scan-tree/pieces.ts';
import { PLAIN_SUFFIX } from './scan-tree/suffixes.ts';

/** What an external engine found, placed in the text with this key. */
export interface Reported {
  key: string;
  start: number;
  end: number;
  isNear: boolean;
  finds: number | 'name' | 'secret';
  /** The text as the engine gave it. */
  value: string;
  engine: string;
  detector?: string;
}

/**
 * An external engine reports only after it has read everything, when the maps from texts to places are long freed.
 * So a scan takes two rounds. The first writes each text into the engines' trees. The second extracts again the few
 * files in which they reported something, and turns those reports into hits with places.
 */
export type Round = { trees: readonly Tree[] } | { reported: ReadonlyMap<string, readonly Reported[]> };

/** What one task wrote for the external engines. */
export interface Shown {
  /** By the key of each text: whether it was read from pixels. */
  texts: Map<string, boolean>;
  /** For each tree. A text that this thread has written before is not written again. */
  pieces: Piece[][];
}

/** The engine for one task's content. */
export interface TaskEngine extends Engine {
  finish(): Shown;
}

function keyOf({ text, suffix = PLAIN_SUFFIX, ocr }: Projection): string {
  return createHash('sha256').update(`${suffix} ${ocr}\n`).update(text).digest('base64');
}

/** Secrets that overlap are one, whichever engines and detectors saw them. */
function secretsIn(reported: readonly Reported[]): EngineHit[] {
  const hits: EngineHit[] = [];
  for (const isNear of [false, true]) {
    let last: EngineHit | undefined;
    const secrets = reported.filter((one) => one.finds === 'secret' && one.isNear === isNear);
    for (const { start, end, engine, detector = '' } of secrets.sort((a, b) => a.start - b.start)) {
      const around = isNear ? hits.find((hit) => start >= hit.start && end <= hit.end) : undefined;
      if (around) last = around;
      else if (!last || start >= last.end) {
        last = { rule: SECRET, start, end, isNear };
        hits.push(last);
      }
      last.end = Math.max(last.end, end);
      addFinders(last, { engines: [engine], detectors: [detector] });
    }
  }
  return hits;
}

/** Turns the engines' reports into hits. One of a registry's rule counts only if the built-in matcher confirms it. */
async function createReporter(
  rules: readonly Rule[],
  needles: NeedleTable,
): Promise<(text: Projection, reported: readonly Reported[]) => Answer> {
  const match = await createRuleMatcher(rules, needles);
  return ({ text, ocr }, reported) => {
    const hits = secretsIn(reported);
    const proposed: Reported[] = [];
    const enginesAt = new Map<string, string[]>();
    for (const one of reported) {
      const { finds, start, end, engine, value } = one;
      if (finds === 'secret') continue;
      if (one.isNear) {
        // Only the engine has seen the decoded words around it, so no excepted phrase can be ruled out.
        for (const { rule } of match(Buffer.from(value)))
          if (!rules[rule]?.except?.length) hits.push({ rule, start, end, engines: [engine], isNear: true });
        continue;
      }
      proposed.push(one);
      enginesAt.set(`${finds} ${start}`, [...new Set(enginesAt.get(`${finds} ${start}`)).add(engine)]);
    }
    for (const hit of proposed.length > 0 ? match(text, { ocr, proposed }) : []) {
      const engines = enginesAt.get(`${rules[hit.rule]?.pattern === undefined ? 'name' : hit.rule} ${hit.start}`);
      if (engines) hits.push({ ...hit, engines });
    }
    return { hits, canaries: [], markers: 0 };
  };
}

/** Makes each task's engine for a round. In the first, the built-in matcher searches while the texts are written. */
export async function joinRound(
  round: Round,
  { rules, needles, nonce, builtin }: { rules: readonly Rule[]; needles: NeedleTable; nonce: string; builtin: Engine },
): Promise<(task: string) => TaskEngine> {
  const written = new Set<string>();
  const report = 'reported' in round && { answer: await createReporter(rules, needles), on: round.reported };
  return (task) => {
    const writers = 'trees' in round ? round.trees.map((tree) => new PieceWriter(tree, nonce, task)) : [];
    const texts: Shown['texts'] = new Map();
    return {
      search(projection) {
        const key = keyOf(projection);
        texts.set(key, projection.ocr);
        if (report) return report.answer(projection, report.on.get(key) ?? []);
        if (projection.text.length > 0 && !written.has(key)) {
          written.add(key);
          const text = sanitised(projection.text);
          for (const writer of writers) writer.add(key, text, projection.suffix ?? PLAIN_SUFFIX);
        }
        return builtin.search(projection);
      },
      finish() {
        for (const writer of writers) writer.flush();
        return { texts, pieces: writers.map(({ pieces }) => pieces) };
      },
    };
  };
}
