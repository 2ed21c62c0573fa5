import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readEntry } from '../candidate/read.ts';
import { READERS } from '../controls/canaries.ts';
import { frame } from '../controls/markers.ts';
import { samplesOf } from '../controls/samples.ts';
import { createBuiltinEngine } from '../engines/builtin.ts';
import { type Answer, addFinders, type Engine, type EngineHit } from '../engines/engine.ts';
import { listDocument } from '../engines/scan-tree/list.ts';
import { isKeyStore, KEY_STORE_SUFFIX, suffixFor } from '../engines/scan-tree/suffixes.ts';
import { extractFile, owns, type Sink, WHOLE } from '../extract/driver.ts';
import { FORMATS } from '../extract/formats/index.ts';
import { TEXT_FORMAT } from '../extract/formats/text/index.ts';
import { shortfallOf } from '../extract/input-account.ts';
import { DEFAULT_LIMITS } from '../extract/limits.ts';
import type { Trail } from '../extract/places.ts';
import { lastAtMost } from '../extract/text-builder.ts';
import type { Format, GapPiece, TextPiece } from '../extract/types.ts';
import { createCollector } from '../inspect/collect.ts';
import { packagePath } from '../package.ts';
import { contextDigest, joinPlaces, leadOf, locationOf, pictureUri, type Site } from '../results/raw-finding.ts';
import { emptyResult, type Lead, type Setup, type Task, type TaskResult } from './tasks.ts';

/** Carries out the tasks of a run, one at a time. Content and controls take the same way: driver, views, engine. */
export type TaskRunner = (task: Task, index: number) => Promise<TaskResult>;

/** The findings and gaps of a run. Past this, memory is kept bounded by listing only the first of each file. */
const MAX_LISTED = 200_000;
/** A shorter match in raw bytes may be chance, or a piece of a longer word. */
const SHORTEST_IN_RAW_BYTES = 10;
const MAX_PICTURES = 20;

const TOO_MANY: GapPiece = {
  kind: 'gap',
  reason: 'limit-reached',
  detail: `the run has more than ${MAX_LISTED} findings and gaps, and the rest of this file's are not listed`,
  remedy: 'Remove what is listed and run again.',
};

const isCutShort = ({ unread }: TaskResult): boolean => unread.at(-1)?.gap === TOO_MANY;

/** Reads our own documents as text, whatever their first bytes look like. */
const AS_TEXT: readonly Format[] = [{ ...TEXT_FORMAT, accepts: () => true }];

const KEY_STORE_NAME: Omit<Site, 'trail'> = {
  view: { kind: 'view', text: Buffer.from('~'), via: [], origin: () => 0 },
  piece: { kind: 'text', text: '~', place: 'its name' },
};

