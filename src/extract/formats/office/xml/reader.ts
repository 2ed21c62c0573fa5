import { refuseDeepMarkup } from '../../../limits.ts';
import { APART, DELETED, FLOATING, type Flow, Flows, HIDDEN, INSERTED, within } from '../readings.ts';
import { type SharedStrings, withoutHeaderCodes } from '../spreadsheet.ts';
import { Places } from './places.ts';
import { attribute, type Listener, type Tag, withoutEscapes } from './tokens.ts';

/** What a package knows of one of its parts. */
export interface Part {
  /** Its path, which places what has no better place. */
  name: string;
  /** Its place for an editor. Empty for the main text. */
  place: string;
  strings?: SharedStrings;
  /** Set on the part that holds the shared strings, to be told each of them. */
  onString?: (text: string) => void;
}

type Role = 'paragraph' | 'run' | 'code' | 'aside' | 'space' | 'object' | 'binary' | 'printHeader';

const ROLES = new Map(
  Object.entries({
    paragraph: 'p h si is text Text',
    run: 't delText',
    code: 'instrText delInstrText',
    aside: 'annotation note frame custom-shape title desc ruby-text rPh rt',
    space: 'br cr tab ptab noBreakHyphen s line-break',
    object: 'drawing pict object sym footnoteReference endnoteReference',
    binary: 'binary-data binaryData binData DataMashup',
    printHeader: 'oddHeader oddFooter evenHeader evenFooter firstHeader firstFooter',
  }).flatMap(([role, names]) => names.split(' ').map((name) => [name, role as Role] as const)),
);

const MARKS = new Map(Object.entries({ ins: INSERTED, moveTo: INSERTED, del: DELETED, moveFrom: DELETED }));
/** A spreadsheet's cell with nothing but its address, style and type, which would pass for words and codes. */
const PLAIN_CELL = /^<c r="[A-Z]{1,3}\d+"(?: s="\d+")?(?: t="[a-z]{1,3}"| t="inlineStr")?\/?>$/;

interface Element {
  name: string;
  role?: Role;
  place: string;
  marks: number;
  /** How many paragraphs and asides are open. Each level has its own flow. */
  level: number;
  /** Whether tags here leave words whole, as within a paragraph. */
  isInline: boolean;
}

/**
 * Reads the XML of OOXML and OpenDocument by one rule: within a paragraph tags do not part words, and elsewhere they
 * do. All text goes to some flow and each distinct tag is given once, so that no element needs to be known.
 */
export class XmlReader implements Listener {
  readonly flows = new Flows();
  /** What was written in base64, for the caller to take. Excel's queries are records around a zip file. */
  readonly binaries: { bytes: Buffer; place: string; isRecords: boolean }[] = [];
  readonly #part: Part;
  readonly #places = new Places();
  readonly #outer: Element[] = [];
  #element: Element;
  /** OOXML keeps a paragraph's words in run elements. OpenDocument and Visio keep them anywhere in it. */
  #hasRuns = true;
  #isSharedCell = false;
  #string = '';
  /** OpenDocument lists its changes first: deleted text by id, and `true` for an insertion. */
  readonly #changes = new Map<string, string | true>();
  #changeId = '';
  #insertions = 0;

  constructor(part: Part) {
    this.#part = part;
    this.#element = { name: '', place: part.place, marks: 0, level: 0, isInline: false };
  }

  tag(tag: Tag, isNew: boolean): void {
    if (tag.name && tag.opens) this.#open(tag);
    if (isNew && !(tag.name === 'c' && PLAIN_CELL.test(tag.raw))) this.#markup(tag);
    if (tag.name && tag.closes) this.#close();
  }

