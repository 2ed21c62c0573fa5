import type { Place, PlaceKind } from '../../../places.ts';
import { byWord, cellLabel, inside, isHidden, paragraphLabel } from '../place.ts';
import type { Styles } from './styles.ts';
import { attribute, type Tag } from './tokens.ts';

/** Elements whose content or attributes an editor knows by a name, or that hold one kind of content. */
const ELEMENTS = byWord<Place>([
  ['txbxContent text-box', { label: 'text box' }],
  ['notes', { label: 'speaker notes', kind: 'speaker-notes' }],
  ['note', { label: 'note' }],
  ['header header-left header-first', { label: 'header' }],
  ['footer footer-left footer-first', { label: 'footer' }],
  ['headerFooter', { label: 'header or footer', kind: 'body' }],
  ['f', { label: 'formula', kind: 'internal-name' }],
  ['property user-defined', { label: 'custom property', kind: 'property' }],
  ['definedName named-range named-expression', { label: 'defined name', kind: 'internal-name' }],
  ['changed-region', { label: 'tracked change' }],
  ['tracked-changes', { label: '', kind: 'tracked-deletion' }],
  ['docPr cNvPr', { label: 'name or alternative text' }],
  ['Relationship', { label: 'link target' }],
  ['bookmarkStart bookmark bookmark-start', { label: 'bookmark' }],
  ['fldSimple', { label: 'field code' }],
  ['dataValidation content-validation', { label: 'data validation' }],
  ['hidden-paragraph', { label: '', kind: 'hidden-text' }],
  ['authors creator-initials sender-initials', { label: '', kind: 'reviewer' }],
  [
    `date date-string page-number config-item ClientData posOffset align tableStyleId attrName pctWidth pctHeight
    from to formatCode generator`,
    { label: '', kind: 'markup' },
  ],
]);

/** The properties that tell of people, organisations and machines, in OOXML and OpenDocument. */
const PROPERTY =
  /^(creator|initial-creator|lastModifiedBy|printed-by|title|subject|description|[kK]eywords?|category|contentStatus|identifier|Company|Manager|Template|HyperlinkBase)$/;

/** Elements that are known by their number. */
const COUNTED = byWord<Place>([
  ['comment annotation threadedComment cm', { label: 'comment', kind: 'comment' }],
  ['footnote', { label: 'footnote' }],
  ['endnote', { label: 'endnote' }],
  ['page', { label: 'slide' }],
]);

const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';
const isCollapsed = (raw: string): boolean =>
  isOn(attribute(raw, 'hidden')) || /^(collapse|filter)$/.test(attribute(raw, 'visibility') ?? '');
export const isHiddenSheet = (raw: string): boolean => /^(hidden|veryHidden)$/.test(attribute(raw, 'state') ?? '');
const MOST_COLUMNS = 1 << 14;

/** Says, in an editor's words, where in a document each element stands, and what kind of place that is. */
export class Places {
  /** The text of the last heading. */
  heading = '';
  readonly #styles: Styles;
  readonly #counts = new Map<string, number>();
  /** The labels of an OpenDocument spreadsheet's body and of its current sheet. */
  #body: string | undefined;
  #sheet: string | undefined;
  #pageWord = 'slide';
  #isChart = false;
  #row = 0;
  #column = 0;
  #rowsAhead = 0;
  /** A 1 for each hidden column of the current sheet, once there is one. */
  #hiddenColumns: Uint8Array | undefined;

  constructor(styles: Styles) {
    this.#styles = styles;
  }

