import type { ChildPiece } from '../../../types.ts';

/** A bitmap as a BMP file, and the height on the page at which it is drawn. */
export interface Strip {
  file: Buffer;
  top: number;
}

// Offsets in a BMP file.
const [FILE_SIZE, PIXELS, WIDTH, HEIGHT, DEPTH, COMPRESSION, IMAGE_SIZE] = [2, 10, 18, 22, 28, 30, 34];
const RUN_LENGTH = [1, 2];

const heightOf = ({ file }: Strip): number => file.readInt32LE(HEIGHT);
const pixelsOf = ({ file }: Strip): Buffer => file.subarray(file.readUInt32LE(PIXELS));

/** What the strips of one picture have in common: their width, depth, order of rows and palette. */
function layoutOf(strip: Strip): string {
  const { file } = strip;
  const palette = file.toString('latin1', 54, file.readUInt32LE(PIXELS));
  return [file.readInt32LE(WIDTH), file.readUInt16LE(DEPTH), Math.sign(heightOf(strip)), palette].join();
}

/** Windows cuts a large picture into strips, which may cut a line of text. This joins those that could be one picture. */
export function* joinStrips(strips: readonly Strip[]): Iterable<ChildPiece> {
  const pictures = new Map<string, Map<number, Strip>>();
  for (const strip of strips) {
    if (RUN_LENGTH.includes(strip.file.readUInt32LE(COMPRESSION))) continue;
    const layout = layoutOf(strip);
    pictures.set(layout, (pictures.get(layout) ?? new Map()).set(strip.top, strip));
  }
  for (const picture of pictures.values()) {
    // A positive height means that the rows run from the bottom up.
    const parts = [...picture.values()].sort((a, b) => (b.top - a.top) * Math.sign(heightOf(a)));
    const [first] = parts;
    if (!first || parts.length < 2) continue;
    const content = Buffer.concat([first.file, ...parts.slice(1).map(pixelsOf)]);
    const height = parts.reduce((sum, part) => sum + heightOf(part), 0);
    content.writeUInt32LE(content.length, FILE_SIZE);
    content.writeInt32LE(height, HEIGHT);
    content.writeUInt32LE(0, IMAGE_SIZE);
    yield { kind: 'child', content, place: 'picture joined from strips' };
  }
}
