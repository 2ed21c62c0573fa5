import { posix } from 'node:path';
import type { Place } from '../../../places.ts';
import { hiddenKind, mostVisible } from '../picture-uses.ts';
import { byWord, inside, within } from '../place.ts';
import { isHiddenSheet } from '../xml/places.ts';
import type { Reference } from '../xml/references.ts';
import { Styles } from '../xml/styles.ts';
import { attribute, tagsNamed } from '../xml/tokens.ts';

/** The parts that list and describe the others: relationships, manifests, sheets, slides and styles. */
export const INDEX_PARTS =
  /\.rels$|^(xl\/workbook|ppt\/presentation|word\/(fontTable|styles)|styles|META-INF\/(manifest|encryption))\.xml$|\.opf$/i;

/** Places that a part's path alone gives. An empty label is the main text. Without a label, the path is shown. */
const PLACES_BY_PATH: readonly (readonly [RegExp, Partial<Place>])[] = [
  [/^(word\/(document\d*|comments|footnotes|endnotes)|content)\.xml$/, { label: '' }],
  [/^word\/header\d*\.xml$/, { label: 'header' }],
  [/^word\/footer\d*\.xml$/, { label: 'footer' }],
  [/^(docProps\/[^/]+|meta)\.xml$/, { label: 'document properties', kind: 'markup' }],
  [/^ppt\/slideMasters\/[^/]+\.xml$/, { label: 'slide master' }],
  [/^ppt\/notesSlides\//, { kind: 'speaker-notes' }],
  [/^xl\/(pivotCache|externalLinks)\//, { kind: 'chart-data' }],
  [/^(xl\/revisions|Versions)\//, { kind: 'earlier-revision' }],
  [/^(word\/glossary|customXml|_xmlsignatures)\/|\.(opf|ncx)$/, { kind: 'internal-name' }],
  [/^(META-INF\/|manifest\.rdf$|mimetype$|\[Content_Types\]\.xml$)|\.rels$/, { kind: 'markup' }],
  [/\/embeddings\/|^Object \d+$/, { kind: 'attachment' }],
];

/** What a part is to the one that refers to it, by the last word of the relationship's type. */
const PLACES_BY_TYPE = byWord<Place>([
  ['notesSlide', { label: 'speaker notes', kind: 'speaker-notes' }],
  ['comments threadedComment', { label: '' }],
  ['drawing', { label: 'drawing' }],
  ['chart chartEx', { label: 'chart' }],
  ['diagramData', { label: 'diagram' }],
  ['table', { label: 'table' }],
  ['pivotTable', { label: 'pivot table' }],
]);

interface Relationship {
  id?: string;
  type: string;
  target: string;
}

/** What a package's index parts, and the parts read so far, say of its other parts. */
export class PackageLayout {
  readonly styles: Styles;
  /** The width and height of a presentation's slides. */
  readonly slideSize: number[] | undefined;
  readonly #indexParts: ReadonlyMap<string, string>;
  readonly #places = new Map<string, Place>();
  readonly #uses = new Map<string, Reference[]>();
  readonly #encrypted = new Set<string>();

  constructor(indexParts: ReadonlyMap<string, string>) {
    this.#indexParts = indexParts;
    this.styles = new Styles(indexParts.get('word/styles.xml') ?? indexParts.get('styles.xml'));
    const [size] = tagsNamed(this.#indexPart('ppt/presentation.xml'), 'sldSz');
    this.slideSize = size ? ['cx', 'cy'].map((side) => Number(attribute(size, side))) : undefined;
    this.#placeListed('xl/workbook.xml', 'sheet', (raw) => ({
      label: `sheet ${attribute(raw, 'name')}`,
      kind: isHiddenSheet(raw) ? 'hidden-sheet' : undefined,
    }));
    this.#placeListed('ppt/presentation.xml', 'sldId', (_, index) => ({ label: `slide ${index + 1}` }));
    for (const [owner, place] of this.#places) {
      for (const { type, target } of this.#relationships(owner)) {
        const inner = PLACES_BY_TYPE.get(type);
        if (inner && !this.#places.has(target)) this.#places.set(target, inside(place, inner.label, inner.kind));
      }
    }
    for (const entry of this.#indexPart('META-INF/manifest.xml').split(/(?=<[\w:]*file-entry\s)/)) {
      if (entry.includes('encryption-data')) this.#encrypted.add(attribute(entry, 'full-path') ?? '');
    }
    for (const entry of this.#indexPart('META-INF/encryption.xml').split(/(?=<[\w:]*EncryptedData[\s>])/)) {
      const isObfuscated = /idpf\.org\/2008\/embedding|ns\.adobe\.com\/pdf\/enc#RC/.test(entry);
      const [reference] = tagsNamed(entry, 'CipherReference');
      if (reference && !isObfuscated) this.#encrypted.add(attribute(reference, 'URI') ?? '');
    }
  }

  /** Records the pictures, charts and files that a part uses. */
  noteUses(owner: string, references: readonly Reference[]): void {
    if (references.length === 0) return;
    const targets = new Map(this.#relationships(owner).map(({ id, target }) => [id, target]));
    for (const reference of references) {
      const path = targets.get(reference.target) ?? posix.join(posix.dirname(owner), reference.target);
      const uses = this.#uses.get(path) ?? [];
      this.#uses.set(path, uses);
      uses.push(/\/charts\//.test(owner) && /\/embeddings\//.test(path) ? behindChart(reference) : reference);
    }
  }

  /** The uses of a part that a reader sees, or else the hidden ones. */
  usesOf(path: string): readonly Reference[] {
    return mostVisible(this.#uses.get(path) ?? []);
  }

  /** The place of a part whose text is read. Relationships take the place of the part that they belong to. */
  placeOf(path: string): Place {
    const owner = path.replace(/_rels\/([^/]*)\.rels$/, '$1');
    const used = this.usesOf(owner)[0]?.place;
    const { label = within(used?.label, path), kind } = this.#places.get(owner) ?? byPath(owner);
    return { label, kind: kind ?? hiddenKind(used) };
  }

  isEncrypted(path: string): boolean {
    return this.#encrypted.has(path);
  }

  /** The identifiers from which the keys of obfuscated fonts are made. */
  fontKeys(): string[] {
    const books = [...this.#indexParts].flatMap(([path, xml]) => (path.endsWith('.opf') ? xml : []));
    const identifiers = tagsNamed(books.join(''), 'identifier').map((tag) => tag.slice(tag.indexOf('>') + 1));
    return [...identifiers, ...(this.#indexPart('word/fontTable.xml').match(/\{[\dA-F-]{36}\}/gi) ?? [])];
  }

  #indexPart(path: string): string {
    return this.#indexParts.get(path) ?? '';
  }

  #relationships(owner: string): Relationship[] {
    const folder = posix.dirname(owner);
    return tagsNamed(this.#indexPart(`${folder}/_rels/${posix.basename(owner)}.rels`), 'Relationship').map((tag) => ({
      id: attribute(tag, 'Id'),
      type: posix.basename(attribute(tag, 'Type') ?? ''),
      target: posix.resolve('/', folder, attribute(tag, 'Target') ?? '').slice(1),
    }));
  }

  #placeListed(list: string, element: string, placeOf: (tag: string, index: number) => Place): void {
    const targets = new Map(this.#relationships(list).map(({ id, target }) => [id, target]));
    for (const [index, tag] of tagsNamed(this.#indexPart(list), element).entries()) {
      const target = targets.get(/:id\s*=\s*["']([^"']*)/.exec(tag)?.[1]);
      if (target) this.#places.set(target, placeOf(tag, index));
    }
  }
}

const byPath = (path: string): Partial<Place> => PLACES_BY_PATH.find(([pattern]) => pattern.test(path))?.[1] ?? {};

export const kindByPath = (path: string): Place['kind'] => byPath(path).kind;

const behindChart = (use: Reference): Reference => ({ ...use, place: inside(use.place, '', 'chart-data') });
