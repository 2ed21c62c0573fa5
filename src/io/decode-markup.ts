import { decodeBuffer } from 'encoding-sniffer';
import { unmarkedEncoding } from './decode.ts';

/** The text of HTML or XML, which may declare its own charset. The library is slow to load, so this stands apart. */
export const decodeMarkup = (bytes: Buffer): string =>
  decodeBuffer(bytes, { defaultEncoding: unmarkedEncoding(bytes) });
