import { lstatSync, readFileSync, rmSync } from 'node:fs';
import { causeOf, Refusal } from '../refusal.ts';
import { PREDICATE_FAMILY } from './types.ts';

/** The JSON in a file, if it is a certificate of ours of any version. */
export function readCertificateJson(file: string): { predicateType: string } | undefined {
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch (error) {
    throw new Refusal('bad-certificate', `the certificate could not be read (${causeOf(error)})`, 'Check its path.');
  }
  try {
    const json = JSON.parse(text);
    return json.predicateType.startsWith(PREDICATE_FAMILY) ? json : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Removes an older certificate before a scan starts, so that none is left standing however the scan ends.
 * Anything else at that path is the user's, and stays.
 */
export function withdrawCertificate(file: string): void {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isFile() || !readCertificateJson(file)) {
    const message = 'the file at the path of --certificate is not a leak-sweep certificate, so it is left alone';
    throw new Refusal('not-a-certificate', message, 'Choose another path, or remove that file yourself.');
  }
  rmSync(file);
}
