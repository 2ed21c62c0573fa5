import type { PlaceKind } from '../../places.ts';
import { within } from '../office/place.ts';
import { core, dictOf, nameOf } from './core.ts';
import type { Dict } from './core-types.ts';

const OBJECT_WORDS: [test: (dict: Dict) => boolean, words: string][] = [
  [(dict) => dict.has('FT') || nameOf(dict.getRaw('Subtype')) === 'Widget', 'form field'],
  [(dict) => nameOf(dict.getRaw('Subtype')) === 'Link' || dict.has('URI'), 'link'],
  [(dict) => dict.has('Rect') && dict.has('Subtype'), 'comment'],
  [(dict) => dict.has('Title') && dict.has('Parent'), 'bookmark'],
  [(dict) => dict.has('S') && dict.has('P'), 'accessibility tag'],
  [(dict) => dict.has('JS'), 'script'],
  [(dict) => dict.has('EF'), 'attachment'],
  [(dict) => dict.has('Names') && !dict.has('Pages'), 'list of names and destinations'],
  [(dict) => dict.has('BaseFont') || dict.has('FontName'), 'font'],
  [(dict) => nameOf(dict.getRaw('Type')) === 'OCG', 'layer'],
  [(dict) => dict.has('ByteRange'), 'signature'],
  [(dict) => !dict.has('Type') && (dict.has('Producer') || dict.has('Author')), 'document properties'],
];

const KEY_WORDS: Record<string, string> = {
  Info: 'document properties',
  Metadata: 'XMP metadata',
  XFA: 'XFA form',
  JS: 'script',
  EF: 'attachment',
  Thumb: 'page thumbnail',
  FontFile: 'font',
  FontFile2: 'font',
  FontFile3: 'font',
};

/** What an object is, in an editor's words. `key` is the one that points to it. */
export function wordsFor(value: unknown, key = ''): string | undefined {
  const dict = dictOf(value);
  return Object.hasOwn(KEY_WORDS, key) ? KEY_WORDS[key] : OBJECT_WORDS.find(([test]) => test(dict))?.[1];
}

/** An object's label, with its number for those who look inside. */
export const labelOf = (num: number, words?: string): string => (words ? `${words} (object ${num})` : `object ${num}`);

/** Describes where each string stands. Annotations are known by their page, which is how an editor finds them. */
export class Labels {
  /** The page of each object that is an annotation or may hold some: the page itself, and its list of them. */
  readonly #pages = new Map<number, number>();
  readonly #comments = new Map<Dict, number>();

  constructor(pages: readonly Dict[]) {
    for (const [index, page] of pages.entries()) {
      this.#pages.set(Number.parseInt(page.objId ?? '', 10), index + 1);
      for (const held of [page.getRaw('Annots'), ...annotationsOf(page)])
        if (held instanceof core.Ref) this.#pages.set(held.num, index + 1);
    }
  }

  of(num: number, words: string | undefined, owner: Dict, key: string): string {
    const page = words && this.#pages.get(num);
    if (words === 'comment' && page) {
      this.#comments.set(owner, this.#comments.get(owner) ?? this.#comments.size + 1);
      return within(
        `page ${page}, comment ${this.#comments.get(owner)}`,
        key === 'T' ? 'author' : key.replace(/^Contents$/, ''),
      );
    }
    return within(page ? `page ${page}, ${words}` : words === 'document properties' ? words : labelOf(num, words), key);
  }
}

function annotationsOf(page: Dict): unknown[] {
  try {
    return [page.get('Annots')].flat();
  } catch {
    // The page's reader reports the damage.
    return [];
  }
}

/** The kind of a string, by a pattern over its object's words and its key. The first that fits decides. */
const STRING_KINDS: readonly (readonly [RegExp, PlaceKind])[] = [
  [
    /^font\/|\/(Producer|Creator|\w*Date|LastModified|SourceModified|Trapped|PTEX\.Fullbanner|GTS_\w+|AAPL:\w+)$/,
    'markup',
  ],
  [/^document properties\/|^signature\/(Name|Reason|Location|ContactInfo)$|\/(PTEX\.FileName|Author)$/, 'property'],
  [
    /\/(M|NM|DA|DS|CA|ID|Lang|Registry\w*|Ordering|CheckSum|[OU]E?|Perms|Info|OutputCondition\w*|ColorSpace|CS)$/,
    'markup',
  ],
  [/^comment\/Contents$/, 'comment'],
  [/^comment\/T$/, 'reviewer'],
  [/^form field\/V$|^bookmark\/Title$/, 'body'],
  [/^attachment\/U?F$/, 'file-name'],
  [/^attachment\//, 'attachment'],
  [/\/(URI|Alt|JS|U?F)$/, 'alt-text-or-link'],
];

export function kindOfString(words: string | undefined, key: string): PlaceKind {
  const field = `${words}/${key}`;
  return STRING_KINDS.find(([pattern]) => pattern.test(field))?.[1] ?? 'internal-name';
}