  /** The place of an element within that of its parent. */
  enter({ name, raw }: Tag, outer: Place): Place {
    if (name === 'spreadsheet') this.#body ??= outer.label;
    else if (name === 'drawing' && raw.startsWith('<office:')) this.#pageWord = 'page';
    else if (name === 'chart' && raw.startsWith('<office:')) this.#isChart = true;
    // A chart in a cell has a table of its own, which is not counted.
    const isInSheet = outer.label === (name === 'table' ? this.#body : this.#sheet);
    const inner = (isInSheet && this.#inSheet(name, raw)) || this.#counted(name, raw) || ELEMENTS.get(name);
    const kind = this.#kindOf(name, raw, outer) ?? inner?.kind;
    if (!inner && !kind) return outer;
    // `lastModifiedBy` reads as "last modified by".
    if (!inner && kind === 'property')
      return inside(outer, name.replace(/-|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase(), kind);
    if (inner && kind === 'property')
      return inside(outer, `${inner.label} ${attribute(raw, 'name') ?? ''}`.trim(), kind);
    const isRepeated = inner && outer.label.endsWith(inner.label);
    return inside(outer, isRepeated ? '' : inner?.label, kind === 'hidden-row' && isHidden(outer) ? undefined : kind);
  }

  /** The place of an OOXML cell, such as `B4`, in its row. */
  cell(address: string, row: Place): Place {
    let column = 0;
    if (this.#hiddenColumns) {
      for (const letter of address.replace(/\d+/, '')) column = column * 26 + letter.charCodeAt(0) - 64;
    }
    return inside(row, `cell ${address}`, this.#hiddenColumns?.[column - 1] && !row.kind ? 'hidden-row' : undefined);
  }

  nextParagraph(): string {
    return paragraphLabel(this.#count('paragraph'), this.heading);
  }

  next(word: string): string {
    return `${word} ${this.#count(word)}`;
  }

  #count(word: string): number {
    const count = (this.#counts.get(word) ?? 0) + 1;
    this.#counts.set(word, count);
    return count;
  }

  /** The kind of an element where its attributes, its style or its parent decide. */
  #kindOf(name: string, raw: string, outer: Place): PlaceKind | undefined {
    switch (name) {
      case 'row':
      case 'table-row':
        return isCollapsed(raw) ? 'hidden-row' : undefined;
      case 'col':
        if (isCollapsed(raw)) this.#hideColumns(Number(attribute(raw, 'min')) - 1, Number(attribute(raw, 'max')));
        return undefined;
      case 'sheet':
        return isHiddenSheet(raw) ? 'hidden-sheet' : undefined;
      case 'sld':
        return /^(0|false)$/.test(attribute(raw, 'show') ?? '') ? 'hidden-slide' : undefined;
      case 'page':
      case 'table':
        if (name === 'table' && this.#isChart) return 'chart-data';
        if (!this.#styles.get(attribute(raw, 'style-name')).isHidden) return undefined;
        return name === 'page' ? 'hidden-slide' : 'hidden-sheet';
      case 'section':
        return /^(none|condition)$/.test(attribute(raw, 'display') ?? '') ? 'hidden-text' : undefined;
      case 'style':
        return attribute(raw, 'styleId') && !isOn(attribute(raw, 'customStyle')) ? 'markup' : undefined;
      case 'fld':
        return attribute(raw, 'type') ? 'markup' : undefined;
      case 'meta':
        return 'markup';
    }
    if (outer.kind === 'markup') return PROPERTY.test(name) ? 'property' : undefined;
    if (name === 'creator') return 'reviewer';
    return (name === 'title' || name === 'desc') && raw.startsWith('<svg:') ? 'alt-text-or-link' : undefined;
  }

  #counted(name: string, raw: string): Place | undefined {
    const counted = COUNTED.get(name);
    if (!counted) return undefined;
    const { label: word, kind } = counted;
    const cell = attribute(raw, 'ref');
    if (cell) return { label: `${word} on cell ${cell}`, kind };
    // Word keeps the line above its footnotes as footnotes with a type.
    if (word.endsWith('note') && attribute(raw, 'type')) return { label: `${word} separator` };
    return { label: this.next(word === 'slide' ? this.#pageWord : word), kind };
  }

  #hideColumns(from: number, to: number): void {
    this.#hiddenColumns ??= new Uint8Array(MOST_COLUMNS);
    this.#hiddenColumns.fill(1, from, to);
  }

  /** OpenDocument gives no cell its address: it has to be counted. */
  #inSheet(name: string, raw: string): Place | undefined {
    const repeats = (what: string): number => Math.min(2 ** 24, Number(attribute(raw, `number-${what}-repeated`)) || 1);
    if (name === 'table') {
      [this.#row, this.#rowsAhead, this.#column, this.#hiddenColumns] = [0, 0, 0, undefined];
      const label = `sheet ${attribute(raw, 'name')}`;
      this.#sheet = inside({ label: this.#body ?? '' }, label).label;
      return { label };
    }
    if (name === 'table-row') {
      [this.#row, this.#rowsAhead, this.#column] = [this.#row + this.#rowsAhead, repeats('rows'), 0];
    } else if (name === 'table-column' || name === 'table-cell' || name === 'covered-table-cell') {
      const column = this.#column;
      this.#column += repeats('columns');
      if (name !== 'table-column') {
        return { label: cellLabel(this.#row, column), kind: this.#hiddenColumns?.[column] ? 'hidden-row' : undefined };
      }
      if (isCollapsed(raw)) this.#hideColumns(column, this.#column);
    }
    return undefined;
  }
}
