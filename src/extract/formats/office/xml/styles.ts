import { attribute, tagsNamed } from './tokens.ts';

/** What a style does to whatever has it. */
export interface Style {
  isHidden?: boolean;
  isHeading?: boolean;
  /** OpenDocument's `fo:clip`. */
  clip?: string;
}

/** Word's "off", in each of its spellings. */
export const isSwitchedOff = (raw: string): boolean => /^(0|false|off)$/.test(attribute(raw, 'val') ?? '');
/** Word's outline level 9 is body text. */
export const isOutlined = (raw: string): boolean => attribute(raw, 'val') !== '9';

const HIDES = /:(display=["'](none|false)|visibility=["']hidden)/;
const PROPERTIES = '(?:text|table|graphic|drawing-page)-properties';
const TAGS = `(?:style|name|basedOn|vanish|outlineLvl|${PROPERTIES})`;
export const IS_STYLE_TAG = new RegExp(`^${TAGS}$`);

/** The styles of a Word or OpenDocument file that hide or crop something, or make a heading. */
export class Styles {
  readonly #styles = new Map<string, Style>();
  #current: Style = {};

  /** `xml` is the part that holds the named styles, if there is one. */
  constructor(xml = '') {
    for (const raw of tagsNamed(xml.slice(Math.max(0, xml.search(/<[\w:]*style\s/))), TAGS)) {
      this.read(/[\w-]+(?=[\s/>])/.exec(raw)?.[0] ?? '', raw);
    }
  }

  get(name: string | undefined): Style {
    return this.#styles.get(name ?? '') ?? {};
  }

  /** Takes the tags of each style's definition, in order. */
  read(name: string, raw: string): void {
    if (name === 'style') {
      this.#current = { ...this.get(attribute(raw, 'parent-style-name')) };
      this.#styles.set(attribute(raw, 'styleId') ?? attribute(raw, 'name') ?? '', this.#current);
    } else if (name === 'basedOn') this.#current.isHidden = this.get(attribute(raw, 'val')).isHidden;
    else if (name === 'name') this.#current.isHeading = /^(heading \d|title)$/i.test(attribute(raw, 'val') ?? '');
    else if (name === 'vanish') this.#current.isHidden = !isSwitchedOff(raw);
    else if (name === 'outlineLvl') this.#current.isHeading = isOutlined(raw);
    else {
      this.#current.isHidden ||= HIDES.test(raw);
      this.#current.clip ??= attribute(raw, 'clip');
    }
  }
}
