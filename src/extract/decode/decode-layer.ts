import type { EscapeMap } from './find-escapes.ts';
import { byteTable, type Layer, NEWLINE, Pass } from './layer.ts';
import { MARGIN, type View, ViewBuilder } from './view.ts';

export interface DecodedLayer {
  view: View;
  /** The offsets in it of characters that may start an escape, and that taking the layer off brought to light. */
  revealed: number[];
}

const STARTS_ESCAPE = byteTable(/[<&%=\\]/);
// A terminal's escape character, and the first byte of mis-decoded UTF-8.
for (const byte of [0x1b, 0xc3]) STARTS_ESCAPE[byte] = 1;

class LayerDecoder {
  readonly builder: ViewBuilder;
  readonly revealed: number[] = [];
  /** The start and end of each dropped text that holds escapes. */
  readonly asides: number[] = [];
  readonly pass = new Pass();
  /** The end of the last escape. */
  done = 0;

  constructor(parent: View) {
    this.builder = new ViewBuilder(parent);
  }

  /** Takes off the escapes from the one that may start at `first` up to `last`. Returns the next place, or -1. */
  takeOff(escapeMap: EscapeMap, layer: Layer, first: number, last: number): number {
    const { pass, builder } = this;
    let at = first;
    while (at >= 0 && at <= last) {
      pass.hasEscapes = false;
      const end = layer.read(escapeMap.text, at, pass);
      if (end > 0) {
        if (at > this.done) builder.keep(this.done, at);
        if (pass.replacement.length > 0) this.reveal(pass.replacement, 0, pass.replacement.length, at);
        if (pass.hasEscapes) this.asides.push(at + 1, end);
        this.done = end;
      }
      at = layer.find(escapeMap, end || at + 1);
    }
    return at;
  }

  reveal(bytes: Uint8Array, from: number, to: number, origin: number): void {
    for (let index = from; index < to; index++) {
      if (STARTS_ESCAPE[bytes[index] as number] === 1) this.revealed.push(this.builder.size + index - from);
    }
    this.builder.add(bytes, from, to, origin);
  }
}

/** Those offsets at which an escape of the layer starts. */
function escapesAmong(offsets: readonly number[], text: Buffer, layer: Layer): number[] {
  const escapes: number[] = [];
  const pass = new Pass();
  // An escape can run over many of the offsets, and reading on from each of them would take quadratic time.
  let end = 0;
  for (const at of offsets) {
    if (at < end || !layer.triggers.includes(String.fromCharCode(text[at] as number))) continue;
    end = layer.read(text, at, pass);
    if (end > 0) escapes.push(at);
  }
  return escapes;
}

/** Many short calls let the optimised loop take over sooner than one long call does. */
const BYTES_A_CALL = 8192;

/**
 * The surroundings of a layer's escapes with the layer taken off, or nothing if the text has none. With `near`, only
 * the escapes that start at one of those offsets count, and their neighbours.
 */
export function decodeLayer(
  parent: View,
  escapeMap: EscapeMap,
  layer: Layer,
  near?: readonly number[],
): DecodedLayer | undefined {
  const { text } = parent;
  const seeds = near && escapesAmong(near, text, layer);
  let at = seeds?.length === 0 ? -1 : layer.find(escapeMap, 0);
  if (at < 0) return undefined;
  const decoder = new LayerDecoder(parent);
  if (seeds) {
    for (const seed of seeds) {
      if (at >= 0 && at < seed - MARGIN) at = layer.find(escapeMap, seed - MARGIN);
      at = decoder.takeOff(escapeMap, layer, at, seed + MARGIN);
    }
  } else while (at >= 0) at = decoder.takeOff(escapeMap, layer, at, at + BYTES_A_CALL);

  const { builder, asides, done, revealed } = decoder;
  if (done === 0) return undefined;
  builder.keep(done, text.length);
  for (let index = 0; index < asides.length; index += 2) {
    const from = asides[index] as number;
    builder.add(NEWLINE, 0, 1, from);
    decoder.reveal(text, from, asides[index + 1] as number, from);
  }
  return { view: builder.finish(layer.name), revealed };
}
