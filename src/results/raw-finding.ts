import { hash } from 'node:crypto';
import { type EngineHit, SECRET } from '../engines/engine.ts';
import type { View } from '../extract/decode/index.ts';
import { placeIn } from '../extract/driver.ts';
import { describeTrail, type Trail } from '../extract/places.ts';
import type { TextPiece } from '../extract/types.ts';
import { sliceText } from '../io/utf8.ts';
import type { Lead } from '../workers/tasks.ts';

/** A view, with the way back from it to a place in a file. */
export interface Site {
  view: View;
  piece: TextPiece;
  trail: Trail;
}

const CONTEXT_BYTES = 60;

export function joinPlaces(trail: Trail, ...places: (string | undefined)[]): string {
  return [describeTrail(trail), ...places].filter(Boolean).join(' > ');
}

export function locationOf({ view, piece, trail }: Site, offset: number): string {
  const encodings = view.via.includes('base64') ? 'encoded text' : undefined;
  return joinPlaces(trail, placeIn(piece, view.origin(offset)).label, encodings);
}

export function contextDigest(text: string): string {
  return hash('sha256', text.replace(/\s+/g, ' ').trim(), 'base64');
}

export function pictureUri(png: Uint8Array | undefined): string | undefined {
  return png && `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
}

export function leadOf(site: Site, { rule, start, end, ...finders }: EngineHit, path: string, reveal: boolean): Lead {
  const { view, piece, trail } = site;
  // The context ends at a line's end or a tag, since a rebuild changes what lies beyond.
  const before = sliceText(view.text, start - CONTEXT_BYTES, start);
  const after = sliceText(view.text, end, end + CONTEXT_BYTES);
  const around = `${before.split(/[\r\n<>]/).at(-1)}${view.text.toString('utf8', start, end)}${after.split(/[\r\n<>]/)[0]}`;
  return {
    ...finders,
    rule: rule === SECRET ? 'secret' : rule,
    offset: view.origin(start),
    path,
    part: joinPlaces(trail),
    location: locationOf(site, start),
    line: trail.length === 0 ? piece.lineAt?.(view.origin(start)) : undefined,
    secondaryReading: piece.secondaryReading ?? false,
    ...(piece.isRawBytes && { isRawBytes: true }),
    context: contextDigest(around),
    excerpt: reveal ? around.replace(/\s+/g, ' ').trim().slice(0, 400) : undefined,
  };
}
