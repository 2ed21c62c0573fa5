import { refuseDeepMarkup } from '../../../limits.ts';
import type { Place } from '../../../places.ts';
import { DELETED, FLOATING, type Flow, Flows, HIDDEN, INSERTED, markedPlace, SEPARATOR } from '../flow.ts';
import { inside, within } from '../place.ts';
import { type SharedStrings, withoutHeaderCodes } from '../spreadsheet.ts';
import { PROMPT, UNSET } from '../stock-names.ts';
import { takeAuthored } from './attributes.ts';
import { type Element, ROLES } from './element.ts';
import { Places } from './places.ts';
import { noteReference, type Reference } from './references.ts';
import { Shapes } from './shapes.ts';
import { IS_STYLE_TAG, isOutlined, isSwitchedOff, Styles } from './styles.ts';
import { attribute, type Listener, type Tag, withoutEscapes } from './tokens.ts';

/** What a package knows of one of its parts. */
export interface Part {
  /** Its path, which places what has no better place. */
  name: string;
  /** Its label is empty for the main text. */
  place: Place;
  styles?: Styles;
  slideSize?: readonly number[];
  /** Is given each use of another part. */
  references?: Reference[];
  strings?: SharedStrings;
  /** Set on the part that holds the shared strings, to be told each of them. */
  onString?: (text: string) => void;
}

const MARKS = new Map(Object.entries({ ins: INSERTED, moveTo: INSERTED, del: DELETED, moveFrom: DELETED }));
/** A spreadsheet's cell with nothing but its address, style and type, which would pass for words and codes. */
const PLAIN_CELL = /^<c r="[A-Z]{1,3}\d+"(?: s="\d+")?(?: t="[a-z]{1,3}"| t="inlineStr")?\/?>$/;

/**
 * Reads the XML of OOXML and OpenDocument by one rule: within a paragraph tags do not part words, and elsewhere they
 * do. All text goes to some flow and each distinct tag is given once, so that no element needs to be known.
 */
export class XmlReader implements Listener {
  readonly flows = new Flows();
  /** What was written in base64, for the caller to take. Excel's queries are records around a zip file. */
  readonly binaries: { bytes: Buffer; place: Place; isRecords: boolean; clip?: string }[] = [];
  readonly #part: Part;
  readonly #styles: Styles;
  readonly #places: Places;
  readonly #shapes: Shapes;
  readonly #reviewers = new Set<string>();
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
  /** The text so far of the heading that is open. */
  #heading: string | undefined;

