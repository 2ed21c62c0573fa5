import type { Format } from '../../types.ts';

export const OFFICE_FORMATS: readonly Format[] = [];
