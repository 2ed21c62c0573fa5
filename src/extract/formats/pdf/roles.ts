import type { PlaceKind } from '../../places.ts';
import { core, dictOf, nameOf } from './core.ts';
import type { Dict } from './core-types.ts';

/** What a stream is for, going by its own dictionary or by the key that points to it. */
export type Role =
  'drawing' | 'glyph' | 'picture' | 'attachment' | 'font' | 'structure' | 'mapping' | 'metadata' | 'script' | 'data';

const BY_KEY: Record<string, Role> = {
  Thumb: 'picture',
  FontFile: 'font',
  FontFile2: 'font',
  FontFile3: 'font',
  EF: 'attachment',
  CharProcs: 'glyph',
  Contents: 'drawing',
  AP: 'drawing',
  Metadata: 'metadata',
  JS: 'script',
  XFA: 'script',
  ToUnicode: 'mapping',
  CIDToGIDMap: 'structure',
  CIDSet: 'structure',
};

export function roleOf(dict: Dict, key = ''): Role {
  const [type, subtype] = [nameOf(dict.get('Type')), nameOf(dict.get('Subtype'))];
  if (type === 'ObjStm' || type === 'XRef') return 'structure';
  // Sound, 3D models and Illustrator's editable copy are files in all but name: unread, they are gaps.
  if (/^(EmbeddedFile|Sound|3D)$/.test(type ?? '') || /^(Sound$|3DD$|AI(PDF)?PrivateData)/.test(key))
    return 'attachment';
  if (subtype === 'Image' || (dict.has('Width') && dict.has('Height'))) return 'picture';
  if (subtype === 'Form' || dict.has('PatternType')) return 'drawing';
  return (Object.hasOwn(BY_KEY, key) && BY_KEY[key]) || (dict.has('Length1') ? 'font' : 'data');
}

/** Keys whose value is a table of things of one kind, under keys that say nothing. */
const isTable = (key: string | undefined): boolean => key === 'EF' || key === 'CharProcs' || key === 'AP';

/** The key under which each object is first pointed to. */
export class Keys {
  readonly #pointers = new Map<number, { key: string; from: number }>();

  note(value: unknown, from: number, key = ''): void {
    if (typeof value !== 'object' || value instanceof core.Name) return;
    if (value instanceof core.Ref) {
      if (!this.#pointers.has(value.num)) this.#pointers.set(value.num, { key, from });
    } else if (Array.isArray(value)) for (const item of value) this.note(item, from, key);
    else for (const [inner, item] of dictOf(value).getRawEntries()) this.note(item, from, isTable(key) ? key : inner);
  }

  of(num: number): string | undefined {
    const pointer = this.#pointers.get(num);
    const outer = pointer && this.#pointers.get(pointer.from)?.key;
    return !pointer?.key || isTable(outer) ? outer : pointer.key;
  }
}

const OBJECT_WORDS: [test: (dict: Dict) => boolean, words: string][] = [
  [(dict) => dict.has('FT') || nameOf(dict.getRaw('Subtype')) === 'Widget', 'form field'],
  [(dict) => nameOf(dict.getRaw('Subtype')) === 'Link' || dict.has('URI'), 'link'],
  [(dict) => dict.has('Rect') && dict.has('Subtype'), 'annotation'],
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
  [/^annotation\/Contents$/, 'comment'],
  [/^annotation\/T$/, 'reviewer'],
  [/^form field\/V$|^bookmark\/Title$/, 'body'],
  [/^attachment\//, 'attachment'],
  [/\/(URI|Alt|JS|U?F)$/, 'alt-text-or-link'],
];

export function kindOfString(words: string | undefined, key: string): PlaceKind {
  const field = `${words}/${key}`;
  return STRING_KINDS.find(([pattern]) => pattern.test(field))?.[1] ?? 'internal-name';
}
