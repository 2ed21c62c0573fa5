import { MIRRORED, oriented } from '../pixels/orientation.ts';
import { boxedPng } from '../pixels/preview.ts';
import type { HiddenArea } from '../places.ts';
import { lastAtMost, TextBuilder } from '../text-builder.ts';
import type { Bitmap, TextPiece } from '../types.ts';
import { otherSpellings } from './codes.ts';
import { erasedPart } from './erased.ts';
import { boxAround } from './geometry.ts';
import type { Layout, PictureText, Word } from './words.ts';

/** The text of a picture as pieces to scan; none, if it shows no text. */
export function piecesOf(
  { shown, erased, mirrored }: PictureText,
  bitmap: Bitmap,
  hidden: readonly HiddenArea[],
): TextPiece[] {
  const read = ({ blocks, rows, alternatives }: Layout, pixels: Bitmap, areas = hidden): TextPiece[] => {
    if (blocks.length === 0) return [];
    const first = pieceOf(blocks, pixels, areas);
    const others = [rows, ...alternatives]
      .flatMap((lines) => [lines, respelt(lines)])
      .map((lines) => pieceOf(lines, pixels, areas));
    const isNew = ({ text }: TextPiece): boolean => text.length > 0 && text !== first.text;
    return [first, ...others.filter(isNew).map((piece) => ({ ...piece, secondaryReading: true }))];
  };
  const underneath = (piece: TextPiece): TextPiece => ({
    ...piece,
    place: 'under transparent pixels',
    placeKind: 'hidden-text',
  });
  const beneath = erased?.blocks.length ? read(erased, erasedPart(bitmap) ?? bitmap) : [];
  const mirroredAreas = hidden.map((area) => ({ ...area, left: 1 - area.right, right: 1 - area.left }));
  const reflected = mirrored ? read(mirrored, oriented(bitmap, MIRRORED), mirroredAreas) : [];
  return [
    ...read(shown, bitmap),
    ...beneath.map(underneath),
    ...reflected.map((piece) => ({ ...piece, place: 'mirrored' })),
  ];
}

function respelt(rows: readonly Word[][]): Word[][] {
  return rows.flat().flatMap((word) => otherSpellings(word.text).map((text) => [{ ...word, text }]));
}

function pieceOf(rows: readonly Word[][], bitmap: Bitmap, hidden: readonly HiddenArea[]): TextPiece {
  const text = new TextBuilder();
  const starts: number[] = [];
  for (const row of rows) {
    for (const word of row) {
      const box = boxAround([word]);
      const [x, y] = [(box.x + box.width / 2) / bitmap.width, (box.y + box.height / 2) / bitmap.height];
      const place = `text in the picture, ${thirdOf(['top', 'middle', 'bottom'], y)} ${thirdOf(['left', 'centre', 'right'], x)}`;
      const area = hidden.find(({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom);
      starts.push(text.size);
      text.add(word.text + (word === row.at(-1) ? '\n' : ' '), place, area?.kind);
    }
  }
  const wordsBetween = (start: number, end: number): Word[] =>
    rows.flat().slice(lastAtMost(starts, start), lastAtMost(starts, end - 1) + 1);
  return { ...text.piece(), ocr: true, preview: (start, end) => boxedPng(bitmap, boxAround(wordsBetween(start, end))) };
}

function thirdOf(names: readonly [string, string, string], fraction: number): string {
  return fraction < 1 / 3 ? names[0] : fraction < 2 / 3 ? names[1] : names[2];
}
