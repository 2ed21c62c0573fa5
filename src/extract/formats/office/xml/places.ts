import { cellPlace, within } from '../readings.ts';
import { attribute, type Tag } from './tokens.ts';

/** Elements whose content or attributes an editor knows by a name, in OOXML or OpenDocument. */
const LABELS = new Map(
  Object.entries({
    'text box': 'txbxContent text-box',
    'speaker notes': 'notes',
    note: 'note',
    header: 'header header-left header-first',
    footer: 'footer footer-left footer-first',
    'header or footer': 'headerFooter',
    formula: 'f',
    'custom property': 'property user-defined',
    'defined name': 'definedName named-range named-expression',
    'sheet name': 'sheet',
    'tracked change': 'changed-region',
    'name or alternative text': 'docPr cNvPr',
    'link target': 'Relationship',
    bookmark: 'bookmarkStart bookmark bookmark-start',
    'field code': 'fldSimple',
    'data validation': 'dataValidation content-validation',
  }).flatMap(([label, names]) => names.split(' ').map((name) => [name, label] as const)),
);

/** Elements that are known by their number. */
const COUNTED = new Map(
  Object.entries({
    comment: 'comment annotation threadedComment cm',
    footnote: 'footnote',
    endnote: 'endnote',
    slide: 'page',
  }).flatMap(([label, names]) => names.split(' ').map((name) => [name, label] as const)),
);

/** Says, in an editor's words, where in a document each element stands. */
export class Places {
  readonly #counts = new Map<string, number>();
  /** The places of a spreadsheet's body and of its current sheet. */
  #body: string | undefined;
  #sheet: string | undefined;
  #pageWord = 'slide';
  #row = 0;
  #column = 0;
  #rowsAhead = 0;

  /** The place of an element within that of its parent. */
  enter({ name, raw }: Tag, outer: string): string {
    if (name === 'spreadsheet') this.#body ??= outer;
    else if (name === 'drawing' && raw.startsWith('<office:')) this.#pageWord = 'page';
    // A chart in a cell has a table of its own, which is not counted.
    const isCounted = outer === (name === 'table' ? this.#body : this.#sheet);
    const cell = isCounted && this.#inSheet(name, raw);
    const counted = COUNTED.get(name);
    const inner = cell || (counted ? this.#counted(counted, raw) : LABELS.get(name));
    return inner && !outer.endsWith(inner) ? within(outer, inner) : outer;
  }

  next(word: string): string {
    const count = (this.#counts.get(word) ?? 0) + 1;
    this.#counts.set(word, count);
    return `${word} ${count}`;
  }

  #counted(word: string, raw: string): string {
    const cell = attribute(raw, 'ref');
    if (cell) return `${word} on cell ${cell}`;
    // Word keeps the line above its footnotes as footnotes with a type.
    if (word.endsWith('note') && attribute(raw, 'type')) return `${word} separator`;
    return this.next(word === 'slide' ? this.#pageWord : word);
  }

  /** OpenDocument gives no cell its address: it has to be counted. */
  #inSheet(name: string, raw: string): string | undefined {
    const repeats = (what: string): number => Math.min(2 ** 24, Number(attribute(raw, `number-${what}-repeated`)) || 1);
    if (name === 'table') {
      [this.#row, this.#rowsAhead] = [0, 0];
      const sheet = `sheet ${attribute(raw, 'name')}`;
      this.#sheet = within(this.#body, sheet);
      return sheet;
    }
    if (name === 'table-row') {
      [this.#row, this.#rowsAhead, this.#column] = [this.#row + this.#rowsAhead, repeats('rows'), 0];
    } else if (name === 'table-cell' || name === 'covered-table-cell') {
      const column = this.#column;
      this.#column += repeats('columns');
      return cellPlace(this.#row, column);
    }
    return undefined;
  }
}
