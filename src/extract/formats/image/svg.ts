import { decodeMarkup } from '../../../io/decode-markup.ts';
import type { ExtractContext, InputFile, Meter, Piece } from '../../types.ts';
import { TEXT_FORMAT } from '../text/index.ts';
import { decode, type Size } from './pictures.ts';

/** The longer side of the drawing, in pixels: twice its own size, within these bounds. */
const SIDE = { least: 400, most: 5000 };
/** Three letters take three figures, unless one is used again, and a dozen points between them. */
const FEWEST = { figures: 3, numbers: 24 };
const OUTLINE = /\s(d|points)\s*=\s*(?:"([^"]*)"|'([^']*)')|<(?:\w+:)?use\s/g;
/** The address of anything but a part of the drawing itself. Embedded images are read where the text is. */
const OUTSIDE = /(href\s*=\s*)(?:"(?!#)[^"]*"|'(?!#)[^']*')/g;
const HIDING = /((?:display|visibility)\s*(?::\s*|=\s*["']))(?:none|hidden)/g;

/** An SVG is text, and also a picture where letters may be drawn as outlines. */
export async function* extract(source: InputFile, context: ExtractContext, meter: Meter): AsyncIterable<Piece> {
  const text = await TEXT_FORMAT.load();
  if (!context.ocr) return yield* text.extract(source, context, meter);
  const bytes = await source.bytes();
  const chunks = async function* (): AsyncIterable<Buffer> {
    yield bytes;
  };
  yield* text.extract({ ...source, chunks }, context, meter);
  const markup = decodeMarkup(bytes);
  if (!mayHoldOutlines(markup)) return;
  let drawing = markup.replace(OUTSIDE, '$1""').replace(/^\s*<\?xml[^>]*>/, '');
  // The renderer leaves out symbols, and cairo makes one of each letter.
  if (drawing.includes('<use')) drawing = drawing.replace(/(<\/?)symbol\b/g, '$1g');
  yield { kind: 'picture', load: () => decode(Buffer.from(drawing), enlarged) };
  const shown = drawing.replace(HIDING, '$1inherit');
  if (shown !== drawing)
    yield {
      kind: 'picture',
      place: 'with hidden layers shown',
      secondaryReading: true,
      load: () => decode(Buffer.from(shown), enlarged),
    };
}

function mayHoldOutlines(markup: string): boolean {
  let [figures, numbers] = [0, 0];
  for (const [, attribute, double, single] of markup.matchAll(OUTLINE)) {
    const data = (double ?? single ?? '').slice(0, 10_000);
    figures += attribute === 'd' ? (data.match(/m/gi)?.length ?? 0) : 1;
    numbers += data.match(/\d+/g)?.length ?? 0;
    if (figures >= FEWEST.figures && numbers >= FEWEST.numbers) return true;
  }
  return false;
}

function enlarged({ width, height }: Size): Size {
  const side = Math.max(width, height);
  const scale = Math.max(SIDE.least, Math.min(SIDE.most, 2 * side)) / side;
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}
