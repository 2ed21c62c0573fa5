import { hasSignature } from '../../bytes/signature.ts';
import type { ExtractContext, InputFile, Piece } from '../../types.ts';
import { exif } from './exif.ts';
import { END_OF_IMAGE, isFrameHeader, type Segment, segmentsOf } from './jpeg-segments.ts';
import { colourProfile, damaged, field, opaque, part, trailing } from './parts.ts';
import { photoshop } from './photoshop.ts';
import { decode, picture } from './pictures.ts';
import { xmp } from './xmp.ts';

const FIRST_APPLICATION = 0xe0;
const COMMENT = 0xfe;

interface Block {
  /** How each of its segments begins. */
  signature: string;
  /** The bytes before the content in each segment. */
  header: number;
  /** Where in the header a segment's position in the whole stands. Without one, they come in order. */
  position?: [from: number, to: number];
  read(content: Buffer, context: ExtractContext): Iterable<Piece>;
}

/** Metadata that is spread over as many segments as it needs. */
const BLOCKS: readonly Block[] = [
  { signature: 'Exif\0', header: 6, read: exif },
  { signature: 'http://ns.adobe.com/xap/1.0/\0', header: 29, read: (xml) => [xmp(xml)] },
  {
    signature: 'http://ns.adobe.com/xmp/extension/\0',
    header: 75,
    position: [35, 75],
    read: (xml) => [xmp(xml, 'extended XMP')],
  },
  { signature: 'ICC_PROFILE\0', header: 14, position: [12, 13], read: (bytes) => [colourProfile(bytes)] },
  { signature: 'Photoshop 3.0\0', header: 14, read: (bytes, context) => photoshop(bytes, context, exif) },
];

export async function* extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  const bytes = await source.bytes();
  const segments = [...segmentsOf(bytes)];
  yield* metadata(segments, context);
  yield* opaque(Buffer.concat(segments.map(({ stray }) => stray)), 'data between segments', 'leftover');
  const last = segments.at(-1);
  const isWhole = last?.marker === END_OF_IMAGE;
  const frame = segments.find(({ marker }) => isFrameHeader(marker))?.body;
  if (frame) {
    const size = { width: frame.readUInt16BE(3), height: frame.readUInt16BE(1) };
    yield picture(size, context, () => decode(isWhole ? bytes.subarray(0, last.end) : bytes));
  }
  const rest = bytes.subarray(last?.end ?? 2);
  yield* isWhole ? trailing(rest) : opaque(rest, 'damaged part', 'leftover');
  if (!isWhole || !frame) throw damaged('the JPEG is cut off or damaged');
}

function* metadata(segments: readonly Segment[], context: ExtractContext): Iterable<Piece> {
  const groups = new Map<Block | number, Buffer[]>();
  for (const { marker, body } of segments) {
    if (marker < FIRST_APPLICATION) continue;
    if (hasSignature(body, 'JFIF\0')) {
      yield* jfifThumbnail(body, context);
      continue;
    }
    const key = BLOCKS.find(({ signature }) => hasSignature(body, signature)) ?? marker;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(body);
  }
  for (const [key, bodies] of groups) {
    if (key === COMMENT) {
      for (const body of bodies) yield* field(body, 'comment', context);
      // A long comment is cut anywhere.
      if (bodies.length > 1) yield { ...part(Buffer.concat(bodies), 'comment', 'property'), secondaryReading: true };
    } else if (typeof key === 'number') {
      // Each later segment of a JUMBF box, which holds content credentials, repeats the headers of the first.
      const contents = bodies.map((body) => body.subarray(hasSignature(body, 'JP') && body[7] !== 1 ? 16 : 0));
      yield* opaque(Buffer.concat(contents), `APP${key - FIRST_APPLICATION} segment`);
    } else for (const content of contentsOf(key, bodies)) yield* key.read(content, context);
  }
}

/** Joins the segments of a block. A second block of the same kind begins where a TIFF header does. */
function contentsOf({ header, position }: Block, bodies: Buffer[]): Buffer[] {
  if (position) bodies.sort((a, b) => a.subarray(...position).compare(b.subarray(...position)));
  const contents: Buffer[][] = [];
  for (const content of bodies.map((body) => body.subarray(header))) {
    if (contents.length === 0 || hasSignature(content, 'II*\0') || hasSignature(content, 'MM\0*')) contents.push([]);
    contents.at(-1)?.push(content);
  }
  return contents.map((parts) => Buffer.concat(parts));
}

function* jfifThumbnail(body: Buffer, context: ExtractContext): Iterable<Piece> {
  const [width = 0, height = 0] = body.subarray(12, 14);
  const rgb = body.subarray(14);
  yield* opaque(rgb, 'JFIF thumbnail');
  if (rgb.length === 0) return;
  const valueAt = (at: number): number => (at % 4 === 3 ? 255 : (rgb[at - (at >> 2)] ?? 0));
  const load = async () => ({ width, height, data: new Uint8Array(width * height * 4).map((_, at) => valueAt(at)) });
  yield picture({ width, height }, context, load, 'JFIF thumbnail');
}
