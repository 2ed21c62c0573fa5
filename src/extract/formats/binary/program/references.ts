import type { TextRun } from '../../../bytes/text-runs.ts';
import { lastAtMost } from '../../../text-builder.ts';
import { InlinedStrings } from './inlined-strings.ts';
import type { Layout, Section } from './layout.ts';
import { SCANNERS } from './operands.ts';

const VECTOR_BYTES = 16;

export interface References {
  /** The offsets in the file at which some constant begins or ends, in ascending order. A few are chance. */
  offsets: number[];
  /** The strings that the compiler put into instructions. */
  inlined: TextRun[];
}

/** What the code and the pointers of a program say of its constants. */
export function referencesOf(bytes: Buffer, layout: Layout): References {
  const data = layout.sections.filter(({ isCode }) => !isCode);
  const offsetOf = addressMapOf(data);
  // In an object file, each constant has a section of its own.
  const offsets = new Set(data.flatMap(({ start, end }) => [start, end]));
  function address(target: number): void {
    const offset = offsetOf(target);
    if (offset !== undefined) offsets.add(offset);
  }
  for (const section of data) forEachPointer(bytes, section, layout, address);

  const inlined = new InlinedStrings(layout.instructionSet === 'x86' ? 4 : 8);
  function vector(at: number, target: number): void {
    const offset = offsetOf(target);
    if (offset !== undefined) inlined.add(at, bytes, offset, VECTOR_BYTES);
  }
  const scan = layout.instructionSet && SCANNERS[layout.instructionSet];
  for (const section of layout.sections)
    if (section.isCode) scan?.(bytes, section, { address, vector, constant: inlined.add.bind(inlined) });
  return { offsets: [...offsets].sort((a, b) => a - b), inlined: inlined.finish() };
}

/** Gives the offset in the file of an address in one of these sections. */
function addressMapOf(sections: readonly Section[]): (address: number) => number | undefined {
  const loaded = sections
    .flatMap(({ start, end, address }) => (address === undefined ? [] : { start, end, address }))
    .sort((a, b) => a.address - b.address);
  const addresses = loaded.map(({ address }) => address);
  return (address) => {
    const section = loaded[lastAtMost(addresses, address)];
    if (!section || address < section.address) return undefined;
    const offset = section.start + address - section.address;
    return offset < section.end ? offset : undefined;
  };
}

/** Takes every aligned word of a section for a pointer. The relocations of an ELF file hold theirs in the same way. */
function forEachPointer(bytes: Buffer, section: Section, layout: Layout, take: (address: number) => void): void {
  const { pointerBytes, pointerHigh } = layout;
  const { start, end, address = 0 } = section;
  const hasHigh = pointerBytes === 8 && pointerHigh !== undefined;
  for (let at = start + (-address & (pointerBytes - 1)); at + pointerBytes <= end; at += pointerBytes)
    if (!hasHigh || bytes.readUInt32LE(at + 4) === pointerHigh) take(bytes.readUInt32LE(at));
}