  constructor(part: Part) {
    this.#part = part;
    this.#styles = part.styles ?? new Styles();
    this.#shapes = new Shapes(part.name, part.slideSize);
    this.#places = new Places(this.#styles);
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
    else if (role === 'code') this.flows.get('codes').add(text, inside(place, 'field code', 'internal-name'), marks);
    else if (isInline && (role === 'run' || !this.#hasRuns)) this.#inline(text, 0);
    else if (name === 'v' && !isInline) this.#value(text, this.#isSharedCell, this.#orPart(place));
    else this.#other(role === 'printHeader' ? withoutHeaderCodes(text) : text);
  }

  /** Gives the OpenDocument deletions that no place in the text refers to. */
  end(): void {
    const place: Place = inside(this.#part.place, 'tracked change', 'tracked-deletion');
    for (const text of this.#changes.values()) if (text !== true) this.flows.get('other').addLine(text, place);
  }

  #orPart(place: Place): Place {
    return place.label ? place : inside(place, this.#part.name);
  }

  /** Text in elements that are not known, whose tags may or may not part words. */
  #other(text: string): void {
    const { name, place } = this.#element;
    const flow = this.flows.get('other');
    if (!/\S/.test(text)) flow.endLine();
    else {
      const isStock = place.kind !== undefined && UNSET.test(text);
      const kind = isStock ? 'markup' : (place.kind ?? 'internal-name');
      const where =
        place.label === this.#part.place.label ? inside(this.#orPart(place), name, kind) : { ...place, kind };
      flow.addValue(text, where);
      flow.add('\n', where, FLOATING);
    }
  }

  cell(address: string, type: string | undefined, value: string | undefined): void {
    if (value) this.#value(value, type === 's', this.#places.cell(address, this.#element.place));
  }

  #value(value: string, isShared: boolean, place: Place): void {
    const strings = isShared && /^\d+$/.test(value) ? this.#part.strings : undefined;
    this.flows.get(this.#element.level + 1).addLine(strings?.forCell(Number(value)) ?? value, place);
  }

  get #flow(): Flow {
    const { level, fallbackLevel = Infinity } = this.#element;
    return level > fallbackLevel ? this.flows.secondary(level) : this.flows.get(level);
  }

  #inline(text: string, extra: number): void {
    const { place, marks, level } = this.#element;
    if (this.#changeId && level === 1 && this.#keepDeleted(text)) return;
    if (this.#heading !== undefined && level === 1 && !(marks & (DELETED | HIDDEN)) && !(extra & DELETED))
      this.#heading += text;
    if (this.#part.onString && level === 1) this.#string += text;
    const isOwnPrompt = this.#element.isPrompt && !PROMPT.test(text);
    this.#flow.add(
      text,
      isOwnPrompt ? { ...place, kind: 'internal-name' } : place,
      marks | extra | (this.#insertions > 0 ? INSERTED : 0),
    );
  }

  /** Keeps text for the place that it was deleted from. Returns false if the open change is no deletion. */
  #keepDeleted(text: string): boolean {
    const deleted = this.#changes.get(this.#changeId);
    if (typeof deleted === 'string') this.#changes.set(this.#changeId, deleted + text);
    return typeof deleted === 'string';
  }

  #binary(text: string): void {
    const { name, place, clip } = this.#element;
    const bytes = Buffer.from(text, 'base64');
    if (/[^\s\w+/=]/.test(text)) this.flows.get('other').addLine(text, place);
    const what = name === 'DataMashup' ? 'queries' : this.#places.next('embedded file');
    this.binaries.push({ bytes, place: inside(place, what), isRecords: name === 'DataMashup', clip });
  }

  #markup(tag: Tag): void {
    const { place } = this.#element;
    const isPlaced = place.label !== this.#part.place.label;
    const rest = takeAuthored(tag, (value, { label, kind, tagSides }) => {
      if (kind === 'reviewer' && this.#reviewers.size === this.#reviewers.add(value).size) return;
      const isStock = (tag.name === 'name' && place.kind === 'markup') || UNSET.test(value);
      const outer =
        tag.name === 'sheet' ? { ...place, label: `sheet ${value}` } : isPlaced ? place : this.#orPart(place);
      const own = inside(outer, tag.name === 'sheet' ? 'its name' : label, isStock ? 'markup' : kind);
      this.flows.get('attributes').addSeparately(value, { ...own, tagSides });
    });
    const label = isPlaced ? place.label : within(this.#part.name, tag.name && `${tag.name} element`);
    // OpenDocument writes `_20_` for a space in the name of a style.
    this.flows.get('markup').addLine(withoutEscapes(rest).replaceAll('_20_', ' '), { label, kind: 'markup' });
  }

  #open(tag: Tag): void {
    const { name, raw } = tag;
    const outer = this.#element;
    refuseDeepMarkup(this.#outer.push(outer));
    if (this.#outer.length === 1) this.#hasRuns = !/:tc:opendocument:|openoffice\.org\/2000|\/visio\//.test(raw);
    // <office:text> is the whole body, and <text> in SpreadsheetML is a comment's paragraph.
    const role = name === 'text' && (!this.#hasRuns || tag.closes) ? undefined : ROLES.get(name);
    const style =
      this.#hasRuns || !raw.includes('style-name') ? undefined : this.#styles.get(attribute(raw, 'style-name'));
    const element: Element = {
      name,
      role,
      place: name === 'c' ? this.#cell(raw, outer.place) : this.#places.enter(tag, outer.place),
      marks: outer.marks | (MARKS.get(name) ?? 0) | (style?.isHidden && /^(p|h|span)$/.test(name) ? HIDDEN : 0),
      isPrompt: outer.isPrompt,
      fallbackLevel: name === 'Fallback' ? outer.level : outer.fallbackLevel,
      clip: style ? style.clip : outer.clip,
      level: outer.level + (role === 'paragraph' || (role === 'aside' && outer.isInline) ? 1 : 0),
      isInline: role === 'paragraph' || (outer.isInline && role !== 'aside'),
    };
    if (outer.isInline && role === 'space') this.#inline(name === 'noBreakHyphen' ? '-' : ' ', 0);
    // What stands between two runs parts them, unless it floats: each reading is given.
    else if (outer.isInline && (role === 'object' || role === 'aside')) this.#inline(' ', FLOATING);
    else if (role === 'paragraph' && this.#changes.get(this.#changeId)) this.#keepDeleted('\n');
    else if (role === 'paragraph' && !element.place.label)
      element.place = inside(element.place, this.#places.nextParagraph());
    this.#element = element;
    if (name === 'h') this.#openHeading(element);
    if (this.#part.references)
      noteReference(tag, markedPlace(element.place, element.marks), element.clip, this.#part.references);
    if (!this.#hasRuns && IS_STYLE_TAG.test(name)) this.#styles.read(name, raw);
    else this.#follow(name, raw);
    this.#shapes.follow(tag, this.#outer);
  }

  /** A heading of the main text stands under no other. */
  #openHeading(paragraph: Element | undefined): void {
    const [number] = /^paragraph \d+(?=$|, under “[^”]*”$)/.exec(paragraph?.place.label ?? '') ?? [];
    if (!paragraph || !number || paragraph.level !== 1) return;
    paragraph.place = { ...paragraph.place, label: number };
    this.#heading = '';
  }

  #cell(raw: string, row: Place): Place {
    this.#isSharedCell = attribute(raw, 't') === 's';
    const address = attribute(raw, 'r');
    return address ? this.#places.cell(address, row) : row;
  }

  /** Elements that say something of the text after them. */
  #follow(name: string, raw: string): void {
    switch (name) {
      case 'vanish':
      case 'rStyle':
      case 'pStyle':
      case 'outlineLvl':
        this.#format(name, raw);
        return;
      case 'Glyphs':
        // XPS draws a line in pieces, which may or may not end a word.
        this.flows.get('glyphs').add(attribute(raw, 'UnicodeString') ?? '', this.#orPart(this.#part.place));
        this.flows.get('glyphs').add('\n', this.#part.place, FLOATING);
        return;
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

  /** One of the properties with which a Word run or paragraph begins. */
  #format(name: string, raw: string): void {
    const owner = this.#outer.at(-2);
    if (owner?.name !== 'r' && owner?.name !== 'p') return;
    const style = name.endsWith('Style') ? this.#styles.get(attribute(raw, 'val')) : {};
    if (name === 'vanish') owner.marks = isSwitchedOff(raw) ? owner.marks & ~HIDDEN : owner.marks | HIDDEN;
    else if (style.isHidden) owner.marks |= HIDDEN;
    if (name === 'outlineLvl' ? isOutlined(raw) : style.isHeading) this.#openHeading(owner);
  }

  #close(): void {
    const { name, role, level } = this.#element;
    if (role === 'paragraph') {
      if (level === 1 && this.#heading !== undefined) {
        if (this.#heading.trim()) this.#places.heading = this.#heading;
        this.#heading = undefined;
      }
      if (name === 'si') {
        this.#part.onString?.(this.#string);
        this.#string = '';
        this.#flow.add(SEPARATOR, this.#element.place);
      }
      this.#flow.endLine();
    } else if (name === 'changed-region') this.#changeId = '';
    this.#element = this.#outer.pop() ?? this.#element;
  }
}
