import { isUtf8 } from 'node:buffer';
import type { PlaceKind } from '../../places.ts';
import { TextBuilder } from '../../text-builder.ts';
import type { Piece } from '../../types.ts';
import { part } from './parts.ts';

/** The properties that tell of people, organisations, places and machines, without their prefixes. */
const TELLING = [
  ...['creator', 'contributor', 'publisher', 'rights', 'title', 'description', 'subject', 'UserComment'],
  ...['Author', 'Artist', 'AuthorsPosition', 'CaptionWriter', 'Credit', 'Source', 'Headline', 'Instructions'],
  ...['Owner', 'OwnerName', 'CameraOwnerName', 'SerialNumber', 'BodySerialNumber', 'Creator\\w+Info'],
  ...['PersonInImage', 'PersonDisplayName', 'Name', 'City', 'State', 'Country', 'Location', 'hierarchicalSubject'],
  ...['LayerName', 'LayerText', 'filePath', 'RawFileName', 'PreservedFileName', 'GPSLatitude', 'GPSLongitude'],
];
const NAME = `[\\w-]{1,40}:(?:${TELLING.join('|')})`;
const OPENING = new RegExp(`<(${NAME})(?:\\s[^<>]*)?(?<!/)>|\\s(${NAME})\\s*=\\s*(["'])`, 'g');

/** An XMP packet, whole. The values of telling properties are placed by name, and all else is markup. */
export function xmp(bytes: Buffer, place = 'XMP'): Piece {
  if (!isUtf8(bytes) || bytes.includes(0)) return part(bytes, place, 'markup');
  const xml = bytes.toString();
  const text = new TextBuilder();
  let at = 0;
  for (const { 0: opening, 1: element, 2: attribute, 3: quote, index } of xml.matchAll(OPENING)) {
    if (index < at) continue;
    const start = index + opening.length;
    const end = xml.indexOf(quote ?? `</${element}`, start);
    if (end < 0) break;
    const name = (element ?? attribute) as string;
    const kind: PlaceKind = name.includes(':GPS') ? 'gps-position' : 'property';
    text.add(xml.slice(at, start), place);
    // The tags of a list stand between its values.
    for (const run of xml.slice(start, end).split(/(\s*<[^<>]*>\s*)/))
      if (run) text.add(run, `${place} ${name}`, run.includes('<') ? undefined : kind);
    at = end;
  }
  text.add(xml.slice(at), place);
  return { ...text.piece(), placeKind: 'markup' };
}
