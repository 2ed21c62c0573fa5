import { CHARSET_PAGES, decodePage, WESTERN } from '../../../charsets.ts';
import { refuseDeepMarkup } from '../../../limits.ts';
import type { Place } from '../../../places.ts';
import { DELETED, FLOATING, Flows, HIDDEN, INSERTED, markedPlace } from '../flow.ts';
import { byWord, nameLabelOf, paragraphLabel } from '../place.ts';
import { isStockName, UNSET } from '../stock-names.ts';

/** The destinations that have a name for an editor. Any other that begins with `\*` is placed by its control word. */
const DESTINATIONS = byWord<Place>([
  ['header headerl headerr headerf', { label: 'header' }],
  ['footer footerl footerr footerf', { label: 'footer' }],
  ['footnote', { label: 'footnote' }],
  ['annotation', { label: 'comment', kind: 'comment' }],
  ['atnauthor atnid', { label: 'comment author', kind: 'reviewer' }],
  ['revtbl', { label: 'author of a tracked change', kind: 'reviewer' }],
  ['fldinst', { label: 'field code', kind: 'internal-name' }],
  ['shptxt', { label: 'text box' }],
  ['sn', { label: 'shape property', kind: 'markup' }],
  ['sv', { label: 'shape property', kind: 'internal-name' }],
  ['bkmkstart docvar', { label: 'bookmark or variable', kind: 'internal-name' }],
  ['info title subject category keywords doccomm template', { label: 'document properties', kind: 'property' }],
  ['author operator manager', { label: 'document properties, author', kind: 'property' }],
  ['company', { label: 'document properties, company', kind: 'property' }],
  ['comment', { label: 'document properties', kind: 'markup' }],
  ['propname', { label: 'custom property', kind: 'internal-name' }],
  ['staticval', { label: 'custom property', kind: 'property' }],
  ['fonttbl', { label: 'font table', kind: 'markup' }],
  ['stylesheet listtext pntext', { label: 'styles', kind: 'internal-name' }],
  [
    'colortbl generator xmlnstbl latentstyles falt fname htmltag mhtmltag wgrffmtfilter',
    { label: 'settings', kind: 'markup' },
  ],
  ['xe tc', { label: 'index entry', kind: 'internal-name' }],
  ['pict', { label: 'picture' }],
  ['objdata', { label: 'embedded object' }],
  [
    'themedata colorschememapping datastore datafield blipuid panose passwordhash fontemb svb',
    { label: 'stored data' },
  ],
]);
const HEXADECIMAL = new Set(['picture', 'embedded object', 'stored data']);

const ANCHORS = new Set(['pict', 'shppict', 'object', 'footnote']);

const MARKS = new Map(Object.entries({ revised: INSERTED, deleted: DELETED, v: HIDDEN }));
const CHARACTERS = new Map(
  Object.entries({
    '\n': 'par line cell row sect page column nestcell nestrow \r \n',
    ' ': 'tab emspace enspace qmspace bullet ~',
    '-': 'emdash endash _',
    "'": 'lquote rquote',
    '"': 'ldblquote rdblquote',
    '\\': '\\',
    '{': '{',
    '}': '}',
  }).flatMap(([character, words]) => words.split(' ').map((word) => [word, character] as const)),
);
const DEFAULT_PAGES = new Map(Object.entries({ mac: 10000, pc: 437, pca: 850 }));

export interface Group {
  /** Its label is empty for the body. */
  destination: Place;
  /** How many destinations are open. Each level has its own flow. */
  level: number;
  /** The bytes of a destination that is written in hexadecimal. */
  data?: string[];
  /** The numbers that a picture's control words give, such as its size and crop. */
  sizes?: Map<string, number>;
  font: number;
  marks: number;
  /** How many characters after each `\u` stand in for it. */
  fallbacks: number;
}

/** Follows the groups and control words of RTF 1.9.1. */
export class RtfReader {
  readonly flows = new Flows();
  readonly groups: Group[] = [];
  group: Group = { destination: { label: '' }, level: 0, font: -1, marks: 0, fallbacks: 1 };
  readonly #fontPages = new Map<number, number>();
  #defaultFont = 0;
  #page = WESTERN;
  #paragraph = 1;
  #comments = 0;
  #style = 0;
  #isOutlined = false;
  readonly #headingStyles = new Set<number>();
  /** The text of the last heading, and of the open paragraph. */
  #heading = '';
  #line = '';
  #isStarred = false;
  #toSkip = 0;
  /** A character of two bytes may be written half in one token and half in the next. */
  #bytes = '';
  /** So may a surrogate pair. */
  #units = '';

  open(): void {
    this.flush();
    this.#toSkip = 0;
    refuseDeepMarkup(this.groups.push(this.group));
    this.group = { ...this.group };
  }

  /** Returns the group, if it ends a destination. */
  close(): Group | undefined {
    this.flush();
    this.#toSkip = 0;
    const closed = this.group;
    this.group = this.groups.pop() ?? closed;
    if (closed.level === this.group.level) return undefined;
    this.flows.get(closed.level).endLine();
    return closed;
  }

