import { parse } from 'csv-parse/sync';
import { Refusal } from '../refusal.ts';
import type { Problem, SourceContent } from './entry.ts';
import { findTable, isOneColumn, type Row, readColumn, readTable, type Table, widthOf } from './table.ts';

const DELIMITERS = [',', ';', '\t', '|'];

function rowsOf(text: string, delimiter: string): Row[] | undefined {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record: (cells: string[], { lines }) =>
        void rows.push({ cells: cells.map((cell) => cell.trim()), line: lines }),
    });
  } catch {
    return undefined;
  }
  return rows.filter((row) => widthOf(row) > 0 && !/^sep=/i.test(row.cells[0] ?? ''));
}

function tooWide({ header, rows }: Table): Problem[] {
  const remedy = 'Put the cell that holds the delimiter in quotes.';
  return rows
    .filter((row) => widthOf(row) > header.cells.length)
    .map(({ line }) => ({ line, cause: 'it has more cells than the header', remedy }));
}

/** csv-parse keeps the opening quote of a cell that is closed in the wrong place, and the rows between are lost in it. */
function swallowedRows(rows: readonly Row[]): Problem[] {
  return rows.flatMap(({ cells, line }) =>
    cells
      .filter((cell) => /^"[^"]*[\r\n][^"]*"[^\s"]/.test(cell))
      .map((cell) => ({
        line: line - (cell.match(/\r\n|\r|\n/g)?.length ?? 0),
        cause: 'a quote is not closed',
        remedy: 'Close it.',
      })),
  );
}

/** Whether every line has the same number of cells, and more than one. */
const isGrid = (rows: readonly Row[]): boolean =>
  rows.length > 1 && rows.every(({ cells }) => cells.length > 1 && cells.length === rows[0]?.cells.length);

/**
 * A spreadsheet's export: any usual delimiter, a title above the header, empty rows. Text that only may be one gives
 * nothing unless it has a known heading, and is then read as a list.
 */
export function parseCsv(
  text: string,
  label: string,
  chosen: readonly string[],
  isCertain: boolean,
): SourceContent | undefined {
  // All delimiters that the text lacks give the same reading, a single column.
  const absent = DELIMITERS.find((delimiter) => !text.includes(delimiter));
  const readings = DELIMITERS.filter((delimiter) => delimiter === absent || text.includes(delimiter))
    .map((delimiter) => rowsOf(text, delimiter))
    .filter((rows) => rows !== undefined);
  if (readings.length === 0 && isCertain)
    throw new Refusal('bad-registry', `${label} has a quote that is never closed`, 'Close it.');
  const [table] = readings
    .flatMap((rows) => findTable(rows, chosen) ?? [])
    .toSorted((a, b) => widthOf(b.header) - widthOf(a.header) || tooWide(a).length - tooWide(b).length);
  // The commas of "Baker, Tim" have a space after them, and an export's have none.
  const hasCells = readings.some(isGrid) && /[;\t|]|,\S/.test(text);
  // With the wrong delimiter a table is one column, whose header may pass for a heading.
  const isMisread = table && widthOf(table.header) === 1 && (hasCells || (!isCertain && chosen.length === 0));
  if (table && !isMisread)
    return { ...readTable(table, label, chosen), problems: [...swallowedRows(table.rows), ...tooWide(table)] };
  if (!isCertain && !hasCells) return undefined;
  const column = hasCells ? undefined : readings.find(isOneColumn);
  if (column) return { ...readColumn(column), problems: swallowedRows(column) };
  throw noKnownHeading(label);
}

export function noKnownHeading(label: string): Refusal {
  const remedy = 'Give the heading of the names with --column, or list a name a line.';
  return new Refusal(
    'bad-registry',
    `${label} has several columns, and no heading that says which holds names`,
    remedy,
  );
}
