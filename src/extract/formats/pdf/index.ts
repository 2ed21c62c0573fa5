import type { Format } from '../../types.ts';
import { isPdf, resemblesPdf } from './signature.ts';

export const PDF_FORMAT: Format = {
  id: 'pdf',
  accountsFor: ['pages'],
  accepts: isPdf,
  resembles: resemblesPdf,
  load: () => import('./extract.ts'),
  canary: { file: 'pdf.pdf', at: ['page 1', 'document properties', 'revision 1'] },
  divisibleFrom: 750_000,
};
