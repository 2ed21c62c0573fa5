// The strings of a program that a search for printable bytes gets wrong. Go and Rust store strings end to end with
// nothing between them, so only the addresses that the program takes show where a word begins.
import { isAlphanumeric, isTextByte, type TextRun } from '../../../bytes/text-runs.ts';
import { lastAtMost } from '../../../text-builder.ts';
import { InlinedStrings } from './inlined-strings.ts';
import type { Layout, Section } from './layout.ts';
import { SCANNERS } from './operands.ts';

const VECTOR_BYTES = 16;

/** The strings that stand flush against others, and those that the compiler put into instructions. */
export function stringConstantsOf(bytes: Buffer, layout: Layout): TextRun[] {
  const data = layout.sections.filter(({ isCode }) => !isCode);
  const offsetOf = addressMapOf(data);
  const cuts = new Set<number>();
  function cutAt(offset: number | undefined): void {
    if (offset && isWordByte(bytes[offset - 1]) && startsLetter(bytes[offset])) cuts.add(offset);
  }
  const address = (target: number): void => cutAt(offsetOf(target));

  for (const section of data) {
    // In an object file, each constant has a section of its own.
    cutAt(section.start);
    cutAt(section.end);
    forEachPointer(bytes, section, layout, address);
  }

  const inlined = new InlinedStrings();
  function vector(at: number, target: number): void {
    const offset = offsetOf(target);
    if (offset !== undefined) inlined.add(at, bytes, offset, VECTOR_BYTES);
  }
  const scan = layout.instructionSet && SCANNERS[layout.instructionSet];
  for (const section of layout.sections)
    if (section.isCode) scan?.(bytes, section, { address, vector, constant: inlined.add.bind(inlined) });
  return [...stringsBeside(cuts, bytes), ...inlined.finish()];
}

const isWordByte = (byte = 0): boolean => isAlphanumeric(byte) || byte >> 6 === 2;
const startsLetter = (byte = 0): boolean => isAlphanumeric(byte) || (byte >= 0xc2 && isTextByte(byte));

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

/** The text on either side of each cut, as far as the next cut. */
function stringsBeside(cuts: ReadonlySet<number>, bytes: Buffer): TextRun[] {
  const runs: TextRun[] = [];
  const add = (start: number, end: number): number =>
    runs.push({ text: bytes.toString('utf8', start, end), start, end });
  const ascending = [...cuts].sort((a, b) => a - b);
  let end = 0;
  for (const [index, cut] of ascending.entries()) {
    let start = cut;
    while (start > end && isTextByte(bytes[start - 1])) start--;
    if (start < cut) add(start, cut);
    const limit = ascending[index + 1] ?? bytes.length;
    for (end = cut; end < limit && isTextByte(bytes[end]); ) end++;
    add(cut, end);
  }
  return runs.filter(({ text }) => !text.includes('\ufffd') || /[A-Za-z][a-z]{3}/.test(text));
}
