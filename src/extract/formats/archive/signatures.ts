import { hasSignature } from '../../bytes/signature.ts';

export function isZip(head: Buffer): boolean {
  if (hasSignature(head, 'PK'))
    return ['\x03\x04', '\x05\x06', '\x07\x08PK'].some((magic) => hasSignature(head, magic, 2));
  // A Java module and a Chrome extension have a header of their own before the entries.
  if (hasSignature(head, 'JM\x01\0PK\x03\x04') || hasSignature(head, 'Cr24\x03\0\0\0')) return true;
  // Python's zipapps and executable jars open with a script that launches them.
  const first = hasSignature(head, '#!') ? head.indexOf('PK\x03\x04') : -1;
  return first > 0 && head.indexOf(0) > first;
}

/** The oldest tar files have no signature, so a header is known by its checksum. */
export function isTar(head: Buffer): boolean {
  if (head.length < 512 || (head[155] ?? 0) > 0x20) return false;
  const stated = /^ *([0-7]{3,7})[ \0]/.exec(head.toString('latin1', 148, 156))?.[1];
  if (!stated) return false;
  let sum = 8 * 0x20;
  for (let at = 0; at < 512; at++) if (at < 148 || at >= 156) sum += head[at] ?? 0;
  return sum === Number.parseInt(stated, 8) && head.subarray(0, 512).includes(0);
}
