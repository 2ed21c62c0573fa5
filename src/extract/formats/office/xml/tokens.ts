import { decodeXML } from 'entities';

export interface Tag {
  /** As written, with its brackets. */
  raw: string;
  /** Without its prefix, which a producer is free to choose. Empty for a comment or an instruction. */
  name: string;
  opens: boolean;
  closes: boolean;
}

export interface Listener {
  /** `isNew` unless the very same tag was given a moment ago. */
  tag(tag: Tag, isNew: boolean): void;
  text(text: string): void;
  /** A spreadsheet's cell with nothing but an address, a style and a type, and at most a number as its value. */
  cell(address: string, type: string | undefined, value: string | undefined): void;
}

/** No tag holds a `<`, so a tag that is never closed costs one look and is then given as text. */
const MARKUP = /<!\[CDATA\[([^<]*?)\]\]>|<!--[^<]*?-->|<[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*){0,500}>/;
/** Most of a large workbook is this, so it is taken in one step. */
const CELL = /<c r="([A-Z]{1,3}\d+)"(?: s="\d+")?(?: t="([bns])")?(?:\/>|><v>([\d.E+-]+)<\/v><\/c>)/;
const TOKEN = new RegExp(`${CELL.source}|${MARKUP.source}`, 'g');
const NAME = /^<\/?(?:[\w.-]+:)?([\w.-]*)/;
const REMEMBERED_TAGS = 1 << 14;

/**
 * Splits XML into tags and text. Unlike a parser it neither drops nor refuses anything: each character reaches the
 * listener, in one or the other. Office files repeat a few tags endlessly, so each is taken apart once.
 */
export class Tokenizer {
  readonly #listener: Listener;
  readonly #known = new Map<string, Tag>();
  #held = '';

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** The characters that wait for the end of their tag or text. */
  get held(): number {
    return this.#held.length;
  }

  write(chunk: string): void {
    const cut = chunk.lastIndexOf('<');
    if (cut >= 0) this.#split(this.#held + chunk.slice(0, cut));
    this.#held = cut >= 0 ? chunk.slice(cut) : this.#held + chunk;
  }

  end(): void {
    this.#split(this.#held);
  }

  #split(xml: string): void {
    let at = 0;
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(xml); match; match = TOKEN.exec(xml)) {
      if (match.index > at) this.#listener.text(decode(xml.slice(at, match.index)));
      at = TOKEN.lastIndex;
      if (match[1]) this.#listener.cell(match[1], match[2], match[3]);
      else if (match[4] === undefined) this.#give(match[0]);
      else this.#listener.text(match[4]);
    }
    if (at < xml.length) this.#listener.text(decode(xml.slice(at)));
  }

  #give(raw: string): void {
    let tag = this.#known.get(raw);
    const isNew = !tag;
    if (!tag) {
      const isEnd = raw[1] === '/';
      tag = { raw, name: NAME.exec(raw)?.[1] ?? '', opens: !isEnd, closes: isEnd || raw.endsWith('/>') };
      if (this.#known.size === REMEMBERED_TAGS) this.#known.clear();
      this.#known.set(raw, tag);
    }
    this.#listener.tag(tag, isNew);
  }
}

/** Office writes `_x000D_` for a character that XML cannot hold. */
export function withoutEscapes(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([\dA-F]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

export function decode(text: string): string {
  return withoutEscapes(text.includes('&') ? decodeXML(text) : text);
}

const ATTRIBUTES = new Map<string, RegExp>();

/** The value of an attribute in a tag as written. Any prefix will do. */
export function attribute(raw: string, name: string): string | undefined {
  let pattern = ATTRIBUTES.get(name);
  if (!pattern) {
    pattern = new RegExp(`[\\s:]${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`);
    ATTRIBUTES.set(name, pattern);
  }
  const match = pattern.exec(raw);
  return match ? decode(match[1] ?? match[2] ?? '') : undefined;
}

/** The opening tags with a name, as written. */
export function tagsNamed(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:[\\w.-]+:)?${name}[\\s/>][^<]*`, 'g')) ?? [];
}
