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
  if (type === 'Metadata') return 'metadata';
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
