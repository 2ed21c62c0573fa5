import type { Format } from '../../types.ts';

export const BINARY_FORMATS: readonly Format[] = [];