export async function createTaskRunner(setup: Setup, formats = FORMATS): Promise<TaskRunner> {
  const builtin = await createBuiltinEngine(setup.rules, setup.nonce);
  const engineFor =
    setup.round && (await (await import('../engines/external.ts')).joinRound(setup.round, { ...setup, builtin }));
  const collect = await createCollector(setup);
  const { limits, ocr, scripts, reveal } = setup;
  // The user's limits are for the user's files.
  const controlContext = { limits: DEFAULT_LIMITS, ocr, scripts, share: WHOLE };

  function mayList(result: TaskResult, sameKind: readonly unknown[]): boolean {
    if (Atomics.add(setup.listed, 0, 1) < MAX_LISTED || sameKind.length === 0) return true;
    if (!isCutShort(result)) result.unread.push({ gap: TOO_MANY, location: '' });
    return false;
  }

  /** Sends each text to the engine, and books its markers, the gaps and the readers used. */
  function sinkFor(
    result: TaskResult,
    name: string,
    heed: (answer: Answer, site: Site) => void | Promise<void>,
    engine = builtin,
  ): Sink {
    const suffixes = new WeakMap<Trail, string>();
    function search(site: Site, suffix?: string): void | Promise<void> {
      // Nothing more of this file can be listed, and its gap says so.
      if (result.leads.length > 0 && isCutShort(result)) return;
      const ocr = site.piece.ocr ?? false;
      const answer = engine.search({ id: `${name}-${result.projections++}`, text: site.view.text, ocr, suffix });
      result.markers += answer.markers;
      result.picturesHoldText ||= ocr;
      return heed(answer, site);
    }
    return {
      text: (view, piece, trail) => search({ view, piece, trail }, suffixes.get(trail)),
      opened(file, trail) {
        if (engine === builtin) return;
        suffixes.set(trail, suffixFor(file));
        if (isKeyStore(file)) return search({ ...KEY_STORE_NAME, trail }, KEY_STORE_SUFFIX);
      },
      finding() {},
      accounted(account, reader, trail) {
        if (shortfallOf(account) === 0) result.balancedAccounts++;
        else result.openAccounts.push({ ...account, reader, location: joinPlaces(trail) });
      },
      gap: (gap, trail) =>
        void (mayList(result, result.unread) && result.unread.push({ gap, location: joinPlaces(trail, gap.place) })),
      used: (id) => void (result.used.includes(id) || result.used.push(id)),
    };
  }

  /** Words from raw bytes come without their surroundings, which an exception or a pattern may depend on. */
  function standsAlone({ rule, start, end }: EngineHit): boolean {
    const { names = [], except = [] } = setup.rules[rule] ?? {};
    return end - start >= SHORTEST_IN_RAW_BYTES && names.length > 0 && except.length === 0;
  }

  /** Turns hits into leads: each once, though several views show it. */
  function leadSink(result: TaskResult, name: string, engine: Engine, pathAt: (line: number) => string): Sink {
    const seen = new WeakMap<TextPiece, Map<number, Lead>>();
    let pictures = 0;
    const mayDraw = (): boolean => reveal && pictures++ < MAX_PICTURES;

    async function collect({ hits }: Answer, site: Site): Promise<void> {
      const { view, piece } = site;
      const known = seen.get(piece) ?? new Map<number, Lead>();
      seen.set(piece, known);
      for (const hit of hits) {
        const origin = view.origin(hit.start);
        const key = origin * (setup.rules.length + 1) + hit.rule;
        const same = known.get(key);
        if (same) addFinders(same, hit);
        // The start of a line may lie in a window's margin, and the match in its own part.
        if (same || !(hit.isNear || owns(piece, origin))) continue;
        if (piece.isRawBytes && !standsAlone(hit)) continue;
        if (!mayList(result, result.leads)) return;
        const lead = leadOf(site, hit, pathAt(piece.lineAt?.(origin) ?? 0), reveal);
        known.set(key, lead);
        if (piece.preview && mayDraw())
          lead.picture = pictureUri(await piece.preview(origin, view.origin(hit.end)).catch(noPicture));
        result.leads.push(lead);
      }
    }

    return {
      ...sinkFor(
        result,
        name,
        (answer, site) => {
          if (setup.treeFolder) writeProjection(result, `${name}-${result.projections - 1}`, site, setup.treeFolder);
          return answer.hits.length > 0 ? collect(answer, site) : undefined;
        },
        engine,
      ),
      async finding({ rule, place, text, preview, secondaryReading = false }, trail) {
        result.leads.push({
          rule,
          path: pathAt(0),
          part: joinPlaces(trail),
          location: joinPlaces(trail, place),
          secondaryReading,
          context: contextDigest(text),
          excerpt: reveal ? text.slice(0, 400) : undefined,
          picture: preview && mayDraw() ? pictureUri(await preview().catch(noPicture)) : undefined,
        });
      },
    };
  }

  function writeProjection(result: TaskResult, id: string, { view, piece, trail }: Site, folder: string): void {
    const file = `${id}.txt`;
    writeFileSync(join(folder, file), frame({ id, text: view.text, ocr: false }, setup.nonce).framed, { mode: 0o600 });
    result.written.push({ file, location: joinPlaces(trail, piece.place, ...view.via) });
  }

  async function runCanaries(result: TaskResult, name: string): Promise<void> {
    for (const id of result.used) {
      const index = READERS.findIndex((reader) => reader.id === id);
      const file = READERS[index]?.canary.file;
      if (file === undefined || Atomics.exchange(setup.canaryClaims, index, 1) === 1) continue;
      const own = emptyResult();
      const locations: string[] = [];
      const sink = sinkFor(own, `${name}-0${index}`, ({ canaries }, site) => {
        if (site.piece.isRawBytes) return;
        for (const offset of canaries) locations.push(locationOf(site, offset));
      });
      await extractFile({ name: file, content: canaryBytes(file) }, controlContext, sink, formats);
      const isSound = own.used.includes(id) && own.markers === 2 * own.projections && own.openAccounts.length === 0;
      result.canaries.push([id, isSound ? locations : []]);
    }
  }

  async function perform(task: Task, result: TaskResult, name: string, engine: Engine): Promise<void> {
    if (task.kind === 'file') {
      const { entry, share } = task;
      const searching = leadSink(result, name, engine, () => entry.path);
      const { sink, finish } = collect(searching);
      const reading = await readEntry(entry, (content) =>
        extractFile({ name: entry.path, content }, { limits, ocr, scripts, share }, sink, formats),
      );
      result.collected = await finish();
      Object.assign(result, reading.gap ? { failure: reading.gap } : reading);
    } else if (task.kind === 'paths') {
      const { text, lines } = listDocument(task.lines);
      const pathAt = (line: number): string => task.lines[lastAtMost(lines, line)]?.path ?? '';
      await extractFile(
        { content: Buffer.from(text) },
        controlContext,
        leadSink(result, name, engine, pathAt),
        AS_TEXT,
      );
      for (const lead of result.leads) Object.assign(lead, { location: 'its path', part: 'its path', line: undefined });
    } else if (task.kind === 'canary') {
      result.used.push(task.reader);
    } else {
      const samples = samplesOf(setup.rules);
      const { text, lines } = listDocument(samples);
      const fired = new Int32Array(samples.length).fill(-1);
      const sink = sinkFor(result, name, ({ hits }, { view, piece }) => {
        for (const { rule, start } of hits) {
          const line = piece.lineAt?.(view.origin(start)) ?? 0;
          const index = lastAtMost(lines, line);
          if (samples[index]?.rule === rule || line === 1) fired[index] = rule;
        }
      });
      await extractFile({ content: Buffer.from(text) }, controlContext, sink, AS_TEXT);
      result.fired = fired;
    }
  }

  return async (task, index) => {
    const result = emptyResult();
    const external = engineFor?.(String(index));
    await perform(task, result, String(index), external ?? builtin);
    result.shown = external?.finish();
    await runCanaries(result, String(index));
    return result;
  };
}

/** A picture only illustrates a finding, which stands without it. */
const noPicture = (): undefined => undefined;

/** A canary that cannot be read recovers nothing, which is reported as the missing control that it is. */
function canaryBytes(file: string): Buffer {
  try {
    return readFileSync(packagePath(`controls/canaries/${file}`));
  } catch {
    return Buffer.alloc(0);
  }
}
