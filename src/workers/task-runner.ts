import { readEntry } from '../candidate/read.ts';
import { createBuiltinEngine } from '../engines/builtin.ts';
import { listDocument } from '../engines/scan-tree/list.ts';
import { extractFile } from '../extract/driver.ts';
import { hasLegacyBytes } from '../extract/file-names.ts';
import { FORMATS } from '../extract/formats/index.ts';
import { lastAtMost } from '../extract/text-builder.ts';
import { createCollector } from '../inspect/collect.ts';
import { runCollectorControls } from '../inspect/controls.ts';
import { createBufferPool, NO_POOL } from '../io/buffer-pool.ts';
import { IN_PATH } from '../results/raw-finding.ts';
import { createFindingSink } from './finding-sink.ts';
import { extractOwnText, runCanaries, runSamples } from './run-controls.ts';
import type { TaskContext } from './search-sink.ts';
import { emptyResult, type Setup, type Task, type TaskResult } from './tasks.ts';

/** Carries out the tasks of a run, one at a time. Content and controls take the same way: driver, views, engine. */
export type TaskRunner = (task: Task, index: number) => Promise<TaskResult>;

type TaskOf<Kind> = Extract<Task, { kind: Kind }>;

/** Searches all paths as one document, in which a match's line tells whose path it is. */
async function searchPaths(task: TaskOf<'paths'>, context: TaskContext): Promise<void> {
  const paths = [...task.lines];
  for (const { path, text } of task.lines.filter(({ text }) => hasLegacyBytes(text))) {
    const { readingsOfPath } = await import('../extract/charsets.ts');
    for (const reading of readingsOfPath(text, context.setup.scripts)) paths.push({ path, text: reading });
  }
  const { text, lines } = listDocument(paths);
  const sink = createFindingSink(context, ({ offset }, line) => {
    return { path: paths[lastAtMost(lines, line)]?.path ?? '', trail: [], spot: IN_PATH, offset };
  });
  await extractOwnText(text, context.setup, sink);
  // Several code pages can give the same name.
  const seen = new Set<string>();
  context.result.findings = context.result.findings.filter(({ rule, place: { path } }) => {
    const key = `${rule}\0${path}`;
    return !hasLegacyBytes(path) || (!seen.has(key) && seen.add(key));
  });
}

export async function createTaskRunner(setup: Setup, formats = FORMATS): Promise<TaskRunner> {
  const builtin = await createBuiltinEngine(setup.rules, setup.needles, setup.nonce);
  const engineFor =
    setup.round && (await (await import('../engines/external.ts')).joinRound(setup.round, { ...setup, builtin }));
  const collect = await createCollector(setup);
  const { limits, ocr, scripts, exclude = [] } = setup;
  const excludedBy =
    exclude.length > 0 ? await (await import('../candidate/walk.ts')).exclusionTest(exclude) : undefined;
  // An inventory keeps pictures and pages, and reads them when their file has ended.
  const pool = setup.collect ? NO_POOL : createBufferPool();

  async function searchFile({ entry, share }: TaskOf<'file'>, context: TaskContext): Promise<void> {
    const { result } = context;
    const searching = createFindingSink(context, (place) => ({ ...place, path: entry.path }));
    const { sink, finish } = collect(searching);
    const extract = (content: AsyncIterable<Buffer>): Promise<void> =>
      extractFile({ name: entry.path, content }, { limits, ocr, scripts, share, excludedBy, pool }, sink, formats);
    const reading = await readEntry(entry, extract, pool);
    result.collected = await finish();
    Object.assign(result, reading.gap ? { failure: reading.gap } : reading);
  }

  return async (task, index) => {
    const id = String(index);
    const result = emptyResult();
    const external = engineFor?.(id);
    const context = { setup, result, id, engine: external ?? builtin };
    if (task.kind === 'file') await searchFile(task, context);
    else if (task.kind === 'paths') await searchPaths(task, context);
    else if (task.kind === 'canary') result.used.push(task.reader);
    else {
      await runSamples(task.samples, { ...context, setup: { ...setup, round: undefined }, engine: builtin });
      result.collected = await runCollectorControls(setup, collect);
    }
    result.shown = external?.finish();
    await runCanaries({ ...context, engine: builtin }, formats);
    return result;
  };
}
