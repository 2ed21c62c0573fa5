// The stretches of opaque bytes that are UTF-16 or UTF-32.
import { withoutCounts } from './length-prefixes.ts';
import type { Span } from './ranges.ts';

const LATIN_UNITS = /[\t\n\r -~\xa0-\u024f\u1e00-\u1eff\u2010-\u2027]|[\u0300-\u036f]/;
/** Where a script's UTF-16 units are not simply its letters. Those above U+FFFF are written as pairs of surrogates. */
const UNITS_OF_SCRIPT: Record<string, string> = {
  Latin: '',
  Han: '\\p{scx=Han}\\p{Cs}',
  Other: '\\u07c0-\\u08ff\\u13a0-\\u1cff\\u2c00-\\u2dff\\u3100-\\u31bf\\ua000-\\uabff\\p{Cs}',
};
const unitTables = new Map<string, Uint8Array>();

/** For each UTF-16 unit, whether it is Latin, punctuation, or of one of the scripts that `classes` lists. */
function unitTable(classes: string): Uint8Array {
  let table = unitTables.get(classes);
  if (!table) {
    const wanted = new RegExp(`${LATIN_UNITS.source}|[${classes}]`, 'u');
    table = new Uint8Array(0x10000);
    for (let unit = 0; unit < (classes ? 0x10000 : 0x2028); unit++)
      table[unit] = Number(wanted.test(String.fromCharCode(unit)));
    unitTables.set(classes, table);
  }
  return table;
}

/** Tables of small numbers read as accented letters, so a Latin word must have some plain ones. */
const WIDE_WORD =
  /[A-Za-z][a-z][a-z\xdf-\u024f]|[A-Z\xc0-\u024f][a-z]{2}|[A-Z]{3}|\d{3}|[\u0370-\u1dff\u2e80-\uffff]{2}/;

/** UTF-16 of either order, and the little-endian UTF-32 of `wchar_t` and NumPy, at any alignment. */
export function forEachWideRun(
  bytes: Buffer,
  scripts: readonly string[],
  take: (text: string, start: number, end: number) => void,
): void {
  const classes = scripts.map((script) => UNITS_OF_SCRIPT[script] ?? `\\p{scx=${script}}`).join('');
  const table = unitTable(classes);
  const least = classes ? 2 : 3;
  for (let shift = 0; shift < 4; shift++) {
    // A copy, since a typed array must be aligned. All platforms that Node runs on but s390 are little-endian.
    const { buffer } = new Uint8Array(bytes.subarray(shift));
    const read = (units: Uint16Array | Uint32Array): void => {
      for (const [from, to] of stretchesOf(units, table, least)) {
        const start = shift + from * units.BYTES_PER_ELEMENT;
        const end = shift + to * units.BYTES_PER_ELEMENT;
        let text = '';
        for (let at = from; at < to; at++) text += String.fromCodePoint(units[at] as number);
        if (WIDE_WORD.test(text)) take(withoutCounts(text), start, end);
      }
    };
    read(new Uint32Array(buffer, 0, buffer.byteLength >> 2));
    if (shift > 1) continue;
    const units = new Uint16Array(buffer, 0, buffer.byteLength >> 1);
    read(units);
    Buffer.from(buffer, 0, units.byteLength).swap16();
    read(units);
  }
}

/** The stretches of at least so many wanted units. Such a stretch cannot fall between two probes. */
function stretchesOf(units: Uint16Array | Uint32Array, table: Uint8Array, least: number): Span[] {
  const stretches: Span[] = [];
  const lastAstral = table[0xd800] ? 0x32400 : 0;
  function isWanted(at: number): boolean {
    const unit = units[at] as number;
    return unit < 0x10000 ? table[unit] === 1 : unit < lastAstral;
  }
  for (let end = least - 1; end < units.length; end += least) {
    if (!isWanted(end)) continue;
    let start = end;
    while (start > 0 && isWanted(start - 1)) start--;
    while (end < units.length && isWanted(end)) end++;
    if (end - start >= least) stretches.push([start, end]);
  }
  return stretches;
}
