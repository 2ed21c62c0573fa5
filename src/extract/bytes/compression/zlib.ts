import { inflate } from './inflate.ts';
import type { Codec } from './streams.ts';

export const ZLIB: Codec = { expand: (reader) => inflate(reader, 'zlib') };
