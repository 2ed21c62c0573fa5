import { readFileSync } from 'node:fs';
import { causeOf, Refusal } from '../refusal.ts';
import { decodeText } from './decode.ts';

/** The text of a file that a user saved, or of a descriptor. The refusal uses the label, since a path can hold a name. */
export function readUserFile(file: string | number, { label, reason }: { label: string; reason: string }): string {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    throw new Refusal(reason, `${label} could not be read (${causeOf(error)})`, 'Check its path and permissions.');
  }
}
