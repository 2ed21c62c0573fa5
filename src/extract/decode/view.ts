import { characterStart } from '../../io/utf8.ts';
import { lastAtMost } from '../text-builder.ts';
import type { Kernel } from './kernel.ts';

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

/** The view that the kernel has just built, or nothing if it is empty. */
export function builtView(kernel: Kernel, parent: View, layer: string): View | undefined {
  const { viewBytes, partStarts, partOrigins } = kernel.exports;
  if (kernel.sizeOf(viewBytes) === 0) return undefined;
  const parts = { starts: kernel.numbersOf(partStarts), origins: kernel.numbersOf(partOrigins) };
  return viewOf(parent, layer, kernel.bytesOf(viewBytes), parts);
}
