// NumPy's .npy, whose header describes the array as a Python dictionary.
import type { TextRun } from '../../bytes/text-runs.ts';
import { decodeAs } from '../../charsets.ts';

const STRING_TYPE = /'descr': '([<>|])([SU])([1-9]\d*)'/;

/** The items of an array of strings. All have one width, so the longest stand flush against the next. */
export function* fixedWidthStrings(bytes: Buffer): Iterable<TextRun> {
  const first = bytes[6] === 1 ? 10 + bytes.readUInt16LE(8) : 12 + bytes.readUInt32LE(8);
  const [, order, kind, count] = STRING_TYPE.exec(bytes.toString('latin1', 0, first)) ?? [];
  if (!kind) return;
  const width = Number(count) * (kind === 'U' ? 4 : 1);
  for (let start = first; start + width <= bytes.length; start += width) {
    const item = bytes.subarray(start, start + width);
    const text = kind === 'U' ? decodeAs(item, order === '>' ? 'utf-32be' : 'utf-32le') : item.toString();
    yield { text: text.replace(/\0+/g, ' '), start, end: start + width };
  }
}
