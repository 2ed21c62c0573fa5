import { type BufferPool, NO_POOL } from '../../io/buffer-pool.ts';
import type { ChildPiece, GapPiece } from '../types.ts';
import { decodeBlocks } from './blocks.ts';
import { type DecodedLayer, decodeLayer } from './decode-layer.ts';
import { BACKSLASHES, BACKSPACES, CSS_ESCAPES, PUNYCODE, QUOTED_PRINTABLE, ROFF, utf7Layer } from './escapes.ts';
import type { Found } from './found.ts';
import { codePageLayers, mojibakeLayer } from './garbled.ts';
import type { Layer } from './layer.ts';
import { MARKUP } from './markup.ts';
import { LoadedText, SIGN_KINDS } from './signs.ts';
import { TEX } from './tex.ts';
import { Trials } from './trial.ts';
import { builtView, type View, viewOf } from './view.ts';

export type { View };

/** A file encoded within a text, or the place where decoding had to stop. */
export interface Embedded {
  kind: 'embedded';
  offset: number;
  piece: ChildPiece | GapPiece;
  /** Nothing but its first bytes says that it is a file, so that being unreadable shows only that it was none. */
  isGuess: boolean;
}

/** What `via` calls the text of encoded runs, whatever their encoding, and the joined strings of JSON records. */
const ENCODED = 'base64';
const RECORDS = 'JSON records';

const NEWLINE = Buffer.from('\n');

const MAX_LAYERS = 16;
/** All the views of a text together may be this many times its size. */
const MAX_GROWTH = 64;

const TOO_DEEP: GapPiece = {
  kind: 'gap',
  reason: 'limit-reached',
  detail: 'its escapes are nested too deep',
  remedy: 'Remove or decode the escaped text.',
};

interface Layers {
  /** These are decoded in order. An earlier one is tried again only where a later one reveals its escapes. */
  ordered: readonly Layer[];
  /** These are alternatives, so none is decoded after another. The second list is for text with escaped bytes. */
  codePages: [readonly Layer[], readonly Layer[]];
}

const layersByScripts = new Map<string, Layers>();

function layersFor(scripts: readonly string[]): Layers {
  const key = scripts.join();
  const layers = layersByScripts.get(key) ?? {
    ordered: [
      QUOTED_PRINTABLE,
      utf7Layer(scripts),
      MARKUP,
      ROFF,
      BACKSLASHES,
      CSS_ESCAPES,
      TEX,
      PUNYCODE,
      BACKSPACES,
      mojibakeLayer(scripts),
    ],
    codePages: [codePageLayers(scripts, false), codePageLayers(scripts, true)],
  };
  layersByScripts.set(key, layers);
  return layers;
}

/** The search through all the views of one text. */
interface Search {
  isFile: (head: Buffer) => boolean;
  scripts: readonly string[];
  layers: Layers;
  pool: BufferPool;
  /** By the place of a run, the size of its longest reading so far, and the file that this gave. */
  longest: Map<string, { size: number; file?: Embedded }>;
  /** How many more bytes of views there may be. */
  room: number;
  stoppedAt?: number;
}

/** Collects what the encoded runs of one view hold. */
class FoundInView implements Found {
  runSize = 0;
  readonly isFile: Search['isFile'];
  readonly scripts: readonly string[];
  readonly #view: View;
  readonly #search: Search;
  readonly #texts: { bytes: Buffer; at: number; scale: number; runSize: number }[] = [];
  readonly #files: { piece: Embedded['piece']; at: number; isGuess: boolean; runSize: number }[] = [];

  constructor(view: View, search: Search) {
    this.#view = view;
    this.#search = search;
    this.scripts = search.scripts;
    this.isFile = search.isFile;
  }

  get count(): number {
    return this.#texts.length + this.#files.length;
  }

  text(bytes: Buffer, at: number, scale: number): void {
    this.#texts.push({ bytes: Buffer.concat([bytes, NEWLINE]), at, scale, runSize: this.runSize });
  }

  file(piece: Embedded['piece'], at: number, isGuess: boolean): void {
    this.#files.push({ piece, at, isGuess, runSize: this.runSize });
  }

