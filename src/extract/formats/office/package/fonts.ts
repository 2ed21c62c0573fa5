import { createHash } from 'node:crypto';
import { hasSignature } from '../../../bytes/signature.ts';

const SIGNATURES = ['\0\x01\0\0', 'OTTO', 'true', 'ttcf', 'wOFF', 'wOF2'];

/** The keys that an identifier can stand for, each with the number of bytes that it masks. */
function masksOf(identifier: string): [Buffer, number][] {
  const uuid = Buffer.from(identifier.replace(/^.*:|[^\da-f]/gi, ''), 'hex');
  return [
    [Buffer.from(uuid).reverse(), 32], // ECMA-376 part 1, 17.8.1
    [uuid, 1024], // Adobe's scheme for EPUB
    [createHash('sha1').update(identifier.replace(/\s/g, '')).digest(), 1040], // EPUB 3.3, 4.4
  ];
}

/** An embedded font as it was before its first bytes were masked. One that no key fits is returned as it is. */
export function unmaskFont(bytes: Buffer, identifiers: readonly string[]): Buffer {
  for (const [key, length] of identifiers.flatMap(masksOf)) {
    const start = Buffer.from(bytes.subarray(0, length).map((byte, at) => byte ^ (key[at % key.length] ?? 0)));
    if (SIGNATURES.some((signature) => hasSignature(start, signature))) {
      return Buffer.concat([start, bytes.subarray(length)]);
    }
  }
  return bytes;
}
