import { hasSignature } from '../../bytes/signature.ts';
import type { Format } from '../../types.ts';
import { isKeyring } from './openpgp/packets.ts';
import { resemblesRecords } from './records/items.ts';
import { dialectOf, fontKindOf, isExecutable, isPlainBinary, isSqlite } from './signatures.ts';
import { unreadKindOf } from './unread-formats.ts';

export const BINARY_FORMATS: readonly Format[] = [
  {
    id: 'sqlite',
    accountsFor: ['parts'],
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
    accountsFor: ['bytes'],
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
    accountsFor: ['bytes'],
    accepts: (head) =>
      hasSignature(head, 'pagefind_dcd') && (head[12] === 0x7b || head[12] === 0 || (head[12] ?? 0) >> 5 === 4),
    load: () => import('./pagefind.ts'),
    canary: { file: 'pagefind.pf_filter', at: ['search index'] },
  },
  {
    id: 'openpgp',
    accountsFor: ['bytes'],
    accepts: isKeyring,
    load: () => import('./openpgp/extract.ts'),
    canary: { file: 'openpgp.gpg', at: ['user ID'] },
  },
  {
    id: 'records',
    accepts: () => false,
    resembles: resemblesRecords,
    load: () => import('./records/extract.ts'),
    canary: { file: 'records.cbor', at: ['string at byte'] },
  },
  {
    id: 'strings',
    accountsFor: ['bytes'],
    accepts: (head) => isPlainBinary(head) || unreadKindOf(head) !== undefined,
    load: () => import('./strings.ts'),
    canary: { file: 'strings.icc', at: ['string at byte'] },
  },
];
