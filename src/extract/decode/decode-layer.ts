import { isUtf8 } from 'node:buffer';
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import { hosts, type LayerHost } from './kernel.ts';
import { KERNEL_READERS, type Layer } from './layer.ts';
import { type LoadedText, SIGN_KINDS } from './signs.ts';
import { type BuiltView, builtView, type View } from './view.ts';

export interface DecodedLayer extends BuiltView {
  /** Whether quotes came to light, as when JSON stands inside a JSON string. */
  revealsQuotes: boolean;
  /** Whether some escapes stood for bytes that are not UTF-8, and so may be in any code page. */
  hasLegacyBytes: boolean;
}

/** One pass of a layer over the loaded text. */
class Pass implements LayerHost {
  hasLegacyBytes = false;
  readonly #loaded: LoadedText;
  readonly #layer: Layer;

  constructor(loaded: LoadedText, layer: Layer) {
    this.#loaded = loaded;
    this.#layer = layer;
  }

  readEscape(at: number): number {
    const found = this.#layer.read?.(this.#loaded.text, at);
    if (found) this.#replaceWith(found.meaning);
    return found?.end ?? 0;
  }

  /** Escaped bytes are UTF-8 where they can be, and otherwise stand for themselves, as in JavaScript's \xD8. */
  readHighBytes(): void {
    const { kernel } = this.#loaded;
    const bytes = kernel.peek(kernel.exports.replacement);
    if (isUtf8(bytes)) return;
    this.hasLegacyBytes = true;
    this.#replaceWith(windows1252toString(bytes));
  }

  #replaceWith(meaning: string): void {
    const { kernel } = this.#loaded;
    kernel.fill(kernel.exports.replacement, Buffer.from(meaning));
  }
}

/**
 * The surroundings of a layer's escapes with the layer taken off, or nothing if the text has none. With `near`, only
 * the escapes that start at one of those offsets count, and their neighbours.
 */
export function decodeLayer(parent: View, loaded: LoadedText, layer: Layer, near?: Buffer): DecodedLayer | undefined {
  const { name, sign, trigger, kernelReader } = layer;
  if (sign && ((near && !trigger) || !loaded.has(sign))) return undefined;
  const { kernel } = loaded;
  const { exports } = kernel;
  const pass = new Pass(loaded, layer);
  hosts.layer = pass;
  if (near) kernel.fill(exports.seeds, near);
  const reader = kernelReader ? KERNEL_READERS[kernelReader] : 0;
  exports.decodeLayer(reader, sign ? SIGN_KINDS[sign] : 0, trigger?.charCodeAt(0) ?? 0, near !== undefined);
  const built = builtView(loaded, parent, name);
  return built && { ...built, revealsQuotes: exports.revealsQuotes() === 1, hasLegacyBytes: pass.hasLegacyBytes };
}
