/** Steps through valid UTF-8 without making strings. */

export function characterSize(lead: number): number {
  return lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

export function codePointAt(text: Uint8Array, offset: number): number {
  const lead = text[offset] as number;
  if (lead < 0x80) return lead;
  const size = characterSize(lead);
  let codePoint = lead & (0x7f >> size);
  for (let index = 1; index < size; index++) codePoint = (codePoint << 6) | ((text[offset + index] as number) & 0x3f);
  return codePoint;
}

/** The start of the character that an offset falls in, kept within the text. */
export function characterStart(text: Uint8Array, offset: number): number {
  let start = Math.max(0, Math.min(offset, text.length));
  while (start > 0 && ((text[start] ?? 0) & 0xc0) === 0x80) start--;
  return start;
}

/** The text between two offsets, each moved back to a character's start. */
export function sliceText(text: Buffer, from: number, to: number): string {
  return text.toString('utf8', characterStart(text, from), characterStart(text, to));
}
