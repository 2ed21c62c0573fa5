import { BARRIER } from '../../text-builder.ts';
import type { Piece } from '../../types.ts';
import { UNSET } from '../office/stock-names.ts';
import { core, dictOf, isDict, isStream, nameOf } from './core.ts';
import type { Dict, PdfStream } from './core-types.ts';
import { damage } from './damage.ts';
import { kindOfString, Labels, wordsFor } from './labels.ts';
import { partsOf } from './objects.ts';
import type { Revision } from './revision.ts';
import { Keys } from './roles.ts';
import { ObjectStrings } from './strings.ts';
import { textOf, visitTexts } from './syntax.ts';

export interface Stored<Value> {
  num: number;
  offset: number;
  value: Value;
}

/** What one pass over the bytes of a file finds. */
export interface Inventory {
  /** The offset after each end-of-file marker. */
  ends: number[];
  pages: Stored<Dict>[];
  streams: Stored<PdfStream>[];
  keys: Keys;
  /** The name of each attachment, by the number of its stream. */
  fileNames: Map<number, string>;
  /** The strings and names of every object, and the damage met. */
  pieces: Piece[];
  /** All that stands between and after the objects. */
  outside: Piece[];
}

/** The syntax that stands between objects, with nothing in it to read. */
const TABLES = /(?<=^|\s)(xref|\d+ \d+ [fn]|\d+ \d+|startxref\s+\d+)(?=\s|$)/g;
const END_MARKER = /%%EOF/g;
/** An end marker and padding, followed by what is no part of another revision. */
const APPENDED = /%%EOF[\0\s]*(?=%PDF-|[^\0\s%])(?!xref|startxref)/;
/** Less than this is a stray byte or two from a careless transfer. */
const SMALLEST_APPENDED_FILE = 32;

export function takeInventory(file: Uint8Array, start: number, current: Revision | undefined): Inventory {
  const xref = current?.xref;
  const labels = new Labels(current?.pages ?? []);
  const inventory: Inventory = {
    ends: [],
    pages: [],
    streams: [],
    keys: new Keys(),
    fileNames: new Map(),
    pieces: [],
    outside: [],
  };
  const { ends, pages, streams, keys, fileNames, pieces, outside } = inventory;
  keys.note(xref?.trailer, 0);
  const names = new Set<string>();
  let hasAppendix = false;
  const strings = new ObjectStrings();

  for (const part of partsOf(file, start, xref)) {
    if (part.kind === 'damaged') pieces.push(damage('its data', `object ${part.num}`));
    else if (part.kind === 'between') {
      const raw = part.bytes.toString('latin1');
      for (const { index } of raw.matchAll(END_MARKER)) ends.push(part.offset + index + '%%EOF'.length);
      const appended = hasAppendix ? null : APPENDED.exec(raw);
      const at = appended ? appended.index + appended[0].length : raw.length;
      outside.push(...looseBytes(raw.slice(0, at), part.offset));
      if (appended) {
        hasAppendix = true;
        const content = file.subarray(part.offset + at);
        const fallback = content.length < SMALLEST_APPENDED_FILE ? 'strings' : undefined;
        outside.push({ kind: 'child', content, place: 'after the end of the PDF', placeKind: 'leftover', fallback });
      }
    } else {
      const { num, offset, values, comments } = part;
      const [value] = values;
      for (const item of values) if (isStream(item)) streams.push({ num, offset, value: item });
      if (isDict(value) && nameOf(value.getRaw('Type')) === 'Page') pages.push({ num, offset, value });
      keys.note(values, num);
      strings.open(num, offset);
      const add = (raw: string, key: string, isName: boolean, owner = dictOf(value)): void => {
        // Names are mostly syntax, and repeat without end.
        if (isName && names.size === names.add(raw).size) return;
        const words = (owner !== value && wordsFor(owner)) || wordsFor(value, keys.of(num));
        const text = key === 'Contents' && words === 'signature' ? signerOf(raw) : textOf(raw);
        if (!isName && /^U?F$/.test(key))
          for (const [, file] of dictOf(owner.getRaw('EF')).getRawEntries())
            if (file instanceof core.Ref) fileNames.set(file.num, text);
        const label = labels.of(num, words, owner, isName ? '' : textOf(key));
        strings.add(text, label, isName || UNSET.test(text) ? 'markup' : kindOfString(words, key));
      };
      visitTexts(values, add);
      for (const comment of comments) add(comment, 'comment', false);
    }
  }
  for (const piece of strings.pieces()) pieces.push(piece);
  return inventory;
}

/** The identifier that begins each attribute of an X.500 name. Its last number, a tag and a length follow. */
const NAME_ATTRIBUTE = '\x06\x03\x55\x04';

/** A signature is DER, with the names of signer and issuer among random bytes. */
function signerOf(der: string): string {
  const [, ...attributes] = der.split(NAME_ATTRIBUTE);
  return [...attributes.map((rest) => rest.slice(3, 3 + rest.charCodeAt(2))), der].map(textOf).join(BARRIER);
}

/** What stands between objects: tables, trailers and comments, or anything at all. */
function looseBytes(raw: string, offset: number): Piece[] {
  if (!raw.trim()) return [];
  const place = `outside any object, from byte ${offset}`;
  const texts: string[] = [];
  const pieces: Piece[] = [];
  const rest = raw.replace(TABLES, '').replace(/%([^\r\n]{0,200})(?=[\r\n]|$)/g, (comment, words) => {
    texts.push(textOf(words));
    return /^%[ -~]*$/.test(comment) ? comment : '';
  });
  if (/^[ -~\0\s]*$/.test(rest)) texts.push(rest.replaceAll('\0', ' '));
  else
    pieces.push({
      kind: 'child',
      content: Buffer.from(raw, 'latin1'),
      place,
      placeKind: 'markup',
      fallback: 'strings',
    });
  const trailer = raw.lastIndexOf('trailer');
  if (trailer >= 0) texts.push(...stringsIn(raw.slice(trailer)));
  pieces.push({ kind: 'text', text: texts.join(BARRIER), place, placeKind: 'markup' });
  return pieces;
}

/** A trailer is a dictionary, and may hold strings or the whole of the document's properties. */
function stringsIn(syntax: string): string[] {
  const texts: string[] = [];
  const lexer = new core.Lexer(
    new core.Stream(new Uint8Array(Buffer.from(syntax.replace(/\/ID\s*\[[^\]]*\]/, ''), 'latin1'))),
  );
  try {
    for (let token = lexer.getObj(); token !== core.EOF; token = lexer.getObj()) {
      visitTexts(token, (raw) => texts.push(textOf(raw)));
    }
  } catch {
    // It was no trailer after all, and has been read as it stands.
  }
  return texts;
}
