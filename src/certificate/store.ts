import type { KeyObject } from 'node:crypto';
import { lstatSync, readFileSync, rmSync } from 'node:fs';
import { realPath, writeAtomically } from '../io/write.ts';
import { causeOf, Refusal } from '../refusal.ts';
import { type Envelope, signPayload } from './envelope.ts';
import type { Statement } from './statement.ts';
import { PAYLOAD_TYPE, PREDICATE_FAMILY, WITHDRAWN_TYPE } from './types.ts';

/** A certificate of ours, of any version, with nothing in it checked yet. */
export interface Stored {
  payload: Buffer;
  /** The payload, parsed. */
  json: { predicateType: string };
  signatures: Envelope['signatures'];
}

export function readStored(file: string, label: string): Stored | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new Refusal('bad-certificate', `${label} could not be read (${causeOf(error)})`, 'Check its path.');
  }
  const parse = (text: Buffer): Envelope & Stored['json'] => JSON.parse(new TextDecoder().decode(text));
  try {
    const outer = parse(bytes);
    const isEnvelope = outer.payloadType === PAYLOAD_TYPE;
    // Node reads both alphabets of base64, as DSSE requires.
    const payload = isEnvelope ? Buffer.from(outer.payload, 'base64') : bytes;
    const json = isEnvelope ? parse(payload) : outer;
    const signatures = isEnvelope ? outer.signatures.filter(({ sig }) => typeof sig === 'string') : [];
    return json.predicateType.startsWith(PREDICATE_FAMILY) ? { payload, json, signatures } : undefined;
  } catch {
    return undefined;
  }
}

/** Whether one of our certificates is at this path. Anything else there is the user's, and is refused. */
function holdsCertificate(file: string): boolean {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return false;
  if (stats.isFile() && readStored(file, 'the file at the path of --certificate')) return true;
  const message = 'the file at the path of --certificate is not a leak-sweep certificate, so it is left alone';
  throw new Refusal('not-a-certificate', message, 'Choose another path, or remove that file yourself.');
}

/**
 * Removes an older certificate before a run starts, so that none is left if the run fails or is killed.
 * A certificate that is among the run's inputs is kept.
 */
export function withdrawCertificate(file: string, inputs: readonly (string | undefined)[]): void {
  const isInput = inputs.some((input) => input !== undefined && realPath(input) === realPath(file));
  if (holdsCertificate(file) && !isInput) rmSync(file);
}

/** Replaces a certificate with a note that no verifier takes for one, and that `verify` can explain. */
export function markWithdrawn(file: string): void {
  writeCertificate(file, { predicateType: WITHDRAWN_TYPE, withdrawnAt: new Date().toISOString() }, undefined);
}

type Withdrawal = { predicateType: typeof WITHDRAWN_TYPE; withdrawnAt: string };

export function writeCertificate(file: string, statement: Statement | Withdrawal, key: KeyObject | undefined): void {
  const document = key ? signPayload(Buffer.from(JSON.stringify(statement)), key) : statement;
  // This throws if another file was put there during the scan.
  holdsCertificate(file);
  writeAtomically(file, `${JSON.stringify(document, null, 2)}\n`, 'the certificate');
}
