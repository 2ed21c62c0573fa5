import { hasSignature } from '../../bytes/signature.ts';
import type { Format } from '../../types.ts';
import { dialectOf, fontKindOf, isExecutable, isPlainBinary, isSqlite } from './signatures.ts';
import { unreadKindOf } from './unread-formats.ts';

export const BINARY_FORMATS: readonly Format[] = [
  {
    id: 'sqlite',
    accepts: isSqlite,
    load: () => import('./sqlite/extract.ts'),
    canary: { file: 'sqlite.sqlite', at: ['row 1, column note'] },
  },
  {
    id: 'executable',
    accountsFor: ['bytes'],
    accepts: isExecutable,
    load: () => import('./program/extract.ts'),
    canary: { file: 'executable.wasm', at: ['string at byte', 'zlib data'] },
  },
  {
    id: 'font',
    accepts: (head) => fontKindOf(head) !== undefined,
    load: () => import('./font/extract.ts'),
    canary: { file: 'font.woff', at: ['font copyright'] },
  },
  {
    id: 'serialised',
    accountsFor: ['bytes'],
    accepts: (head, name) => dialectOf(head, name) !== undefined,
    load: () => import('./serialised.ts'),
    canary: { file: 'serialised.pickle', at: ['string at byte'] },
  },
  {
    id: 'pagefind',
    accepts: (head) =>
      hasSignature(head, 'pagefind_dcd') && (head[12] === 0x7b || head[12] === 0 || (head[12] ?? 0) >> 5 === 4),
    load: () => import('./pagefind.ts'),
    canary: { file: 'pagefind.pf_filter', at: ['search index'] },
  },
  {
    id: 'strings',
    accountsFor: ['bytes'],
    accepts: (head) => isPlainBinary(head) || unreadKindOf(head) !== undefined,
    load: () => import('./strings.ts'),
    canary: { file: 'strings.icc', at: ['string at byte'] },
  },
];
