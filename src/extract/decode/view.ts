import { characterStart } from '../../io/utf8.ts';
import { lastAtMost } from '../text-builder.ts';
import type { LoadedText } from './signs.ts';

/** One way to read a text: as it stands, or with layers of markup or encoding taken off. */
export interface View {
  kind: 'view';
  /** Valid UTF-8. */
  text: Buffer;
  /** The layers taken off, outermost first. */
  via: readonly string[];
  /** The offset in the original text that an offset in this view comes from. */
  origin(offset: number): number;
}

/** The parts that a view is made of. */
export interface Parts {
  /** Where each starts in the view. */
  starts: ArrayLike<number>;
  /** Where each comes from in the parent view. */
  origins: ArrayLike<number>;
  /** How many bytes of the parent each byte of a part stands for, if not one. */
  scales?: ArrayLike<number>;
}

export function viewOf(parent: View, layer: string, text: Buffer, { starts, origins, scales }: Parts): View {
  return {
    kind: 'view',
    text,
    via: [...parent.via, layer],
    origin(offset) {
      const part = lastAtMost(starts, offset);
      const distance = Math.floor((offset - (starts[part] ?? 0)) * (scales?.[part] ?? 1));
      return parent.origin(characterStart(parent.text, (origins[part] ?? 0) + distance));
    },
  };
}

export interface BuiltView {
  view: View;
  /** The offsets in it, as 32-bit numbers, of characters that have come to light and may start an escape. */
  revealed: Buffer;
  /** The memory that both lie in, which was taken from the text's pool. */
  memory: Buffer;
}

/** A copy of the view that the kernel has just built, or nothing if it is empty. */
export function builtView({ kernel, pool }: LoadedText, parent: View, layer: string): BuiltView | undefined {
  const { partStarts, partOrigins, revealed, viewBytes } = kernel.exports;
  if (kernel.sizeOf(viewBytes) === 0) return undefined;
  const partBytes = kernel.sizeOf(partStarts);
  const textStart = 2 * partBytes + kernel.sizeOf(revealed);
  const memory = pool.take(textStart + kernel.sizeOf(viewBytes));
  memory.set(kernel.peek(partStarts));
  memory.set(kernel.peek(partOrigins), partBytes);
  memory.set(kernel.peek(revealed), 2 * partBytes);
  memory.set(kernel.peek(viewBytes), textStart);
  const numbersAt = (offset: number): Int32Array =>
    new Int32Array(memory.buffer, memory.byteOffset + offset, partBytes >> 2);
  const view = viewOf(parent, layer, memory.subarray(textStart), {
    starts: numbersAt(0),
    origins: numbersAt(partBytes),
  });
  return { view, revealed: memory.subarray(2 * partBytes, textStart), memory };
}
