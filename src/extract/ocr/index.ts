import type { Format } from '../types.ts';

/** OCR has no signature of its own, but has a canary like a format. */
export const OCR: Pick<Format, 'id' | 'canary'> = {
  id: 'ocr',
  canary: { file: 'ocr.png', at: [''] },
};
