import { type Codec, extractorOf } from '../../bytes/compression/streams.ts';
import { inflate } from './inflate.ts';

export const ZLIB: Codec = { expand: (reader) => inflate(reader, 'zlib') };

export const extract = extractorOf(ZLIB);
