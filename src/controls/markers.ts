import { randomBytes } from 'node:crypto';

/** One text that an engine searches: a view of a piece of a file. */
export interface Projection {
  /** Unique within the run, and made of digits and dashes. */
  id: string;
  /** Valid UTF-8. */
  text: Buffer;
  ocr: boolean;
  /** The ending that its file gets for an external engine. */
  suffix?: string;
}

/** Drawn anew for each run, so that no candidate can hold a marker. */
export function drawNonce(): string {
  return randomBytes(8).toString('hex');
}

export const MARKER_KEYWORD = 'lsmark';

export function markerPrefix(nonce: string): string {
  return `${MARKER_KEYWORD}.${nonce}`;
}

/** The line at the head or tail of a projection. An engine that returns both has read from one end to the other. */
export function markerOf(nonce: string, id: string, end: 'H' | 'T'): string {
  return `${markerPrefix(nonce)}.${id}.${end}`;
}

let frameMemory = Buffer.alloc(0);

/** The text between its markers, valid until the next call, and the offset at which the text starts. */
export function frame({ id, text }: Projection, nonce: string): { framed: Buffer; start: number } {
  const head = `${markerOf(nonce, id, 'H')}\n`;
  const tail = `\n${markerOf(nonce, id, 'T')}\n`;
  const size = head.length + text.length + tail.length;
  if (size > frameMemory.length) frameMemory = Buffer.allocUnsafeSlow(Math.ceil(size * 1.25));
  frameMemory.write(head, 'latin1');
  frameMemory.set(text, head.length);
  frameMemory.write(tail, head.length + text.length, 'latin1');
  return { framed: frameMemory.subarray(0, size), start: head.length };
}
