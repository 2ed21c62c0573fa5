import type { Candidate, Entry, Source } from '../candidate/candidate.ts';
import { openCandidate } from '../candidate/open.ts';
import { loadConfig } from '../config/load.ts';
import { Inventories } from '../inspect/combine.ts';
import type { Inspection } from '../inspect/inspection.ts';
import type { ListedName } from '../inspect/names/group.ts';
import { MOST_PLACES } from '../inspect/names/tally.ts';
import { VERSION } from '../package.ts';
import { Refusal } from '../refusal.ts';
import type { RegistrySources } from '../registry/load.ts';
import type { Rule } from '../registry/rule.ts';
import { buildReport } from '../results/build-report.ts';
import { decide } from '../results/verdict.ts';
import { isFewSmallTextFiles } from '../workers/plan-tasks.ts';
import { Pool } from '../workers/pool.ts';
import { runTasks } from '../workers/run-tasks.ts';
import type { Task, TaskResult } from '../workers/tasks.ts';
import type { ReadOptions } from './scan.ts';
import { settingsOf } from './settings.ts';

export interface InspectOptions extends ReadOptions {
  /** With a registry, each name says whether a scan would find it. */
  rules?: RegistrySources;
  /** Add a small copy of each picture, which the HTML report shows. With `ocr: false` there are none. */
  thumbnails?: boolean;
  /** Add the text around a name to each of its places, which the HTML report shows. */
  excerpts?: boolean;
}

/** Marks the names that a scan would find. Each is put within a sentence, where even an everyday word reads as a name. */
async function markCovered(names: ListedName[], rules: readonly Rule[]): Promise<void> {
  const match = await (await import('../match/matcher.ts')).createMatcher(rules);
  for (const name of names) {
    const text = name.kind === 'home-folder' ? `${name.text}/` : name.text;
    name.covered = match(Buffer.from(`we met with ${text} last week`)).length > 0;
  }
}

/** The files as they now stand. A range of history by itself has no tree, so it is compared with that of HEAD. */
async function presentFiles({ entries }: Candidate, { paths = [], git, staged, repository }: Source): Promise<Entry[]> {
  if (paths.length > 0 || git !== undefined || staged) return entries.filter(({ past }) => !past);
  try {
    return (await openCandidate({ repository, git: 'HEAD' }, [])).entries;
  } catch (error) {
    // HEAD names a branch that has no commit.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** Lists who and what a candidate names, and what it hides. It reads as a scan does, under the same controls. */
export async function inspect(options: InspectOptions): Promise<Inspection> {
  const { paths = [], history, threads, onProgress, ocr = true, excerpts = false } = options;
  const thumbnails = ocr && Boolean(options.thumbnails);
  const tryInlineFirst = threads === undefined && history === undefined && isFewSmallTextFiles(paths);
  const pool = threads === 0 ? undefined : new Pool({ tryInlineFirst });
  try {
    const rules = options.rules ? (await (await import('../registry/load.ts')).loadRegistry(options.rules)).rules : [];
    // A waiver accepts a gap for a scan. Here the reader is to learn of all that was not read.
    const config = { ...(await loadConfig(options.config)), waivers: [] };
    const settings = settingsOf(config, rules, ocr);
    const candidate = await openCandidate(options, [...(config.exclude ?? []), ...(options.exclude ?? [])]);

    const inventories = new Inventories(await presentFiles(candidate, options));
    const onResult = (task: Task, result: TaskResult): void => {
      if (task.kind !== 'file' || !result.collected?.inventory) return;
      inventories.add(task.entry, result.collected.inventory);
      result.collected = undefined;
    };
    // Among many files, a name's few places are better spread over them than spent on the first.
    const placesPerFile = Math.ceil(MOST_PLACES / Math.sqrt(candidate.entries.length || 1));
    const question = { ...settings, rules: [], reveal: true, collect: { thumbnails, excerpts, placesPerFile } };
    const { evidence, tasks, outcomes } = await runTasks(candidate, question, { pool, threads, onProgress, onResult });
    // Results that no thread delivered, since the work was done on this one.
    for (const [index, outcome] of outcomes.entries())
      if (outcome && !('lost' in outcome)) onResult(tasks[index] as Task, outcome);
    inventories.addPaths(candidate);

    const { hiddenContent, names, pictures, gaps: limits } = inventories.lists();
    if (options.rules) await markCovered(names, rules);
    const run = {
      candidate,
      registry: { rules: [], allowances: [], notes: [], warnings: [] },
      config,
      settings,
      evidence,
    };
    const { report } = await buildReport(run, { reveal: true });
    const { controls, narrowings, warnings } = report;
    const { rules: _, ...coverage } = report.coverage;
    if (ocr && inventories.pictureCount > 0) coverage.pictures = inventories.pictureCount;
    const gaps = [...report.gaps, ...limits];
    return {
      tool: 'leak-sweep',
      version: VERSION,
      complete: decide({ findings: [], gaps, controls }) === 'clean',
      hiddenContent,
      names,
      pictures: thumbnails ? pictures : undefined,
      gaps,
      controls,
      coverage,
      narrowings,
      warnings,
    };
  } finally {
    pool?.close();
  }
}