  /** Hands the files to the search and returns the texts as a view, less what another view has read more fully. */
  finish(): View | undefined {
    const view = this.#view;
    for (const { piece, at, isGuess, runSize } of this.#files) {
      this.#isLongest('file', at, runSize, { kind: 'embedded', offset: view.origin(at), piece, isGuess });
    }
    const texts = this.#texts.filter(({ bytes, at, runSize }) => this.#isLongest(`text ${bytes.length}`, at, runSize));
    if (texts.length === 0) return undefined;
    const starts = [0];
    for (const { bytes } of texts.slice(0, -1)) starts.push((starts.at(-1) ?? 0) + bytes.length);
    return viewOf(view, ENCODED, Buffer.concat(texts.map(({ bytes }) => bytes)), {
      starts,
      origins: texts.map(({ at }) => at),
      scales: texts.map(({ scale }) => scale),
    });
  }

  #isLongest(kind: string, at: number, size: number, file?: Embedded): boolean {
    const { longest } = this.#search;
    const depth = this.#view.via.filter((layer) => layer === ENCODED).length;
    const key = `${kind} ${depth} ${this.#view.origin(at)}`;
    if ((longest.get(key)?.size ?? -1) >= size) return false;
    longest.set(key, { size, file });
    return true;
  }
}

/** A view, and what is known of how it was made. `after` is the index of the last layer that was decoded. */
type Step = Partial<DecodedLayer> & { view: View; after: number };

/** All the views that are one step from this one. The kernel holds the text throughout, so nothing here may wait. */
function nextSteps(
  { view, after, revealed, revealsQuotes, hasLegacyBytes }: Step,
  search: Search,
  found: Found,
): Step[] {
  const { ordered, codePages } = search.layers;
  const loaded = new LoadedText(view.text, search.pool);
  const steps: Step[] = [];
  for (let index = revealed?.length ? 0 : after + 1; index < ordered.length; index++) {
    const decoded = decodeLayer(view, loaded, ordered[index] as Layer, index > after ? undefined : revealed);
    if (decoded) steps.push({ ...decoded, after: index });
  }
  for (const layer of after < ordered.length ? codePages[hasLegacyBytes ? 1 : 0] : []) {
    const decoded = decodeLayer(view, loaded, layer);
    if (decoded) steps.push({ view: decoded.view, memory: decoded.memory, after: ordered.length });
  }
  // The strings of records have been searched for encoded runs one by one.
  if (view.via.includes(RECORDS)) return steps;
  if ((after < 0 || revealsQuotes) && loaded.has('record')) {
    loaded.kernel.exports.joinRecords(SIGN_KINDS.record);
    const joined = builtView(loaded, view, RECORDS);
    if (joined) steps.push({ ...joined, after: -1 });
  }
  const trials = new Trials(loaded, found);
  trials.decodeRuns();
  decodeBlocks(trials);
  if (view.via.every((layer) => layer === ENCODED)) trials.decodeNumbers();
  return steps;
}

function* explore(step: Step, search: Search): Iterable<View> {
  const { view } = step;
  search.room -= view.text.length;
  if (view.via.length > MAX_LAYERS || search.room < 0) {
    search.stoppedAt ??= view.origin(0);
    return;
  }
  yield view;
  const found = new FoundInView(view, search);
  for (const next of nextSteps(step, search, found)) yield* explore(next, search);
  const encoded = found.finish();
  if (encoded) yield* explore({ view: encoded, after: -1 }, search);
  if (step.memory) search.pool.giveBack(step.memory);
}

/**
 * Every way to read a text, itself first, and then the files encoded in it. `scripts` are those of the registry's
 * letters beyond ASCII, and decide which code pages are tried. With a `pool`, a view is valid only until the next.
 */
export function* viewsOf(
  text: Buffer,
  isFile: (head: Buffer) => boolean,
  scripts: readonly string[] = [],
  pool = NO_POOL,
): Iterable<View | Embedded> {
  const room = MAX_GROWTH * text.length + (1 << 20);
  const search: Search = {
    isFile,
    scripts,
    layers: layersFor(scripts),
    pool,
    longest: new Map(),
    room,
    stoppedAt: undefined,
  };
  yield* explore({ view: { kind: 'view', text, via: [], origin: (offset) => offset }, after: -1 }, search);
  const { longest, stoppedAt } = search;
  for (const { file } of longest.values()) if (file) yield file;
  if (stoppedAt !== undefined) yield { kind: 'embedded', offset: stoppedAt, piece: TOO_DEEP, isGuess: false };
}
