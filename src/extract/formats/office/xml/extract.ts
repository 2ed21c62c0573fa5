import { getEncoding } from 'encoding-sniffer';
import { decoderFor } from '../../../charsets.ts';
import { GapError, limitGap, MEGABYTE } from '../../../limits.ts';
import type { ExtractContext, InputFile, Piece } from '../../../types.ts';
import { readRecords } from '../binary/records.ts';
import { cropOfClip } from '../package/crop.ts';
import { placeOfUses } from '../picture-uses.ts';
import { type Part, XmlReader } from './reader.ts';
import { Tokenizer } from './tokens.ts';

const SLICE_BYTES = 1 << 16;

/** Reads one XML part of a package, or a document that is a single XML file, as a stream. */
export async function* readXml(source: InputFile, part: Part, context: ExtractContext): AsyncIterable<Piece> {
  const reader = new XmlReader(part);
  const tokenizer = new Tokenizer(reader);
  const decoder = decoderFor(getEncoding(source.head, { defaultEncoding: 'utf-8' }));
  async function* binaries(): AsyncIterable<Piece> {
    for (const { bytes, place, isRecords, clip } of reader.binaries.splice(0)) {
      if (isRecords) yield* readRecords(bytes, place.label, context);
      else yield { kind: 'child', content: bytes, ...placeOfUses([{ place, crop: cropOfClip(clip, bytes) }], '') };
    }
  }
  let isDamaged = false;
  for await (const chunk of source.chunks()) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      const text = decoder.write(chunk.subarray(at, at + SLICE_BYTES));
      isDamaged ||= text.includes('\0');
      tokenizer.write(text);
      if (tokenizer.held > context.limits.fileMegabytes * MEGABYTE) {
        throw new GapError(limitGap('fileMegabytes', context.limits));
      }
      yield* reader.flows.batch();
      yield* binaries();
    }
  }
  tokenizer.write(decoder.end() ?? '');
  tokenizer.end();
  reader.end();
  yield* reader.flows.pieces();
  yield* binaries();
  if (isDamaged) yield { kind: 'gap', reason: 'malformed', detail: 'the XML holds binary data', place: part.name };
}

export function extract(source: InputFile, context: ExtractContext): AsyncIterable<Piece> {
  return readXml(source, { name: '', place: { label: '' } }, context);
}
