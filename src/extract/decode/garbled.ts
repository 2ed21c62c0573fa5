/** Text that a program read in the wrong encoding and saved again. */
import { createRequire } from 'node:module';
import { characterSize, characterStart, codePointAt } from '../../io/utf8.ts';
import { packagePath } from '../../package.ts';
import type { Layer } from './layer.ts';

type Charsets = typeof import('../charsets.ts');
let loadedCharsets: Charsets | undefined;

/** The tables are large and most texts need none. They are loaded by `require`, since a layer cannot wait. */
function charsets(): Charsets {
  loadedCharsets ??= createRequire(import.meta.url)(packagePath('dist/charsets.js')) as Charsets;
  return loadedCharsets;
}

const WESTERN = 'windows-1252';
/** What Windows, its console and the Mac take text for by default, in most of Europe and the Americas. */
const USUAL_PAGES = [WESTERN, 'windows-1250', 'windows-1251', 'cp437', 'cp850', 'macintosh'];
/** Whatever is longer is read in pieces of this size. */
const LONGEST_WORD = 256;

const LOST = 0xff;
/** The trade mark sign, the highest character of Windows-1252. */
const LAST_WESTERN = 0x2122;

/** Characters beyond ASCII in a code page. One that the page lacks becomes a byte that UTF-8 never has. */
function bytesInPage(characters: string, page: string): Buffer {
  // Latin-1, and other pages where they have no character, pass these bytes through as control characters.
  const parts = characters
    .split(/([\x80-\x9f]+)/)
    .map((part, index) => (index % 2 === 1 ? Buffer.from(part, 'latin1') : charsets().encodeAs(part, page)));
  return Buffer.from(Buffer.concat(parts).map((byte) => (byte === 0x3f ? LOST : byte)));
}

/** What one character is in each of some code pages. */
interface Encoded {
  bytes: Buffer[];
  /** One bit for each page in which it can be the start of a longer UTF-8 character, or a later byte of one. */
  starts: number;
  continues: number;
}

function encoderFor(pages: () => readonly string[]): (codePoint: number) => Encoded {
  const known = new Map<number, Encoded>();
  return (codePoint) => {
    let encoded = known.get(codePoint);
    if (encoded) return encoded;
    const bytes = pages().map((page) => bytesInPage(String.fromCodePoint(codePoint), page));
    const pagesWhere = (test: (first: number, second: number) => boolean): number =>
      bytes.reduce((bits, some, page) => (test(some[0] ?? 0, some[1] ?? 0x80) ? bits | (1 << page) : bits), 0);
    encoded = {
      bytes,
      starts: pagesWhere((first, second) => first >= 0xc2 && first <= 0xf0 && second >> 6 === 2),
      continues: pagesWhere((first) => first >> 6 === 2),
    };
    known.set(codePoint, encoded);
    return encoded;
  };
}

/** The characters beyond ASCII from an offset on. */
function stretchAt(text: Buffer, at: number): string {
  let end = at;
  while (end < at + LONGEST_WORD && (text[end] ?? 0) > 0x7f) end++;
  return text.toString('utf8', at, characterStart(text, end));
}

/** Bytes that a page has no character for are lost for good, but most of a word must have come through. */
function isMostlyWhole(meant: string): boolean {
  let lost = 0;
  for (let index = 0; index < meant.length; index++) lost += Number(meant.charCodeAt(index) === 0xfffd);
  return lost * 2 <= meant.length && !meant.startsWith('\ufffd');
}

/** UTF-8 that was read in a code page: "Ã¸" or "√∏" for "ø". The pages are the usual ones, and those of the registry. */
export function mojibakeLayer(scripts: readonly string[]): Layer {
  let known: string[] | undefined;
  const allPages = (): string[] => (known ??= [...new Set([...USUAL_PAGES, ...charsets().codePagesOf(scripts)])]);
  const encode = encoderFor(allPages);

  /** The pages in which the two characters at an offset can be the start of a UTF-8 character. */
  function pagesAt(text: Buffer, at: number): number {
    const next = at + characterSize(text[at] ?? 0);
    if ((text[next] ?? 0) < 0x80) return 0;
    const { starts } = encode(codePointAt(text, at));
    return starts && starts & encode(codePointAt(text, next)).continues;
  }

  return {
    name: 'mis-decoded UTF-8',
    sign: 'nonAsciiPair',
    trigger: '\xc3',
    read(text, at) {
      // A quotation mark or a dash that was added later may come first.
      const start = text[at] === 0xe2 && pagesAt(text, at) === 0 && (text[at + 3] ?? 0) > 0x7f ? at + 3 : at;
      const pages = pagesAt(text, start);
      const stretch = pages === 0 ? '' : stretchAt(text, start);
      for (let page = 0; pages >> page > 0; page++) {
        if (((pages >> page) & 1) === 0) continue;
        const meant = bytesInPage(stretch, allPages()[page] as string).toString();
        if (!isMostlyWhole(meant)) continue;
        return { end: start + Buffer.byteLength(stretch), meaning: text.toString('utf8', at, start) + meant };
      }
      return undefined;
    },
  };
}

/**
 * Text in a code page that was read as Windows-1252: "Òèõîðå÷üå" for "Тихоречье". Escaped bytes that are not UTF-8 are
 * read that way too, and `areEscaped` says that the text has some. Otherwise a word needs three such characters in a row,
 * which real Western text seldom has.
 */
export function codePageLayers(scripts: readonly string[], areEscaped: boolean): Layer[] {
  if (scripts.length === 0) return [];
  const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const westernBytes = new Uint8Array(LAST_WESTERN + 1).fill(LOST);
  // Bytes that the page has no character for may have come through as control characters.
  westernBytes.set(everyByte);
  for (const [byte, character] of [...charsets().decodeAs(everyByte, WESTERN)].entries())
    westernBytes[character.charCodeAt(0)] = byte;
  const pages = new Set(charsets().codePagesOf(scripts).slice(1));
  return Array.from(pages, (page) => ({
    name: `code page ${page}`,
    sign: areEscaped ? 'nonAscii' : 'nonAsciiPair',
    read(text, at) {
      const bytes: number[] = [];
      let end = at;
      // The second byte of a Chinese or Japanese character may be an ASCII letter.
      for (; end < at + LONGEST_WORD && (text[end] ?? 0) >= 0x40; end += characterSize(text[end] as number)) {
        const codePoint = codePointAt(text, end);
        const byte = codePoint > LAST_WESTERN ? LOST : (westernBytes[codePoint] as number);
        if ((byte === LOST && codePoint !== LOST) || (!areEscaped && bytes.length < 3 && byte < 0x80)) break;
        bytes.push(byte);
      }
      if (bytes.length < (areEscaped ? 1 : 3)) return undefined;
      // One quotation mark or dash among plain letters, as in "that’s", is what it seems.
      if (bytes.every((byte, index) => (index === 0 ? byte >= 0x91 && byte <= 0x97 : byte < 0x80))) return undefined;
      return { end, meaning: charsets().decodeAs(Buffer.from(bytes), page) };
    },
  }));
}
