import readWorkbook from 'read-excel-file/node';
import { causeOf, Refusal } from '../refusal.ts';
import { noKnownHeading } from './csv.ts';
import type { SourceContent } from './entry.ts';
import { findTable, isOneColumn, readColumn, readTable, widthOf } from './table.ts';

/** Every sheet of an .xlsx workbook, hidden ones too. */
export async function parseWorkbook(bytes: Buffer, label: string, chosen: readonly string[]): Promise<SourceContent> {
  const sheets = await readWorkbook(bytes).catch((error: unknown) => {
    throw new Refusal(
      'bad-registry',
      `${label} is not an .xlsx workbook that can be read (${causeOf(error)})`,
      'Save it as .xlsx or CSV.',
    );
  });
  const contents = sheets.map(({ data }, index): SourceContent => {
    const sheet = sheets.length > 1 ? `${label}, sheet ${index + 1}` : label;
    const rows = data
      .map((cells, row) => ({ cells: cells.map((cell) => String(cell ?? '').trim()), line: row + 1 }))
      .filter((row) => widthOf(row) > 0);
    const table = findTable(rows, chosen);
    if (table) return readTable(table, sheet, chosen);
    return isOneColumn(rows)
      ? readColumn(rows)
      : { entries: [], notes: [`${sheet}: not used, as no heading says which column holds names`] };
  });
  const entries = contents.flatMap(({ entries }) => entries);
  const notes = contents.flatMap(({ notes = [] }) => notes);
  if (notes.length > 0 && !contents.some(({ chosenHeadings }) => chosenHeadings)) throw noKnownHeading(label);
  return { entries, notes, chosenHeadings: contents.flatMap(({ chosenHeadings = [] }) => chosenHeadings) };
}
