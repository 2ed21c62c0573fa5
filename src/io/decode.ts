import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';

/** Excel and Notepad save in Windows-1252 with nothing to mark it. */
export const unmarkedEncoding = (bytes: Buffer): string => (isUtf8(bytes) ? 'utf-8' : 'windows-1252');

/** The text of a file, by its byte-order mark. A charset that the text mentions has no effect. */
export const decodeText = (bytes: Buffer): string => legacyHookDecode(bytes, unmarkedEncoding(bytes));
