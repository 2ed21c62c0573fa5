/** Turns the stretches that kernel/decode/trial.ts takes for text into UTF-8. */
import { isUtf8 } from 'node:buffer';
import { windows1252toString } from '@exodus/bytes/single-byte.js';
import { withoutCounts } from '../bytes/length-prefixes.ts';

/** Gives a copy of a stretch as UTF-8, or nothing if it is no text after all. `trial` is all the decoded bytes. */
type TextReader = (stretch: Buffer, trial: Buffer) => Buffer | undefined;

/** Overlong forms and surrogates pass the kernel's test, and become U+FFFD here. */
const utf8 = (stretch: Buffer): Buffer => Buffer.from(stretch.toString());

/** Up to this many bytes may be a name and nothing else. */
const LONGEST_NAME = 40;

/** Measurements between 32 and 126 spell letters too, and enough of them spell any short name. */
function readsAsWords(bytes: Buffer): boolean {
  const text = bytes.toString('latin1');
  const shareOf = (characters: RegExp): number => (text.match(characters)?.length ?? 0) / text.length;
  if (shareOf(/[a-z \x80-\xff]/g) >= 0.6 && (text.length <= LONGEST_NAME || /[ "./]/.test(text))) return true;
  // Capitals, or JSON.
  return shareOf(/[A-Za-z]/g) >= 0.4 && shareOf(/[ "]/g) >= 0.08 && shareOf(/[\w\s",.:{}-]/g) >= 0.95;
}

const utf16 = (stretch: Buffer): Buffer => Buffer.from(withoutCounts(stretch.toString('utf16le')));

/** Cloudflare's form of an e-mail address: each byte is XORed with the trial's first. */
const protectedAddress: TextReader = (stretch, [key = 0]) => {
  const address = Buffer.from(stretch.map((byte) => byte ^ key));
  return isUtf8(address) ? address : undefined;
};

/** By the numbers that the kernel gives the kinds of text. */
export const TEXT_READERS: readonly TextReader[] = [
  utf8,
  (stretch) => (readsAsWords(stretch) ? utf8(stretch) : undefined),
  utf16,
  (stretch) => utf16(Buffer.from(stretch).swap16()),
  (stretch) => Buffer.from(windows1252toString(stretch)),
  protectedAddress,
];
