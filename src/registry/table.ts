// Turns the rows of a CSV file or a sheet into entries, by what their headings say.
import { factsOf } from '../words/words.ts';
import { addressesIn, withDomains } from './addresses.ts';
import { namesInCell } from './cell.ts';
import type { RegistryEntry, SourceContent } from './entry.ts';
import { type ColumnKind, columnKindOf, plainHeading } from './headings.ts';

export interface Row {
  cells: string[];
  line: number;
}

export interface Table {
  header: Row;
  /** For each column. One without a kind is not read. */
  kinds: (ColumnKind | undefined)[];
  rows: Row[];
}

/** A title and some remarks may stand above the header. */
const LAST_HEADER_ROW = 50;

/** What a CRM or an accounting program writes below a report: totals, notices and the time of the export. */
const FOOTER =
  /^(?:grand totals?\b|generated (?:by|on)\b|copyright \(c\)|confidential information - )|\b\d{4},? \d\d?:\d\d\b/i;

export const widthOf = ({ cells }: Row): number => cells.findLastIndex((cell) => cell !== '') + 1;
const filledCells = ({ cells }: Row): number => cells.filter(Boolean).length;

const isFooter = (row: Row): boolean => widthOf(row) === 1 && FOOTER.test(row.cells[0] ?? '');

function kindsOf({ cells }: Row, chosen: readonly string[]): Table['kinds'] {
  const kinds = cells.map(columnKindOf);
  // Beside a column of given names, a plain "Name" is the surname.
  const name = cells.findIndex((cell) => /^(?:name|nom)$/.test(plainHeading(cell)));
  if (name >= 0 && kinds.includes('given-name') && !kinds.includes('surname')) kinds[name] = 'surname';
  const isChosen = cells.map((cell) => chosen.includes(plainHeading(cell)));
  if (!isChosen.includes(true)) return kinds;
  return kinds.map((kind, column) => (isChosen[column] ? (kind ?? 'name') : kind === 'other-names' ? kind : undefined));
}

/** A cell such as "Client" that recurs beside other values is a value itself, in a table that has no header. */
function isValue(column: number, header: Row, rows: readonly Row[]): boolean {
  const isRepeatedHeader = ({ cells }: Row): boolean => cells.every((cell, at) => cell === (header.cells[at] ?? ''));
  return rows.some((row) => row.cells[column] === header.cells[column] && !isRepeatedHeader(row));
}

const PLAINEST_HEADING =
  /^(?:(?:account|client|customer|company|contact|organi[sz]ation)s?(?: names?)?|(?:full )?names?)$/;

/**
 * Rows above the header are taken for a title, so a row of names must not pass for the header: "Web Summit" reads like
 * one. The header is the first full row, or else an early row with one of the plainest headings or a chosen one.
 */
function headerOf(rows: readonly Row[], chosen: readonly string[]): Row | undefined {
  const early = rows.slice(0, LAST_HEADER_ROW);
  const fullestWith = (isHeading: (heading: string) => boolean): Row | undefined =>
    early
      .filter(({ cells }) => cells.map(plainHeading).some(isHeading))
      .toSorted((a, b) => filledCells(b) - filledCells(a))[0];
  const fullest = Math.max(...early.map(filledCells));
  const firstFull = early.find((row) => filledCells(row) > fullest / 2);
  const plain = fullestWith((heading) => PLAINEST_HEADING.test(heading));
  const isKnown =
    firstFull && kindsOf(firstFull, []).some(Boolean) && filledCells(firstFull) >= (plain ? filledCells(plain) : 0);
  return fullestWith((heading) => chosen.includes(heading)) ?? (isKnown ? firstFull : plain);
}

