import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { Refusal } from '../refusal.ts';
import { keyId } from './keys.ts';
import { PAYLOAD_TYPE, RESCAN } from './types.ts';

/** DSSE v1, in its JSON form. */
export interface Envelope {
  payloadType: string;
  payload: string;
  signatures: { keyid?: string; sig: string }[];
}

/** DSSE's pre-authentication encoding: the bytes that are signed. */
export function preAuthentication(type: string, body: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`DSSEv1 ${Buffer.byteLength(type)} ${type} ${body.length} `), body]);
}

export function signPayload(payload: Buffer, key: KeyObject): Envelope {
  const sig = sign(null, preAuthentication(PAYLOAD_TYPE, payload), key).toString('base64');
  return {
    payloadType: PAYLOAD_TYPE,
    payload: payload.toString('base64'),
    signatures: [{ keyid: keyId(createPublicKey(key)), sig }],
  };
}

/** Throws unless this key signed this payload. A key id is not signed, so it only chooses the words of the refusal. */
export function checkSignature(
  payload: Buffer,
  signatures: Envelope['signatures'],
  key: KeyObject,
  label: string,
): void {
  if (signatures.length === 0)
    throw new Refusal('unsigned-certificate', `${label} is not signed`, 'Scan again with --key.');
  const signed = preAuthentication(PAYLOAD_TYPE, payload);
  if (signatures.some(({ sig }) => verify(null, signed, key, Buffer.from(sig, 'base64')))) return;
  if (signatures.some(({ keyid }) => keyid === keyId(key)))
    throw new Refusal('altered-certificate', `${label} was changed after it was signed`, RESCAN);
  throw new Refusal(
    'foreign-certificate',
    `${label} is signed by another key`,
    'Check the key, or scan again with yours.',
  );
}
