import { hasSignature } from '../../signature.ts';
import type { Format } from '../../types.ts';

export const ARCHIVE_FORMATS: readonly Format[] = [
  {
    id: 'zip',
    version: 1,
    accepts: (head) => ['PK\x03\x04', 'PK\x05\x06', 'PK\x07\x08PK'].some((magic) => hasSignature(head, magic)),
    load: () => import('./zip.ts'),
    canary: { file: 'zip.zip', at: ['note.txt', 'archive comment'] },
  },
];
