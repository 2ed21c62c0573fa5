import type { Format } from '../types.ts';

/** OCR has no signature of its own, but is versioned and controlled like a format. */
export const OCR: Pick<Format, 'id' | 'version' | 'canary'> = {
  id: 'ocr',
  version: 1,
  canary: { file: 'ocr.png', at: [''] },
};
