import { GapError } from '../../limits.ts';
import { core, dictOf, isDict, isStream, nameOf } from './core.ts';
import type { Dict, PdfStream, XRef } from './core-types.ts';

/** The document as it stood at one end-of-file marker. */
export interface Revision {
  xref: XRef;
  pages: Dict[];
}

const LOCKED = {
  kind: 'gap',
  reason: 'encrypted',
  detail: 'it needs a password or a certificate to open',
} as const;

/**
 * Opens the bytes between the header and `end`. With `repair`, a broken cross-reference table is rebuilt from the
 * objects themselves. Returns undefined if they make no document.
 */
export function openRevision(file: Uint8Array, start: number, end: number, repair: boolean): Revision | undefined {
  for (const recover of repair ? [false, true] : [false]) {
    const document = new core.PDFDocument({ docId: 'd' }, new core.Stream(file, start, end - start));
    const { xref } = document;
    try {
      document.parseStartXRef();
      xref.parse(recover);
      return { xref, pages: pagesOf(xref) };
    } catch (error) {
      if (error instanceof GapError) throw error;
      if (xref.trailer?.has('Encrypt') && !xref.encrypt && (recover || (error as Error).name === 'PasswordException')) {
        throw new GapError(LOCKED);
      }
    }
  }
  return undefined;
}

function pagesOf(xref: XRef): Dict[] {
  const pages: Dict[] = [];
  const seen = new Set<Dict>();
  const waiting = [dictOf(xref.trailer.get('Root')).get('Pages')];
  while (waiting.length) {
    const node = xref.fetchIfRef(waiting.pop());
    if (!isDict(node) || seen.has(node)) continue;
    seen.add(node);
    const kids = node.get('Kids');
    if (!Array.isArray(kids)) pages.push(node);
    else for (const kid of kids.toReversed()) waiting.push(kid);
  }
  return pages;
}

const DEEPEST_PAGE_TREE = 100;

/** A page's entry, or that of the nearest node above it that has one. */
export function inherited(page: Dict, key: string): unknown {
  let node = page;
  for (let depth = 0; depth < DEEPEST_PAGE_TREE && !node.has(key); depth++) node = dictOf(node.get('Parent'));
  return node.get(key);
}

export function contentsOf(page: Dict, xref: XRef): PdfStream[] {
  return [page.get('Contents')]
    .flat()
    .map((item) => xref.fetchIfRef(item))
    .filter(isStream);
}

/** Keys that lead to other pages, to the whole document, or to font data that draws nothing. */
const NOT_FOLLOWED = /^(Parent|P|Dest|A|AA|B|Popup|IRT|StructParent|FontDescriptor|ToUnicode|Widths|W|Encoding)$/;

/** What a page may draw besides its own content. */
export const resourcesOf = (page: Dict): unknown[] => [page.getRaw('Annots'), inherited(page, 'Resources')];

/** Walks all that some objects lead to. What is in `seen` is passed over, and what is met is added to it. */
export function visitReachable(
  roots: readonly unknown[],
  xref: XRef,
  seen: Set<unknown>,
  visit: (object: unknown, num: number | undefined) => void,
): void {
  const waiting = [...roots];
  while (waiting.length) {
    const item = waiting.pop();
    if (typeof item !== 'object' || item === null || item instanceof core.Name) continue;
    const num = item instanceof core.Ref ? item.num : undefined;
    if (seen.has(num ?? item)) continue;
    seen.add(num ?? item);
    const object = xref.fetchIfRef(item);
    visit(object, num);
    if (Array.isArray(object)) for (const inner of object) waiting.push(inner);
    else if (nameOf(dictOf(object).getRaw('Subtype')) !== 'Link' || dictOf(object).has('AP')) {
      for (const [key, inner] of dictOf(object).getRawEntries()) {
        if (!NOT_FOLLOWED.test(key) || !dictOf(object).has('Subtype')) waiting.push(inner);
      }
    }
  }
}
