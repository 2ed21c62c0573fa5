// "Best Buy" alone in a cell may be a heading. In a column of other companies it is a name.
import type { TextPiece } from '../../extract/types.ts';
import { groupBy } from '../../results/group-by.ts';
import type { Mention } from './mention.ts';

/** How many entries on each side are asked. */
const NEIGHBOURS = 5;

/** Whether a mention is all of its line, apart from a bullet and a closing dot. */
function fillsLine(text: string, { from, to }: Mention): boolean {
  const isLineStart = (at: number): boolean => at === 0 || text[at - 1] === '\n';
  const isLineEnd = (at: number): boolean => at === text.length || text[at] === '\n' || text[at] === '\r';
  const followsBullet = text[from - 1] === ' ' && '-*'.includes(text[from - 2] ?? 'x');
  return (isLineStart(from) || followsBullet) && (isLineEnd(to) || (text[to] === '.' && isLineEnd(to + 1)));
}

/** Makes sure names of the doubtful entries of a list or column, if most entries around them are sure. */
export function confirmListEntries(mentions: readonly Mention[], text: string, { locate }: TextPiece): void {
  const entries = mentions.filter((mention) => fillsLine(text, mention));
  if (entries.every(({ name }) => name.isSure)) return;
  // The cells of a column have the same place but for its last number.
  for (const list of groupBy(entries, ({ from }) => locate?.(from).replace(/\d+$/, '')).values()) {
    const wasSure = list.map(({ name }) => name.isSure);
    // The first entry may be the column's heading.
    for (let index = 1; index < list.length; index++) {
      const entry = list[index] as Mention;
      if (entry.name.isSure) continue;
      const around = wasSure.slice(Math.max(1, index - NEIGHBOURS), index + NEIGHBOURS + 1);
      const sure = around.filter(Boolean).length;
      if (sure >= 3 && 2 * sure >= around.length) entry.name = { ...entry.name, isSure: true };
    }
  }
}
