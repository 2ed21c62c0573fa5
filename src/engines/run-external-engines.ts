import { changedGap } from '../candidate/read.ts';
import { locationOf, type RawFinding, withFinders } from '../results/raw-finding.ts';
import type { Gap } from '../results/report.ts';
import { type Evidence, subjectOf } from '../results/tally-results.ts';
import type { Outcome } from '../workers/pool.ts';
import type { Setup, Task, TaskResult } from '../workers/tasks.ts';
import type { Reported } from './external.ts';
import type { Programs } from './program.ts';
import { runEngine, treeFor } from './run.ts';
import { withPrivateFolder } from './scan-tree/private-folder.ts';

export type Perform = (setup: Setup, tasks: readonly Task[]) => Promise<Outcome[]>;

export interface ExternalResults {
  /** With the engines' findings among the built-in matcher's. */
  outcomes: Outcome[];
  /** Adds their controls, gaps and secrets. It takes nothing away. */
  addTo(evidence: Evidence): void;
}

/** A task of the first round in whose texts something was reported. */
interface Flagged {
  task: Task;
  result: TaskResult;
  keys: string[];
}

type Reports = Map<string, Reported[]>;

const resultOf = (outcome: Outcome): TaskResult | undefined => (outcome && 'lost' in outcome ? undefined : outcome);

const creditBuiltin = (finding: RawFinding): RawFinding =>
  typeof finding.rule === 'number' ? withFinders(finding, { engines: ['builtin'] }) : finding;

/** Performs the tasks with external engines beside the built-in matcher. See `Round`. */
export async function runExternalEngines(
  programs: Programs,
  setup: Setup,
  tasks: readonly Task[],
  perform: Perform,
): Promise<ExternalResults> {
  const { outcomes, runs } = await withPrivateFolder(async (folder) => {
    const engines = programs.found.map((program) => ({ program, tree: treeFor(program, folder) }));
    const outcomes = await perform({ ...setup, round: { trees: engines.map(({ tree }) => tree) } }, tasks);
    const running = engines.map(async ({ program, tree }, index) => {
      const content = tasks.map((task, at) => ({
        subject: subjectOf(task),
        pieces: resultOf(outcomes[at])?.shown?.pieces[index] ?? [],
      }));
      return { ...(await runEngine(program, tree, content, setup)), identity: program.identity };
    });
    // No program may still be writing when the folder goes.
    await Promise.allSettled(running);
    return { outcomes, runs: await Promise.all(running) };
  });

  const reported: Reports = new Map();
  for (const one of runs.flatMap((run) => run.reported))
    if (!reported.get(one.key)?.push(one)) reported.set(one.key, [one]);
  const flagged: Flagged[] = [];
  for (const [index, task] of tasks.entries()) {
    const result = resultOf(outcomes[index]);
    if (result) result.findings = result.findings.map(creditBuiltin);
    const keys = [...(result?.shown?.texts.keys() ?? [])].filter((key) => reported.has(key));
    if (result && keys.length > 0) flagged.push({ task, result, keys });
  }
  const untraced = await trace(flagged, { ...setup, round: { reported: withoutRepeats(reported, flagged) } }, perform);

  function addTo(evidence: Evidence): void {
    for (const { identity, controls } of runs) {
      const { expected, observed, missing } = controls;
      evidence.engines.push({ ...identity, controls: { expected, observed } });
      evidence.controls.expected += expected;
      evidence.controls.observed += observed;
      evidence.controls.missing = evidence.controls.missing.concat(missing);
    }
    evidence.gaps = evidence.gaps.concat(programs.gaps, ...runs.map(({ gaps }) => gaps), untraced);
    evidence.warnings = runs.flatMap(({ warnings }) => warnings);
    evidence.secrets = runs.flatMap(({ secrets }) => secrets);
  }
  return { outcomes, addTo };
}

/** Drops a match that the engine decoded itself if it also reported it in our decoded text, where its place is exact. */
function withoutRepeats(reported: Reports, flagged: readonly Flagged[]): Reports {
  const needed = new Set<Reported>();
  for (const { keys } of flagged) {
    const all = keys.flatMap((key) => reported.get(key) ?? []);
    const exact = new Set(all.filter(({ isNear }) => !isNear).map(({ engine, value }) => `${engine} ${value}`));
    for (const one of all) if (!one.isNear || !exact.has(`${one.engine} ${one.value}`)) needed.add(one);
  }
  return new Map([...reported].map(([key, all]) => [key, all.filter((one) => needed.has(one))]));
}

/** The second round. OCR is repeated only for files with a report in OCR text. A report that gets no place is a gap. */
async function trace(flagged: readonly Flagged[], setup: Setup, perform: Perform): Promise<Gap[]> {
  const gaps: Gap[] = [];
  const isInPixels = ({ result, keys }: Flagged): boolean => keys.some((key) => result.shown?.texts.get(key));
  for (const ocr of [false, true]) {
    const group = flagged.filter((task) => isInPixels(task) === ocr);
    const tasks = group.map(({ task }) => task);
    const outcomes = tasks.length > 0 ? await perform({ ...setup, ocr: ocr ? setup.ocr : undefined }, tasks) : [];
    for (const [index, { task, result, keys }] of group.entries()) {
      const second = resultOf(outcomes[index]);
      const path = task.kind === 'file' ? task.entry.path : undefined;
      result.findings = withExternal(result.findings, second?.findings ?? []);
      if (second && second.sha256 !== result.sha256) gaps.push(changedGap(path ?? ''));
      else if (!keys.every((key) => second?.shown?.texts.has(key))) {
        const message = 'an engine reported something in it, but its place could not be found again';
        gaps.push({ path, reason: 'engine-untraced', message, remedy: 'Scan this file alone.' });
      }
    }
  }
  return gaps;
}

/** Adds the external engines' findings. One that the built-in matcher has too is listed once, with all its finders. */
function withExternal(builtin: readonly RawFinding[], external: readonly RawFinding[]): RawFinding[] {
  const identity = ({ rule, place, reading }: RawFinding): string =>
    JSON.stringify([rule, place.path, locationOf(place), place.offset, reading === undefined]);
  const ruleInFile = ({ rule, place }: RawFinding): string => `${rule} ${place.path}`;
  const indexes = new Map(builtin.map((finding, index) => [identity(finding), index]));
  const placed = new Set(builtin.map(ruleInFile));
  const all = [...builtin];
  for (const finding of external) {
    const index = indexes.get(identity(finding));
    if (index !== undefined) all[index] = withFinders(all[index] as RawFinding, finding);
    else if (!finding.isNear || !placed.has(ruleInFile(finding))) all.push(finding);
  }
  return all;
}
