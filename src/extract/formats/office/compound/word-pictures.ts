import type { Place } from '../../../places.ts';
import { HEADER_BYTES, pictureShapes, storedPictures } from '../binary/office-art.ts';
import type { Stream } from './stream.ts';

/** The character that stands for a picture or a floating shape in the text of a .doc. */
export interface Anchor {
  place: Place;
  /** The number of characters before it. */
  position: number;
  /** For a picture in the line of text, its offset in the Data stream. */
  picture?: number;
}

const SHAPE_ANCHOR_BYTES = 26;

/** Notes the paragraph and crop of each picture. `shapeAnchors` is [MS-DOC]'s PlcfSpa, and `drawings` its OfficeArtContent. */
export function notePictures(anchors: readonly Anchor[], stream: Stream, shapeAnchors: Buffer, drawings: Buffer): void {
  const data = stream.sibling('Data') ?? Buffer.alloc(0);
  for (const { place, picture = Infinity } of anchors) {
    if (picture + 6 > data.length) continue;
    // Its length and the length of its header come first, and a shape follows the header.
    const length = data.readUInt32LE(picture);
    const [shape] = pictureShapes(data.subarray(picture + data.readUInt16LE(picture + 4), picture + length));
    stream.usesIn('Data').add(picture, length, { place, crop: shape?.crop });
  }
  if (drawings.length < HEADER_BYTES) return;

  const byPosition = new Map(anchors.map(({ position, place }) => [position, place]));
  const byShape = new Map<number, Place | undefined>();
  const count = Math.floor((shapeAnchors.length - 4) / (4 + SHAPE_ANCHOR_BYTES));
  for (let index = 0; index < count; index++) {
    const id = shapeAnchors.readUInt32LE(4 * (count + 1) + SHAPE_ANCHOR_BYTES * index);
    byShape.set(id, byPosition.get(shapeAnchors.readUInt32LE(4 * index)));
  }
  // The list of pictures comes first. The drawings of the main text and of the headers each follow one byte.
  const endOfRecord = (at: number): number => at + HEADER_BYTES + drawings.readUInt32LE(at + 4);
  const pictures = storedPictures(drawings.subarray(0, endOfRecord(0)));
  for (let at = endOfRecord(0) + 1; at + HEADER_BYTES <= drawings.length; at = endOfRecord(at) + 1) {
    for (const { id, index, crop } of pictureShapes(drawings.subarray(at, endOfRecord(at)))) {
      const picture = pictures[index];
      const place = byShape.get(id) ?? stream.folder;
      if (picture) stream.usesIn(stream.name).add(picture.delayed, picture.length, { place, crop });
    }
  }
}
