import type { Format } from '../../types.ts';

/** Viewers look for the header in the first 1024 bytes. An object must follow, or the file only speaks of PDF. */
function accepts(head: Buffer): boolean {
  const start = head.subarray(0, 1024).indexOf('%PDF-');
  return start >= 0 && /\d[\0\s]+\d+[\0\s]+obj/.test(head.toString('latin1', start));
}

export const PDF_FORMAT: Format = {
  id: 'pdf',
  accountsFor: ['pages'],
  accepts,
  load: () => import('./extract.ts'),
  canary: { file: 'pdf.pdf', at: ['page 1', 'document properties', 'revision 1'] },
  divisibleFrom: 2_500_000,
};
