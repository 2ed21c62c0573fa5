import { parse } from 'csv-parse/sync';
import { isLegalForm } from '../match/spellings.ts';
import { Refusal } from '../refusal.ts';
import { badRegistry, type RegistryEntry } from './entry.ts';
import { withoutNote } from './list.ts';

interface Row {
  cells: string[];
  line: number;
}

interface Table {
  header: Row;
  column: number;
  rows: Row[];
}

const DELIMITERS = [',', ';', '\t', '|'];
/** Headings that are taken to mean the names when `--column` is not given, the likeliest first. */
const NAME_HEADINGS = [/^names?$/, /^(?:client|customer|company|organi[sz]ation)s?(?: names?)?$/];

const heading = (cell: string): string =>
  cell
    .normalize()
    .replace(/[\s_]+/g, ' ')
    .trim()
    .toLowerCase();
const width = ({ cells }: Row): number => cells.findLastIndex((cell) => cell !== '') + 1;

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
  return rows.filter((row) => width(row) > 0 && !/^sep=/i.test(row.cells[0] ?? ''));
}

/** The header is the widest early row with the heading, so that a title above it is passed over. */
function tableOf(rows: Row[], isHeading: (cell: string) => boolean): Table | undefined {
  const headers = rows.slice(0, 50).filter(({ cells }) => cells.some(isHeading));
  const [header] = headers.toSorted((a, b) => width(b) - width(a));
  return header && { header, column: header.cells.findIndex(isHeading), rows: rows.slice(rows.indexOf(header) + 1) };
}

const overflow = ({ header, rows }: Table): Row | undefined => rows.find((row) => width(row) > header.cells.length);

/** A spreadsheet's export: any usual delimiter, a title above the header, empty rows. */
export function parseCsv(text: string, label: string, column?: string): RegistryEntry[] {
  const readings = DELIMITERS.map((delimiter) => rowsOf(text, delimiter)).filter((rows) => rows !== undefined);
  if (readings.length === 0)
    throw new Refusal('bad-registry', `${label} has a quote that is never closed`, 'Close it.');
  const tests = column === undefined ? NAME_HEADINGS : [{ test: (cell: string) => cell === heading(column) }];
  for (const test of tests) {
    const [table] = readings
      .flatMap((rows) => tableOf(rows, (cell) => test.test(heading(cell))) ?? [])
      .toSorted(
        (a, b) => width(b.header) - width(a.header) || Number(Boolean(overflow(a))) - Number(Boolean(overflow(b))),
      );
    if (table) return entriesOf(table, label, tests);
  }
  const [rows = []] = readings;
  if (column === undefined && readings.every((reading) => reading.every((row) => width(row) === 1))) {
    return rows.map(({ cells, line }) => ({ names: withoutNote(cells[0] ?? ''), line }));
  }
  const cause =
    column === undefined ? 'has several columns, and none is headed "name"' : 'has no column with that heading';
  throw new Refusal(
    'bad-registry',
    `${label} ${cause}`,
    'Give the heading of the names with --column, or list a name a line.',
  );
}

function entriesOf(table: Table, label: string, headings: readonly Pick<RegExp, 'test'>[]): RegistryEntry[] {
  const { header, column, rows } = table;
  const wide = overflow(table);
  if (wide)
    throw badRegistry(
      label,
      wide.line,
      'it has more cells than the header',
      'Put the cell that holds the delimiter in quotes.',
    );
  const kinds = header.cells
    .map(heading)
    .map((cell) =>
      headings.some((test) => test.test(cell)) ? 'name' : /^alias(?:es)?$/.test(cell) ? 'aliases' : undefined,
    );
  return rows.flatMap(({ cells, line }) => {
    if (cells[column] === header.cells[column]) return [];
    const names = cells
      .flatMap((cell, index) =>
        kinds[index] === 'name' ? cell.replace(/\s+/g, ' ') : kinds[index] ? cell.split(/\s*[;,|\n]\s*/) : [],
      )
      .filter((name) => name !== '' && !(cells[column] !== name && isLegalForm(name)));
    return names.length > 0 ? [{ names: names.flatMap(withoutNote), line }] : [];
  });
}
