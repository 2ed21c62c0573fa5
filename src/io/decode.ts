import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';

/** The text of a file as an editor or a browser would show it: by its byte-order mark or declared charset. */
export function decodeText(bytes: Buffer): string {
  return decodeBuffer(bytes, { defaultEncoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252' });
}
