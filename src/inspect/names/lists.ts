// "Best Buy" alone in a cell may be a heading. In a column of other companies it is a name.
import type { TextPiece } from '../../extract/types.ts';
import { groupBy } from '../../results/group-by.ts';
import type { Mention } from './mention.ts';
import { endsTerm } from './vocabulary.ts';

/** How many entries on each side are asked. */
const NEIGHBOURS = 5;

const FIELD_START = /(?:^|[\n\t;|]|[-*] |,(?="))[ "]?$/;
const FIELD_END = /^\.?[ "]?(?:$|[\r\n\t;|]|(?<="),)/;
const LONGEST_ROW = 1000;

/** Whether a mention is all of a line, a list's item, or a field of a table in text. */
function fillsField(text: string, { from, to }: Mention): boolean {
  return FIELD_END.test(text.slice(to, to + 3)) && FIELD_START.test(text.slice(Math.max(0, from - 3), from));
}

/** Equal for the entries of one column. The cells of a sheet's column have the same place but for its last number. */
function columnOf(text: string, { from }: Mention, { locate }: TextPiece): string {
  const before = text.slice(Math.max(0, from - LONGEST_ROW), from);
  const separators = before.slice(before.lastIndexOf('\n') + 1).match(/[\t;|]|",/g) ?? [];
  return `${locate?.(from).replace(/\d+$/, '')} ${separators.length}`;
}

/** "Customer Name", "Account Manager". */
const isColumnHeading = ({ name }: Mention): boolean => name.text.toLowerCase().split(' ').some(endsTerm);

/** Takes the doubtful entries of a list or column for names, if most entries around them are sure. */
export function confirmListEntries(mentions: readonly Mention[], text: string, piece: TextPiece): void {
  const entries = mentions.filter((mention) => fillsField(text, mention));
  if (entries.every(({ name }) => name.isSure)) return;
  for (const list of groupBy(entries, (entry) => columnOf(text, entry, piece)).values()) {
    const wasSure = list.map(({ name }) => name.isSure);
    for (const [index, entry] of list.entries()) {
      if (entry.name.isSure || (index === 0 && isColumnHeading(entry))) continue;
      const around = wasSure.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
      const sure = around.filter(Boolean).length;
      if (sure >= 3 && 2 * sure >= around.length) entry.name = { ...entry.name, isSure: true };
    }
  }
}
