import { isUtf8 } from 'node:buffer';
import { characterStart } from '../../../io/utf8.ts';
import { MEGABYTE } from '../../limits.ts';
import type { Format } from '../../types.ts';
import { isBinary, wideEncodingOf } from './sniff.ts';

export const TEXT_FORMAT: Format = {
  id: 'text',
  accountsFor: ['bytes'],
  accepts: (head) =>
    !isBinary(head.subarray(0, 1024)) ||
    wideEncodingOf(head) !== undefined ||
    // Valid UTF-8 is text even with control characters, since nothing compressed or encrypted is valid UTF-8.
    isUtf8(head.subarray(0, characterStart(head, head.length - 1))),
  load: () => import('./extract.ts'),
  canary: { file: 'text.html', at: ['line 5', 'line 6', 'line 7', 'line 8', 'line 9'] },
  divisibleFrom: 32 * MEGABYTE,
};
