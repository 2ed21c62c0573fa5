import type { Format } from '../../types.ts';

export const PDF_FORMAT: Format = {
  id: 'pdf',
  version: 1,
  accepts: (head) => head.subarray(0, 1024).includes('%PDF-'),
  load: () => import('./extract.ts'),
  canary: { file: 'pdf.pdf', at: ['page 1'] },
};
