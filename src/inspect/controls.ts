// Controls for the collector, which gathers hidden content and names beside the search. It is given a sample text in
// each kind of hidden place, and must bring back those kinds and the sample's names.
import { tally } from '../controls/tally.ts';
import type { Sink } from '../extract/sink.ts';
import { TextBuilder } from '../extract/text-builder.ts';
import type { Rule } from '../registry/rule.ts';
import type { Controls } from '../results/report.ts';
import type { Collected, Collector } from './collect.ts';
import { DRAFT_KINDS } from './hidden-kinds.ts';

const SAMPLE = 'We wrote to Dr Ilvana Zorvane at zorvane@quillfinch.org';
const SAMPLE_NAMES = ['Ilvana Zorvane', 'zorvane@quillfinch.org'];

interface Question {
  rules: readonly Rule[];
  collect?: unknown;
}

/** What the collector must bring back from the sample. A plain scan only counts, and so has no such control. */
function expectedOf({ rules, collect }: Question): readonly string[] {
  if (collect) return [...DRAFT_KINDS, ...SAMPLE_NAMES];
  return rules.flatMap(({ hidden = [] }) => hidden);
}

/** Gives a collector the sample in each kind of place. */
export async function runCollectorControls(
  question: Question,
  collect: (sink: Sink) => Collector,
): Promise<Collected | undefined> {
  if (expectedOf(question).length === 0) return undefined;
  const observed: string[] = [];
  const { sink, finish } = collect({
    text() {},
    gap() {},
    used() {},
    finding: ({ placeKind = '' }) => void observed.push(placeKind),
  });
  const builder = new TextBuilder();
  for (const kind of DRAFT_KINDS) builder.addLine(SAMPLE, kind, kind);
  const piece = builder.piece();
  await sink.text({ kind: 'view', text: Buffer.from(piece.text), via: [], origin: (offset) => offset }, piece, []);
  const { hidden = [], names = [] } = (await finish())?.inventory ?? {};
  return { observed: [...observed, ...hidden.map(({ kind }) => kind), ...names.map(({ text }) => text)] };
}

export function checkCollector(controls: Controls, question: Question, observed: readonly string[] = []): void {
  for (const expected of expectedOf(question))
    tally(controls, 1, Number(observed.includes(expected)), () => `the sample "${expected}" was not collected`);
}