  text(written: string): void {
    const bytes = written.replace(/\\'(..)|[\r\n]/g, (_, hex) => (hex ? String.fromCharCode(Number(`0x${hex}`)) : ''));
    if (this.group.data) return void this.group.data.push(bytes);
    const skipped = bytes.slice(0, this.#toSkip);
    this.#toSkip -= skipped.length;
    if (skipped.length > 2)
      this.flows.get('skipped').addLine(skipped, { label: 'stand-in for a character', kind: 'markup' });
    this.#bytes += bytes.slice(skipped.length);
  }

  control(word: string, value: number | undefined): void {
    const character = CHARACTERS.get(word);
    if (word === 'u') {
      this.#decode();
      this.#units += String.fromCharCode(value ?? 0);
      this.#toSkip = this.group.fallbacks;
    } else if (character && this.#toSkip > 0 && character !== '\n') this.#toSkip--;
    else if (character && !character.includes('\n') && word.length === 1) this.#bytes += character;
    else if (word === 'uc') this.group.fallbacks = Math.max(0, value ?? 1);
    else {
      this.flush();
      if (character) this.#add(character);
      this.#setState(word, value);
    }
    this.#isStarred = word === '*';
  }

  #setState(word: string, value: number | undefined): void {
    const { group } = this;
    const mark = MARKS.get(word);
    const destination =
      DESTINATIONS.get(word) ?? (this.#isStarred && word !== 'cs' && { label: `${word} group`, kind: 'internal-name' });
    if (ANCHORS.has(word)) this.flows.get(group.level).add(' ', this.#place, FLOATING);
    // Data that a group has begun stays its own, so that none is dropped.
    if (destination && !(group.data && group.data !== this.groups.at(-1)?.data)) {
      const label = word === 'annotation' ? `comment ${++this.#comments}` : destination.label;
      Object.assign(group, { destination: { ...destination, label }, level: group.level + 1, marks: 0 });
      this.flows.get(group.level).add(nameLabelOf(destination), { label, kind: 'markup' });
      group.data = HEXADECIMAL.has(destination.label) ? [] : undefined;
      group.sizes = word === 'pict' ? new Map() : undefined;
    } else if (group.sizes && word.startsWith('pic')) group.sizes.set(word, value ?? 0);
    else if (mark) group.marks = value === 0 ? group.marks & ~mark : group.marks | mark;
    else if (word === 'plain') Object.assign(group, { marks: 0, font: -1 });
    else if (word === 'f') group.font = value ?? 0;
    else if (word === 'deff') this.#defaultFont = value ?? 0;
    else if (word === 'fcharset' || word === 'cpg') {
      const page = word === 'cpg' ? value : CHARSET_PAGES[value ?? 0];
      if (page) this.#fontPages.set(group.font, page);
      else if (value === 0) this.#fontPages.set(group.font, 0);
    } else if (word === 'ansicpg' || DEFAULT_PAGES.has(word)) this.#page = DEFAULT_PAGES.get(word) ?? value ?? WESTERN;
    else if (word === 'outlinelevel' && group.destination.label === 'styles') this.#headingStyles.add(this.#style);
    else if (word === 's') this.#style = value ?? 0;
    else if (group.level === 0) this.#followParagraph(word, value);
  }

  #followParagraph(word: string, value: number | undefined): void {
    if (word === 'pard') [this.#style, this.#isOutlined] = [0, false];
    else if (word === 'outlinelevel') this.#isOutlined = value !== 9;
    else if (word === 'par' || word === 'cell') {
      if ((this.#isOutlined || this.#headingStyles.has(this.#style)) && this.#line.trim()) this.#heading = this.#line;
      this.#paragraph++;
      this.#line = '';
    }
  }

  #decode(): void {
    if (!this.#bytes) return;
    if (/[\x80-\xff]/.test(this.#bytes)) {
      const bytes = Buffer.from(this.#bytes, 'latin1');
      const fontPage = this.#fontPages.get(this.group.font < 0 ? this.#defaultFont : this.group.font);
      // A font marked as Western in a document that is not: readers differ over which page holds.
      if (fontPage === 0 && this.#page !== WESTERN) {
        this.flows.get('western').add(this.#units + decodePage(bytes, WESTERN), this.#place);
      }
      this.#units += decodePage(bytes, fontPage || this.#page);
    } else this.#units += this.#bytes;
    this.#bytes = '';
  }

  flush(): void {
    this.#decode();
    if (this.#units) this.#add(this.#units);
    this.#units = '';
  }

  /** Where a picture or an object that has just been closed stands in the text. */
  get anchor(): Place {
    const { destination, marks } = [...this.groups, this.group].findLast(isShown) ?? this.group;
    return markedPlace(
      destination.label ? destination : { label: paragraphLabel(this.#paragraph, this.#heading) },
      marks,
    );
  }

  get #place(): Place {
    return this.group.level > 0 ? this.group.destination : { label: paragraphLabel(this.#paragraph, this.#heading) };
  }

  #add(text: string): void {
    const flow = this.flows.get(this.group.level);
    if (this.group.level === 0 && !(this.group.marks & (DELETED | HIDDEN))) this.#line += text;
    if (text === '\n') flow.endLine();
    else if (isStock(text, this.group.destination)) flow.add(text, { ...this.#place, kind: 'markup' });
    else flow.add(text, this.#place, this.group.marks);
  }
}

/** Whether a group holds text, and does not only wrap a shape or a picture. */
const isShown = ({ destination: { kind }, data }: Group): boolean =>
  !data && kind !== 'internal-name' && kind !== 'markup';

function isStock(text: string, { kind }: Place): boolean {
  if (kind === 'property' || kind === 'reviewer') return UNSET.test(text);
  // The entries of a table, such as that of styles, each end in a semicolon.
  return kind === 'internal-name' && text.endsWith(';') && isStockName(text);
}
