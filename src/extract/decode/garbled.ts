/** Text that a program read in the wrong encoding and saved again, and text with backspaces in it. */
import { createRequire } from 'node:module';
import { characterSize, characterStart, codePointAt } from '../../io/utf8.ts';
import { packagePath } from '../../package.ts';
import { type Layer, NOTHING } from './layer.ts';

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

/** What one character is in each of some code pages. */
interface Encoded {
  bytes: (Buffer | undefined)[];
  /** One bit for each page in which it can be the start of a longer UTF-8 character, or a later byte of one. */
  starts: number;
  continues: number;
}

function encoderFor(pages: () => readonly string[]): (codePoint: number) => Encoded {
  const known = new Map<number, Encoded>();
  return (codePoint) => {
    let encoded = known.get(codePoint);
    if (encoded) return encoded;
    // Latin-1, and other pages where they have no character, pass these bytes through as control characters.
    const bytes = pages()
      .map((page) =>
        codePoint < 0xa0 ? Buffer.of(codePoint) : charsets().encodeAs(String.fromCodePoint(codePoint), page),
      )
      .map((some) => (codePoint > 0x7f && some[0] === 0x3f ? undefined : some));
    const pagesWhere = (test: (first: number, second: number) => boolean): number =>
      bytes.reduce((bits, some, page) => (some && test(some[0] ?? 0, some[1] ?? 0x80) ? bits | (1 << page) : bits), 0);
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

/** UTF-8 that was read in a code page: "Ã¸" or "√∏" for "ø". The pages are the usual ones, and those of the registry. */
export function mojibakeLayer(scripts: readonly string[]): Layer {
  const encode = encoderFor(() => [...new Set([...USUAL_PAGES, ...charsets().codePagesOf(scripts)])]);

  /** The pages in which the two characters at an offset can be the start of a UTF-8 character. */
  function pagesAt(text: Buffer, at: number): number {
    const next = at + characterSize(text[at] ?? 0);
    if ((text[next] ?? 0) < 0x80) return 0;
    return encode(codePointAt(text, at)).starts & encode(codePointAt(text, next)).continues;
  }

  return {
    name: 'mis-decoded UTF-8',
    triggers: '\xc3',
    find: (loaded, from) => loaded.next('nonAscii', from),
    read(text, at, pass) {
      // A quotation mark or a dash that was added later may come first.
      const start = text[at] === 0xe2 && pagesAt(text, at) === 0 && (text[at + 3] ?? 0) > 0x7f ? at + 3 : at;
      const pages = pagesAt(text, start);
      const stretch = pages === 0 ? '' : stretchAt(text, start);
      for (let page = 0; pages >> page > 0; page++) {
        if (((pages >> page) & 1) === 0) continue;
        const bytes = Array.from(stretch, (one) => encode(one.codePointAt(0) ?? 0).bytes[page] ?? LOST);
        const meant = Buffer.concat(bytes).toString();
        // Bytes that the page has no character for are lost for good, but most of the word must be whole.
        const whole = meant.replaceAll('\ufffd', '');
        if (whole.length * 2 < meant.length || meant.startsWith('\ufffd')) continue;
        pass.replacement = Buffer.concat([text.subarray(at, start), Buffer.from(meant)]);
        return start + Buffer.byteLength(stretch);
      }
      return 0;
    },
  };
}

const LOST = Buffer.of(0xff);

/**
 * Text in a code page that was read as Windows-1252: "Òèõîðå÷üå" for "Тихоречье". Escaped bytes that are not UTF-8 are
 * read so too, and `areEscaped` says that the text has some. Otherwise a word needs three such characters in a row,
 * which sound Western text hardly has.
 */
export function codePageLayers(scripts: readonly string[], areEscaped: boolean): Layer[] {
  if (scripts.length === 0) return [];
  const encode = encoderFor(() => [WESTERN]);
  const pages = new Set(charsets().codePagesOf(scripts).slice(1));
  return Array.from(pages, (page) => ({
    name: `code page ${page}`,
    triggers: '',
    find: (loaded, from) => loaded.next('nonAscii', from),
    read(text, at, pass) {
      const bytes: number[] = [];
      let end = at;
      // The second byte of a Chinese or Japanese character may be an ASCII letter.
      for (; end < at + LONGEST_WORD && (text[end] ?? 0) >= 0x40; end += characterSize(text[end] as number)) {
        const byte = encode(codePointAt(text, end)).bytes[0]?.[0];
        if (byte === undefined || (!areEscaped && bytes.length < 3 && byte < 0x80)) break;
        bytes.push(byte);
      }
      if (bytes.length < (areEscaped ? 1 : 3)) return 0;
      pass.replacement = Buffer.from(charsets().decodeAs(Buffer.from(bytes), page));
      return end;
    },
  }));
}

const BACKSPACE = 0x08;
const MOST_ERASED = 100;

/** How many characters the backspaces at an offset take back, and where they end. A terminal also writes a space over each. */
function erasureAt(text: Buffer, at: number): { count: number; end: number } {
  let [count, end] = [0, at];
  for (; text[end] === BACKSPACE && count < MOST_ERASED; count++) {
    end += text[end + 1] === 0x20 && text[end + 2] === BACKSPACE ? 3 : 1;
  }
  return { count, end };
}

/** Characters and the backspaces that take them back: bold and underlining in a manual page, a slip in a typescript. */
export const BACKSPACES: Layer = {
  name: 'backspaces',
  triggers: '',
  find({ text }, from) {
    const first = text.indexOf(BACKSPACE, from);
    let start = first;
    for (let left = first < 0 ? 0 : erasureAt(text, first).count; left > 0 && start > from; left--) {
      if ((text[start - 1] as number) >= 0x20) start = characterStart(text, start - 1);
    }
    return start;
  },
  read(text, at, pass) {
    pass.replacement = NOTHING;
    return erasureAt(text, text.indexOf(BACKSPACE, at)).end;
  },
};
