import { host } from './kernel.ts';
import { type Layer, Pass } from './layer.ts';
import { MARKUP } from './markup.ts';
import type { LoadedText } from './signs.ts';
import { builtView, type View } from './view.ts';

export interface DecodedLayer {
  view: View;
  /** The offsets in it of characters that may start an escape, and that taking the layer off brought to light. */
  revealed: Int32Array;
  /** Whether quotes came to light, as when JSON stands inside a JSON string. */
  revealsQuotes: boolean;
  hasLegacyBytes: boolean;
}

/** Takes one layer off the loaded text. The kernel builds the view, and for markup it also runs the loop. */
class LayerDecoder {
  readonly pass = new Pass();
  readonly #loaded: LoadedText;
  readonly #layer: Layer;

  constructor(loaded: LoadedText, layer: Layer) {
    this.#loaded = loaded;
    this.#layer = layer;
    loaded.kernel.exports.beginView();
    if (layer === MARKUP) host.readEscape = (at) => this.#read(at);
  }

  #read(at: number): number {
    const { text, kernel } = this.#loaded;
    const end = this.#layer.read(text, at, this.pass);
    if (end > 0) kernel.write(kernel.exports.setReplacement(this.pass.replacement.length), this.pass.replacement);
    return end;
  }

  /** Those offsets at which an escape starts. */
  escapesAmong(offsets: Int32Array): number[] {
    const { text, kernel } = this.#loaded;
    const layer = this.#layer;
    const escapes: number[] = [];
    kernel.exports.beginMarkup();
    // An escape can run over many of the offsets, and reading on from each of them would take quadratic time.
    for (let index = 0, end = 0; index < offsets.length; index++) {
      const at = offsets[index] as number;
      if (at < end || !layer.triggers.includes(String.fromCharCode(text[at] as number))) continue;
      end = layer === MARKUP ? kernel.exports.readMarkup(at) : layer.read(text, at, this.pass);
      if (end > 0) escapes.push(at);
    }
    return escapes;
  }

  /** Replaces the escapes that start from `first`, which `find` gave, up to `to`. Returns the next place, or -1. */
  replace(first: number, to: number): number {
    const loaded = this.#loaded;
    const { exports } = loaded.kernel;
    if (this.#layer === MARKUP) return exports.replaceMarkup(first, Math.min(to, loaded.text.length));
    let at = first;
    while (at >= 0 && at < to) {
      const end = this.#read(at);
      if (end > 0) exports.replace(at, end);
      at = this.#layer.find(loaded, end || at + 1);
    }
    return at;
  }
}

/**
 * The surroundings of a layer's escapes with the layer taken off, or nothing if the text has none. With `near`, only
 * the escapes that start at one of those offsets count, and their neighbours.
 */
export function decodeLayer(
  parent: View,
  loaded: LoadedText,
  layer: Layer,
  near?: Int32Array,
): DecodedLayer | undefined {
  let at = layer.find(loaded, 0);
  if (at < 0) return undefined;
  const { kernel } = loaded;
  const { exports } = kernel;
  const decoder = new LayerDecoder(loaded, layer);
  const seeds = near && decoder.escapesAmong(near);
  exports.beginMarkup();
  if (seeds) {
    const margin = exports.MARGIN.value;
    for (const seed of seeds) {
      if (at >= 0 && at < seed - margin) at = layer.find(loaded, seed - margin);
      at = at < 0 ? at : decoder.replace(at, seed + margin);
    }
  } else decoder.replace(at, loaded.text.length);
  exports.endView();
  const view = builtView(kernel, parent, layer.name);
  return (
    view && {
      view,
      revealed: kernel.numbersOf(exports.revealed),
      revealsQuotes: exports.revealsQuotes() === 1,
      hasLegacyBytes: decoder.pass.hasLegacyBytes,
    }
  );
}
