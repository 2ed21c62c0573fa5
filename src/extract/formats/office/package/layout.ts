import { posix } from 'node:path';
import { within } from '../readings.ts';
import { attribute, tagsNamed } from '../xml/tokens.ts';

/** The parts that say what the others are. */
export const GUIDE_PARTS =
  /\.rels$|^(xl\/workbook|ppt\/presentation|word\/fontTable|META-INF\/(manifest|encryption))\.xml$|\.opf$/i;

/** Places that a part's path alone gives. An empty one marks the main text. */
const PLACES_BY_PATH: readonly (readonly [RegExp, string])[] = [
  [/^(word\/(document\d*|comments|footnotes|endnotes)|content)\.xml$/, ''],
  [/^word\/header\d*\.xml$/, 'header'],
  [/^word\/footer\d*\.xml$/, 'footer'],
  [/^(docProps\/[^/]+|meta)\.xml$/, 'document properties'],
  [/^xl\/sharedStrings\.xml$/, 'shared strings'],
  [/^ppt\/slideMasters\/[^/]+\.xml$/, 'slide master'],
];

/** What a part is to the slide or sheet that refers to it, by the last word of the relationship's type. */
const PLACES_BY_TYPE = new Map(
  Object.entries({
    notesSlide: 'speaker notes',
    comments: '',
    threadedComment: '',
    drawing: 'drawing',
    chart: 'chart',
    diagramData: 'diagram',
    table: 'table',
    pivotTable: 'pivot table',
  }),
);

interface Relationship {
  id?: string;
  type: string;
  target: string;
}

/** What a package's guide parts say of its other parts. */
export class Layout {
  readonly #guides: ReadonlyMap<string, string>;
  readonly #places = new Map<string, string>();
  readonly #encrypted = new Set<string>();

  constructor(guides: ReadonlyMap<string, string>) {
    this.#guides = guides;
    this.#placeListed('xl/workbook.xml', 'sheet', (tag) => `sheet ${attribute(tag, 'name')}`);
    this.#placeListed('ppt/presentation.xml', 'sldId', (_, index) => `slide ${index + 1}`);
    for (const [owner, place] of this.#places) {
      for (const { type, target } of this.#relationships(owner)) {
        const inner = PLACES_BY_TYPE.get(type);
        if (inner !== undefined && !this.#places.has(target)) this.#places.set(target, within(place, inner));
      }
    }
    for (const entry of this.#guide('META-INF/manifest.xml').split(/(?=<[\w:]*file-entry\s)/)) {
      if (entry.includes('encryption-data')) this.#encrypted.add(attribute(entry, 'full-path') ?? '');
    }
    for (const entry of this.#guide('META-INF/encryption.xml').split(/(?=<[\w:]*EncryptedData[\s>])/)) {
      const isObfuscated = /idpf\.org\/2008\/embedding|ns\.adobe\.com\/pdf\/enc#RC/.test(entry);
      const [reference] = tagsNamed(entry, 'CipherReference');
      if (reference && !isObfuscated) this.#encrypted.add(attribute(reference, 'URI') ?? '');
    }
  }

  /** A part's place for an editor, or its path. Relationships take the place of the part that they belong to. */
  placeOf(path: string): string {
    const owner = path.replace(/_rels\/([^/]*)\.rels$/, '$1');
    return this.#places.get(owner) ?? PLACES_BY_PATH.find(([pattern]) => pattern.test(owner))?.[1] ?? path;
  }

  isEncrypted(path: string): boolean {
    return this.#encrypted.has(path);
  }

  /** The identifiers from which the keys of obfuscated fonts are made. */
  fontKeys(): string[] {
    const books = [...this.#guides].flatMap(([path, xml]) => (path.endsWith('.opf') ? xml : []));
    const identifiers = tagsNamed(books.join(''), 'identifier').map((tag) => tag.slice(tag.indexOf('>') + 1));
    return [...identifiers, ...(this.#guide('word/fontTable.xml').match(/\{[\dA-F-]{36}\}/gi) ?? [])];
  }

  #guide(path: string): string {
    return this.#guides.get(path) ?? '';
  }

  #relationships(owner: string): Relationship[] {
    const folder = posix.dirname(owner);
    return tagsNamed(this.#guide(`${folder}/_rels/${posix.basename(owner)}.rels`), 'Relationship').map((tag) => ({
      id: attribute(tag, 'Id'),
      type: posix.basename(attribute(tag, 'Type') ?? ''),
      target: posix.resolve('/', folder, attribute(tag, 'Target') ?? '').slice(1),
    }));
  }

  #placeListed(list: string, element: string, placeOf: (tag: string, index: number) => string): void {
    const targets = new Map(this.#relationships(list).map(({ id, target }) => [id, target]));
    for (const [index, tag] of tagsNamed(this.#guide(list), element).entries()) {
      const target = targets.get(/:id\s*=\s*["']([^"']*)/.exec(tag)?.[1]);
      if (target) this.#places.set(target, placeOf(tag, index));
    }
  }
}
