import { isUtf8 } from 'node:buffer';
import { isBinary } from '../text/sniff.ts';

export const HEADER = '%PDF-';
const NAME = /\.pdf$/i;
/** Viewers look this far for the header, whatever stands before it. */
const LONGEST_BINARY_PREFACE = 1024;
const OBJECT = /\d[\0\s]+\d+[\0\s]+obj/;

/** A header may stand after some text, such as a server's warnings. Unless raw bytes follow, that text only quotes it. */
export function isPdf(head: Buffer, name: string): boolean {
  const start = head.indexOf(HEADER);
  if ((start < 0 && !NAME.test(name)) || !OBJECT.test(head.toString('latin1'))) return false;
  if (NAME.test(name) || /^(\xef\xbb\xbf)?\s*$/.test(head.toString('latin1', 0, start))) return true;
  const isPrefaced = start < LONGEST_BINARY_PREFACE || !isBinary(head.subarray(0, start));
  return isPrefaced && !isUtf8(head.subarray(start, head.lastIndexOf('\n')));
}

/** Some viewers open a file whose header is damaged, missing or far from the start. */
export function resemblesPdf(head: Buffer, name: string): boolean {
  if (NAME.test(name)) return true;
  // This is "endobj" from a rarer letter on, which is found several times as fast.
  return (head.includes('dobj') || head.includes(HEADER)) && OBJECT.test(head.toString('latin1'));
}
