import { hasSignature } from '../../bytes/signature.ts';

/** Bell, backspace, tab, line and page breaks, and escape are common in logs and manual pages. */
const isControl = (byte: number): boolean =>
  byte < 0x07 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b && byte !== 0x1a);

/** An eleventh of random bytes are control characters, but almost none of a text's. */
export function isBinary(bytes: Buffer, { countZero = true } = {}): boolean {
  let controls = 0;
  for (let offset = 0; offset < bytes.length; offset++) {
    const byte = bytes[offset] as number;
    if (byte < 0x20 && isControl(byte) && (countZero || byte !== 0)) controls++;
  }
  return controls > bytes.length * 0.02;
}

const BYTE_ORDER_MARKS = {
  'utf-32le': '\xff\xfe\0\0',
  'utf-32be': '\0\0\xfe\xff',
  'utf-16le': '\xff\xfe',
  'utf-16be': '\xfe\xff',
};

/** UTF-16 or UTF-32: by the byte-order mark, or as the order in which the bytes are words and white space. */
export function wideEncodingOf(head: Buffer): string | undefined {
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => hasSignature(head, mark));
  const sample = head.subarray(0, Math.min(1024, head.length & ~1));
  if (marked?.[0].startsWith('utf-32')) return marked[0];
  if (!marked && !sample.includes(0)) return undefined;
  const readings = { 'utf-16le': sample, 'utf-16be': Buffer.from(sample).swap16() };
  return Object.entries(readings).find(([encoding, bytes]) => {
    const text = bytes.toString('utf16le').replace(/\p{Cs}$/u, '');
    // Other bytes can start with a mark too, but not go on without breaking a surrogate pair.
    if (marked) return encoding === marked[0] && !/\p{Cs}/u.test(text);
    const isWords = /[ \n].*[ \n]/s.test(text) || /^[ -~]+$/.test(text);
    return isWords && !/[\p{Cs}\p{Co}\p{Cn}]|(?![\t\r\n])\p{Cc}/u.test(text);
  })?.[0];
}