export function findTable(rows: readonly Row[], chosen: readonly string[]): Table | undefined {
  const header = headerOf(rows, chosen);
  if (!header) return undefined;
  const kinds = kindsOf(header, chosen);
  const below = rows.slice(rows.indexOf(header) + 1);
  if (chosen.length === 0 && kinds.every((kind, column) => !kind || isValue(column, header, below))) return undefined;
  // In a single column nothing tells a title from a name, so every other row is read, and a doubtful header too.
  const isList = isOneColumn(rows);
  const heading = plainHeading(header.cells.join(''));
  if (isList && !chosen.includes(heading) && !/^\S+$|\b(?:names?|address|website)$/.test(heading)) return undefined;
  const isRecord = (row: Row): boolean =>
    row.cells.some((cell, at) => cell && cell !== header.cells[at]) && !isFooter(row);
  return { header, kinds, rows: (isList ? rows : below).filter(isRecord) };
}

/** A heading is quoted only if it is made of everyday words, since a row of names can be taken for a header. */
function labelOf(cell: string, column: number): string {
  const isOrdinary = (word: string): boolean =>
    factsOf(word).isEveryday || factsOf(word).isTechnical || /^\d+$/.test(word);
  const isSafe =
    cell.length <= 50 && (columnKindOf(cell) !== undefined || plainHeading(cell).split(' ').every(isOrdinary));
  return cell && isSafe ? cell.replace(/\s+/g, ' ') : `column ${column + 1}`;
}

function entriesOfRow({ cells, line }: Row, kinds: Table['kinds']): RegistryEntry[] {
  const cellsOf = (wanted: ColumnKind): string[] => cells.filter((cell, column) => cell && kinds[column] === wanted);
  const [given, middle, surnames] = (['given-name', 'middle-name', 'surname'] as const).map(cellsOf) as [
    string[],
    string[],
    string[],
  ];
  const joined = Array.from({ length: Math.max(given.length, surnames.length) }, (_, index) =>
    [given, middle, surnames].flatMap((parts) => namesInCell(parts[index] ?? '')[0]?.at(-1) ?? []).join(' '),
  );
  const clients = cellsOf('name').flatMap(namesInCell).map(withDomains);
  const people = [...cellsOf('person'), ...joined].flatMap(namesInCell).map(withDomains);
  const addresses = [...cellsOf('email'), ...cellsOf('website')].flatMap(addressesIn);
  const mailboxes = addresses.filter((address) => address.includes('@'));
  const others = [
    ...cellsOf('other-names').flatMap((cell) => namesInCell(cell.replace(/[|,]/g, ';')).flat()),
    ...addresses.filter((address) => !address.includes('@')),
  ];

  // Other names and domains belong to the row's first client, and mailboxes to its first person.
  const unowned: string[] = [];
  (clients[0] ?? people[0] ?? unowned).push(...others);
  (people[0] ?? clients[0] ?? unowned).push(...mailboxes);
  return [
    ...[...clients, unowned].map((names) => ({ names: [...new Set(names)], line })),
    ...people.map((names) => ({ names: [...new Set(names)], line, isPerson: true })),
  ].filter(({ names }) => names.length > 0);
}

export function readTable({ header, kinds, rows }: Table, label: string, chosen: readonly string[]): SourceContent {
  const width = rows.reduce((widest, row) => Math.max(widest, widthOf(row)), widthOf(header));
  const columns = Array.from({ length: width }, (_, column) => column).filter(
    (column) => header.cells[column] || rows.some(({ cells }) => cells[column]),
  );
  const [used, unused] = [true, false].map((isUsed) =>
    columns
      .filter((column) => Boolean(kinds[column]) === isUsed)
      .map((column) => labelOf(header.cells[column] ?? '', column))
      .join(', '),
  );
  return {
    entries: rows.flatMap((row) => entriesOfRow(row, kinds)),
    notes: [`${label}: columns used: ${used}${unused && `; not used: ${unused}`}`],
    chosenHeadings: header.cells.map(plainHeading).filter((heading) => chosen.includes(heading)),
  };
}

/** Rows of one cell each, with no header: all of them are names. */
export function readColumn(rows: readonly Row[]): SourceContent {
  return {
    entries: rows.flatMap(({ cells, line }) =>
      cells.flatMap(namesInCell).map((names) => ({ names: withDomains(names), line })),
    ),
  };
}

export const isOneColumn = (rows: readonly Row[]): boolean => rows.every((row) => filledCells(row) === 1);
