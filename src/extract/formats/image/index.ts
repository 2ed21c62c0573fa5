import type { Format } from '../../types.ts';

export const IMAGE_FORMATS: readonly Format[] = [];
