import { readStrings } from '../../bytes/strings.ts';
import type { HiddenArea } from '../../places.ts';
import type { Piece } from '../../types.ts';
import { angleOf, type Box, heightOf, median, widthOf } from '../geometry.ts';
import { type Decoder, lastFilterOf, sizeOf } from './bitmaps.ts';
import { bytesOf, isStream, offsetOf } from './core.ts';
import type { Dict, PdfStream } from './core-types.ts';
import { type Image, imageBox, type Marks } from './marks.ts';
import { rasterize } from './rasterize.ts';
import type { Visibility } from './visibility.ts';

const isJpeg = (stream: PdfStream): boolean => /^DCT/.test(lastFilterOf(stream) ?? '');

/** A picture as it is stored. A JPEG is a file of its own, with metadata. */
export function* storedPicture(
  stream: PdfStream,
  resources: Dict,
  place: string,
  decode: Decoder,
  hiddenAreas?: HiddenArea[],
): Iterable<Piece> {
  if (isJpeg(stream) && stream.stream) {
    yield { kind: 'child', content: bytesOf(stream.stream), place, hiddenAreas };
    return;
  }
  if (lastFilterOf(stream) === 'JPXDecode' && stream.stream) {
    const file = bytesOf(stream.stream);
    // The boxes before the pixels hold the metadata.
    yield { ...readStrings(file.subarray(0, Math.max(0, file.indexOf('jp2c')))), place };
  }
  yield { kind: 'picture', place, hiddenAreas, load: () => decode({ stream, resources }) };
}

/** Each picture of a page once, as stored; and as shown, where it is turned, mirrored or one tile of several. */
export function* picturesOf(
  { marks: { images }, upright, visibility }: { marks: Marks; upright: number; visibility: Visibility },
  place: string,
  done: Set<number>,
  decode: Decoder,
): Iterable<Piece> {
  const shown = (tiles: Image[], where: string): Piece => {
    const density = (image: Image): number => sizeOf(image.stream)[0] / Math.hypot(image.matrix[0], image.matrix[1]);
    const scene = {
      figures: [{ contours: [], images: tiles }],
      angle: upright,
      pixelsPerPoint: median(tiles.map(density)),
    };
    return { kind: 'picture', place: where, load: () => rasterize(scene, decode) };
  };
  // Rules are often drawn as one stretched pixel.
  const drawn = images.filter(
    ({ stream, matrix: [a, b, c, d] }) => a * d !== b * c && Math.max(...sizeOf(stream)) !== 1,
  );
  const tiles = tilesAmong(drawn);
  if (tiles.size) yield shown([...tiles], `${place}, tiled picture`);
  const inlineSeen = new Set<PdfStream>();
  let count = 0;
  for (const image of drawn) {
    if (image.inline ? inlineSeen.has(image.stream) : done.has(offsetOf(image.stream))) continue;
    const where = `${place}, picture ${++count}`;
    const [a, b, c, d] = image.matrix;
    const turn = Math.abs(angleOf(a, b) - upright);
    const masks = ['SMask', 'Mask'].map((key) => image.stream.dict.get(key)).filter(isStream);
    for (const stream of [image.stream, ...masks]) {
      if (image.inline) inlineSeen.add(stream);
      else done.add(offsetOf(stream));
      if (!tiles.has(image) || isJpeg(stream) || stream !== image.stream) {
        yield* storedPicture(
          stream,
          image.resources,
          where,
          decode,
          stream === image.stream ? visibility.hiddenAreasOf(image) : undefined,
        );
      }
      if (!tiles.has(image) && (a * d < b * c || (turn > 3 && turn < 357))) yield shown([{ ...image, stream }], where);
    }
  }
}

/** In pixels. Print drivers draw letters and words as pictures of this height and less. */
const FRAGMENT_HEIGHT = 12;

/** Scanners and print drivers cut one picture into strips or squares that share an edge. */
function tilesAmong(images: readonly Image[]): Set<Image> {
  const tiles = new Set<Image>();
  const edges = new Map<string, Image>();
  for (const image of images) {
    const [opening, closing] = edgesOf(imageBox(image));
    for (const edge of opening) edges.set(edge, image);
    for (const edge of closing) edges.set(`end ${edge}`, image);
  }
  for (const [edge, image] of edges) {
    const neighbour = edges.get(`end ${edge}`);
    if (neighbour && neighbour !== image) tiles.add(image).add(neighbour);
  }
  const isFragment = ({ stream }: Image): boolean =>
    sizeOf(stream)[1] <= (stream.dict.get('IM', 'ImageMask') ? 12 : 1) * FRAGMENT_HEIGHT;
  const fragments = images.filter((image) => isFragment(image) && heightOf(imageBox(image)) < 30);
  for (const fragment of fragments.length > 2 ? fragments : []) tiles.add(fragment);
  return tiles;
}

/** Keys for the lower and left edges of a box, and for the upper and right. Rounding twice allows for small errors. */
function edgesOf(box: Box): [string[], string[]] {
  const [width, height] = [widthOf(box), heightOf(box)];
  const keys = (side: string, at: number, from: number, length: number): string[] =>
    [0, 0.5].map((shift) => `${side} ${shift} ${Math.floor(at + shift)} ${Math.round(from)} ${Math.round(length)}`);
  return [
    [...keys('level', box.bottom, box.left, width), ...keys('upright', box.left, box.bottom, height)],
    [...keys('level', box.top, box.left, width), ...keys('upright', box.right, box.bottom, height)],
  ];
}
