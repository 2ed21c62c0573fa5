import { readFileSync } from 'node:fs';
import { READERS } from '../controls/canaries.ts';
import type { Sample } from '../controls/samples.ts';
import { listDocument } from '../engines/scan-tree/list.ts';
import { extractFile, WHOLE } from '../extract/driver.ts';
import { TEXT_FORMAT } from '../extract/formats/text/index.ts';
import { DEFAULT_LIMITS } from '../extract/limits.ts';
import type { Sink } from '../extract/sink.ts';
import { lastAtMost } from '../extract/text-builder.ts';
import type { ExtractContext, Format } from '../extract/types.ts';
import { packagePath } from '../package.ts';
import { locationOf } from '../results/raw-finding.ts';
import { createSearchSink, placeOf, type TaskContext } from './search-sink.ts';
import { emptyResult, type Setup } from './tasks.ts';

const AS_TEXT: readonly Format[] = [{ ...TEXT_FORMAT, accepts: () => true }];

/** The user's limits are for the user's files, so our own documents are read under the default ones. */
function ownContext({ ocr, scripts }: Setup): ExtractContext {
  return { limits: DEFAULT_LIMITS, ocr, scripts, share: WHOLE };
}

/** Reads a document of our own making as text, whatever its first bytes look like. */
export function extractOwnText(text: string, setup: Setup, sink: Sink): Promise<void> {
  return extractFile({ content: Buffer.from(text) }, ownContext(setup), sink, AS_TEXT);
}

/** Searches the rules' samples, and records for each whether the rule under test fired. */
export async function runSamples(samples: readonly Sample[], context: TaskContext): Promise<void> {
  const { setup, result } = context;
  const { text, lines } = listDocument(samples);
  const fired = new Int32Array(samples.length).fill(-1);
  const sink = createSearchSink(context, ({ hits }, { view, piece }) => {
    for (const { rule, start } of hits) {
      const line = piece.lineAt?.(view.origin(start)) ?? 0;
      const index = lastAtMost(lines, line);
      if (samples[index]?.rule === rule || line === 1) fired[index] = rule;
    }
  });
  await extractOwnText(text, setup, sink);
  result.fired = fired;
}

/** A canary that cannot be read recovers nothing, which is reported as the missing control that it is. */
function canaryBytes(file: string): Buffer {
  try {
    return readFileSync(packagePath(`controls/canaries/${file}`));
  } catch {
    return Buffer.alloc(0);
  }
}

/** Runs the canary of each reader that the task used, unless another thread has taken it on. */
export async function runCanaries(task: TaskContext, formats: readonly Format[]): Promise<void> {
  const { setup, result } = task;
  for (const reader of result.used) {
    const index = READERS.findIndex(({ id }) => id === reader);
    const file = READERS[index]?.canary.file;
    if (file === undefined || Atomics.exchange(setup.canaryClaims, index, 1) === 1) continue;
    const own = emptyResult();
    const locations: string[] = [];
    const context = { ...task, setup: { ...setup, round: undefined }, result: own, id: `${task.id}-0${index}` };
    const sink = createSearchSink(context, ({ canaries }, text) => {
      if (text.piece.isRawBytes) return;
      for (const offset of canaries) locations.push(locationOf(placeOf(text, offset)));
    });
    await extractFile({ name: file, content: canaryBytes(file) }, ownContext(setup), sink, formats);
    const isSound = own.used.includes(reader) && own.markers === 2 * own.textsSearched && own.openAccounts.length === 0;
    result.canaries.push([reader, isSound ? locations : []]);
  }
}
