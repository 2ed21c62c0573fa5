/** Reads the rows of a hex dump or of `od -c`. kernel/decode/numbers.ts finds them, and reads the other lists of numbers. */

/** A row of xxd, hexdump -C, od -tx1 or a debugger: an offset, then groups of bytes. The rest shows them again. */
const DUMP_ROW = /^[\s#*>/]*(?:0x)?[\da-f]{4,16}(?::\s+| {1,4})((?:(?:[\da-f]{2}){1,2}(?:[ -] ?|\s*$)){1,16})/i;
const ROW_WIDTH = 120;
const ROW_BYTES = 16;

/** A row of `od -c`: an offset, then four columns for each byte, which hold a character, an escape or an octal number. */
const CHARACTER_ROW = /^[\da-f]{6,8}((?: {3}[ -~]| {2}\\[0abfnrtv]| [0-3][0-7]{2}){1,16})\s*$/;

function bytesOfRow(row: string): Iterable<number> | undefined {
  const cells = CHARACTER_ROW.exec(row)?.[1];
  if (cells?.includes('  ')) {
    return (cells.match(/.{4}/g) ?? []).map((cell) =>
      cell[1] !== ' ' ? Number.parseInt(cell, 8) : cell[2] === '\\' ? 0x0a : cell.charCodeAt(3),
    );
  }
  const groups = DUMP_ROW.exec(row)?.[1];
  if (!groups) return undefined;
  const bytes = Buffer.from(groups.replace(/[\s-]/g, ''), 'hex').subarray(0, ROW_BYTES);
  // `hexdump` and `od -x` show little-endian words. xxd, which does not, puts a colon after the offset.
  return /^[\da-f]{7}(?: [\da-f]{4})+\s*$/.test(row) ? bytes.swap16() : bytes;
}

/** The bytes of the rows from an offset on, and where those end. */
export function readDump(text: Buffer, start: number): { bytes: Buffer; end: number } {
  const bytes: number[] = [];
  for (let end = start; ; ) {
    const row = text.toString('latin1', end, end + ROW_WIDTH);
    const width = row.indexOf('\n') + 1 || row.length;
    const found = bytesOfRow(row.slice(0, width));
    if (!found) return { bytes: Buffer.from(bytes), end };
    bytes.push(...found);
    end += width;
  }
}
