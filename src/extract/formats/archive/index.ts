import type { Format } from '../../types.ts';

export const ARCHIVE_FORMATS: readonly Format[] = [];