  text(text: string): void {
    const { name, role, place, marks, isInline } = this.#element;
    if (role === 'binary') this.#binary(text);
    else if (role === 'code') this.flows.get('codes').add(text, within(place, 'field code'), marks);
    else if (isInline && (role === 'run' || !this.#hasRuns)) this.#inline(text, 0);
    else if (name === 'v' && !isInline) this.#value(text, this.#isSharedCell, place || this.#part.name);
    else this.#loose(role === 'printHeader' ? withoutHeaderCodes(text) : text);
  }

  /** Text in elements that are not known, whose tags may or may not part words. */
  #loose(text: string): void {
    const { name, place } = this.#element;
    const flow = this.flows.get('loose');
    if (!/\S/.test(text)) flow.endLine();
    else {
      const where = place === this.#part.place ? within(place || this.#part.name, name) : place;
      flow.add(text, where);
      flow.add('\n', where, FLOATING);
    }
  }

  cell(address: string, type: string | undefined, value: string | undefined): void {
    if (value) this.#value(value, type === 's', within(this.#element.place, `cell ${address}`));
  }

  #value(value: string, isShared: boolean, place: string): void {
    const strings = isShared && /^\d+$/.test(value) ? this.#part.strings : undefined;
    this.flows.get(this.#element.level + 1).addLine(strings?.forCell(Number(value)) ?? value, place);
  }

  get #flow(): Flow {
    return this.flows.get(this.#element.level);
  }

  #inline(text: string, extra: number): void {
    const { place, marks, level } = this.#element;
    if (this.#changeId && level === 1) this.#keepDeleted(text);
    if (this.#part.onString && level === 1) this.#string += text;
    this.#flow.add(text, place, marks | extra | (this.#insertions > 0 ? INSERTED : 0));
  }

  #keepDeleted(text: string): void {
    const deleted = this.#changes.get(this.#changeId);
    if (typeof deleted === 'string') this.#changes.set(this.#changeId, deleted + text);
  }

  #binary(text: string): void {
    const { name, place } = this.#element;
    const bytes = Buffer.from(text, 'base64');
    if (/[^\s\w+/=]/.test(text)) this.flows.get('loose').addLine(text, place);
    const what = name === 'DataMashup' ? 'queries' : this.#places.next('embedded file');
    this.binaries.push({ bytes, place: within(place, what), isRecords: name === 'DataMashup' });
  }

  #markup({ name, raw }: Tag): void {
    const { place } = this.#element;
    const where = place === this.#part.place ? within(this.#part.name, name && `${name} element`) : place;
    // OpenDocument writes `_20_` for a space in the name of a style.
    this.flows.get('markup').addLine(withoutEscapes(raw).replaceAll('_20_', ' '), where);
  }

  #open(tag: Tag): void {
    const { name, raw } = tag;
    const outer = this.#element;
    refuseDeepMarkup(this.#outer.push(outer));
    if (this.#outer.length === 1) this.#hasRuns = !/:tc:opendocument:|openoffice\.org\/2000|\/visio\//.test(raw);
    // <office:text> is the whole body, and <text> in SpreadsheetML is a comment's paragraph.
    const role = name === 'text' && (!this.#hasRuns || tag.closes) ? undefined : ROLES.get(name);
    const element: Element = {
      name,
      role,
      place: name === 'c' ? this.#cell(raw, outer.place) : this.#places.enter(tag, outer.place),
      marks: outer.marks | (MARKS.get(name) ?? 0),
      level: outer.level + (role === 'paragraph' || (role === 'aside' && outer.isInline) ? 1 : 0),
      isInline: role === 'paragraph' || (outer.isInline && role !== 'aside'),
    };
    if (outer.isInline && role === 'space') this.#inline(name === 'noBreakHyphen' ? '-' : ' ', 0);
    // What stands between two runs parts them, unless it floats: each reading is given.
    else if (outer.isInline && (role === 'object' || role === 'aside')) this.#inline(' ', FLOATING);
    else if (role === 'paragraph' && this.#changes.get(this.#changeId)) this.#keepDeleted('\n');
    else if (role === 'paragraph' && !element.place) element.place = this.#places.next('paragraph');
    this.#element = element;
    this.#follow(name, raw);
  }

  #cell(raw: string, sheet: string): string {
    this.#isSharedCell = attribute(raw, 't') === 's';
    const address = attribute(raw, 'r');
    return address ? within(sheet, `cell ${address}`) : sheet;
  }

  /** Elements that say something of the text after them. */
  #follow(name: string, raw: string): void {
    switch (name) {
      case 'vanish': {
        const run = this.#outer.at(-2);
        if (run?.name === 'r' && !/"(0|false|off)"/.test(raw)) run.marks |= HIDDEN;
        return;
      }
      case 'fldChar':
        this.flows.get('codes').endLine();
        return;
      case 'changed-region':
        this.#changeId = attribute(raw, 'id') ?? '';
        return;
      case 'insertion':
      case 'deletion':
        if (this.#changeId) this.#changes.set(this.#changeId, name === 'insertion' || '');
        return;
      case 'change':
      case 'change-start':
      case 'change-end': {
        const id = attribute(raw, 'change-id') ?? '';
        const change = this.#changes.get(id);
        if (change === true) this.#insertions += name === 'change-start' ? 1 : -1;
        else if (change && this.#changes.delete(id)) this.#inline(change, DELETED);
      }
    }
  }

  #close(): void {
    const { name, role } = this.#element;
    if (role === 'paragraph') {
      if (name === 'si') {
        this.#part.onString?.(this.#string);
        this.#string = '';
        this.#flow.add(APART, this.#element.place);
      }
      this.#flow.endLine();
    } else if (name === 'changed-region') this.#changeId = '';
    this.#element = this.#outer.pop() ?? this.#element;
  }
}
