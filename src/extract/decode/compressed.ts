/** Compressed text that has no signature, as diagram tools and playgrounds put it into a file or an address. */
import { constants, inflateRawSync } from 'node:zlib';
import lzString from 'lz-string';
import { ByteReader } from '../bytes/byte-reader.ts';
import { inflate } from '../bytes/compression/inflate.ts';
import { type Found, SURELY_A_FILE } from './found.ts';

/** Fewer characters come out of random bytes by chance. */
const SHORTEST_TEXT = 8;
const NOT_TEXT = /(?![\t-\r\p{Cf}])[\p{C}\ufffd]/gu;

function isMostlyText(text: string): boolean {
  const sample = text.slice(0, 200);
  return sample.length >= SHORTEST_TEXT && (sample.match(NOT_TEXT)?.length ?? 0) <= sample.length * 0.2;
}

function isRawDeflate(bytes: Buffer): boolean {
  try {
    // A short stream must come to its end, since a little of anything inflates to something.
    const finishFlush = bytes.length < 48 ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
    const start = inflateRawSync(bytes.subarray(0, 1024), { finishFlush, chunkSize: 2048 });
    return isMostlyText(start.toString('utf8', 0, 800));
  } catch {
    return false;
  }
}

/** Reports bare deflate, as draw.io, SAML and PlantUML write it. Returns whether the bytes are that. */
export function findDeflated(bytes: Buffer, place: string, at: number, out: Found): boolean {
  if (!isRawDeflate(bytes)) return false;
  const isGuess = bytes.length < SURELY_A_FILE;
  const content = inflate(new ByteReader(Buffer.from(bytes)), 'deflate');
  out.file({ kind: 'child', place, content, fallback: isGuess ? 'strings' : undefined }, at, isGuess);
  return true;
}

const TOO_LONG = {
  kind: 'gap',
  reason: 'limit-reached',
  detail: 'its lz-string data expands too far',
  remedy: 'Remove or decode the compressed text.',
} as const;

/** Words decompress to a few characters too, but these do not compress to the same word again. */
const SURELY_LZ_STRING = 200;
const SHORTEST_LZ_STRING = 20;

function compressesTo(text: string, digits: string): boolean {
  const again = lzString.compressToBase64(text).replaceAll('=', '');
  // The last digits are padding, which ports of the library write differently. A slash may start the next folder.
  return digits.startsWith(again.slice(0, -3)) && /^.{0,6}(?:\/|$)/.test(digits.slice(again.length - 3));
}

/** Reports text that lz-string has compressed, in its alphabet for addresses or in base64. Returns whether it is that. */
export function findLzString(run: string, at: number, out: Found): boolean {
  const digits = run.replace(/[^\w+/-]/g, '').replaceAll('-', '/');
  if (digits.length < SHORTEST_LZ_STRING) return false;
  let text: string | null;
  try {
    text = lzString.decompressFromBase64(digits);
  } catch (error) {
    // Other bytes make it fail in other ways.
    if (error instanceof RangeError) out.file(TOO_LONG, at, false);
    return error instanceof RangeError;
  }
  if (!text || !isMostlyText(text) || (text.length < SURELY_LZ_STRING && !compressesTo(text, digits))) return false;
  out.file({ kind: 'child', place: 'lz-string', content: Buffer.from(text), fallback: 'text' }, at, true);
  return true;
}
