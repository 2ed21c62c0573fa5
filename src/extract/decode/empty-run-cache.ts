/**
 * Remembers short runs that held nothing. Most runs are identifiers in mixed case, which a text repeats again and again.
 * A run is kept whole, in the slot of its hash, so that no other is ever taken for it.
 */

const SLOT_BYTES = 32;
const SLOTS = 4096;
/** In each slot, a length and then the run. */
const KEPT = new Uint8Array(SLOTS * SLOT_BYTES);

function slotOf(text: Buffer, start: number, end: number): number {
  let hash = 0;
  for (let offset = start; offset < end; offset++) hash = Math.imul(hash ^ (text[offset] as number), 0x01000193);
  return (hash >>> 20) * SLOT_BYTES;
}

/** What follows a comma may be a data URI, and is judged by more than its own bytes. */
const isMemorable = (text: Buffer, start: number, end: number): boolean =>
  end - start < SLOT_BYTES && start > 0 && text[start - 1] !== 0x2c;

export function isKnownEmpty(text: Buffer, start: number, end: number): boolean {
  if (!isMemorable(text, start, end)) return false;
  let at = slotOf(text, start, end);
  if (KEPT[at] !== end - start) return false;
  for (let offset = start; offset < end; offset++) if (KEPT[++at] !== text[offset]) return false;
  return true;
}

export function rememberEmpty(text: Buffer, start: number, end: number): void {
  if (!isMemorable(text, start, end)) return;
  let at = slotOf(text, start, end);
  KEPT[at] = end - start;
  for (let offset = start; offset < end; offset++) KEPT[++at] = text[offset] as number;
}
