import type { ExtractContext, Piece } from '../../types.ts';
import { field, opaque } from './parts.ts';
import { xmp } from './xmp.ts';

const DATASETS: Record<number, string> = {
  5: 'ObjectName',
  25: 'Keywords',
  80: 'By-line',
  85: 'By-lineTitle',
  90: 'City',
  92: 'Sub-location',
  95: 'Province-State',
  101: 'Country',
  105: 'Headline',
  110: 'Credit',
  115: 'Source',
  116: 'CopyrightNotice',
  118: 'Contact',
  120: 'Caption-Abstract',
  122: 'Writer-Editor',
};

type BlockReader = (body: Buffer, context: ExtractContext) => Iterable<Piece>;

const EXIF_RESOURCE = 1058;
const RESOURCES: Record<number, BlockReader> = {
  1028: iptc,
  1033: (body) => opaque(body, 'Photoshop thumbnail'),
  1036: (body) => opaque(body, 'Photoshop thumbnail'),
  1060: (body) => [xmp(body)],
};

/**
 * Photoshop's image resources: each is a signature, a number, a name and data, the last two padded to even length.
 * They can hold EXIF, which can hold them in turn, so the caller brings that reader.
 */
export function* photoshop(bytes: Buffer, context: ExtractContext, exif: BlockReader): Iterable<Piece> {
  const place = 'Photoshop data';
  const others: Buffer[] = [];
  let from = 0;
  for (let at = bytes.indexOf('8BIM'); at >= 0 && at + 12 <= bytes.length; at = bytes.indexOf('8BIM', at)) {
    const start = at + 10 + ((bytes.readUInt8(at + 6) + 2) & ~1);
    if (start > bytes.length) break;
    const number = bytes.readUInt16BE(at + 4);
    const read = number === EXIF_RESOURCE ? exif : RESOURCES[number];
    at = start + bytes.readUInt32BE(start - 4);
    if (!read) continue;
    others.push(bytes.subarray(from, start));
    yield* read(bytes.subarray(start, at), context);
    from = at;
  }
  yield* opaque(Buffer.concat([...others, bytes.subarray(from)]), place);
}

/** IPTC-IIM datasets: a tag byte, a record, a number, a length and a value. */
export function* iptc(bytes: Buffer, context: ExtractContext): Iterable<Piece> {
  let at = 0;
  // A length with its top bit set announces a longer value, such as a preview, which is read with the rest.
  while (bytes[at] === 0x1c && at + 5 <= bytes.length && bytes.readInt16BE(at + 3) >= 0) {
    const [record, number] = [bytes.readUInt8(at + 1), bytes.readUInt8(at + 2)];
    const end = at + 5 + bytes.readUInt16BE(at + 3);
    const name = record === 2 ? DATASETS[number] : undefined;
    yield* field(
      bytes.subarray(at + 5, end),
      `IPTC ${name ?? `${record}:${number}`}`,
      context,
      name ? 'property' : 'markup',
    );
    at = end;
  }
  yield* opaque(bytes.subarray(at), 'IPTC');
}
