import { hasSignature } from '../../signature.ts';
import type { Format } from '../../types.ts';

export const BINARY_FORMATS: readonly Format[] = [
  {
    id: 'strings',
    version: 1,
    accepts: (head) => !head[0] && hasSignature(head, 'acsp', 36),
    load: () => import('./strings.ts'),
    canary: { file: 'strings.icc', at: ['string at byte'] },
  },
];
