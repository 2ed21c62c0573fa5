import { isUtf8 } from 'node:buffer';
import { CODECS } from '../../bytes/compression/codecs.ts';
import { isBrotli, isBzip2, isGzip, isXz, isZlib, isZstd } from '../../bytes/compression/signatures.ts';
import { hasSignature } from '../../bytes/signature.ts';
import type { Format } from '../../types.ts';
import { isTar, isZip } from './signatures.ts';

const compressed = (codec: keyof typeof CODECS) => async () => ({
  extract: (await import('./compressed.ts')).extractorOf(await CODECS[codec]()),
});

const CONTAINERS: readonly Format[] = [
  // A tar file opens with the name of its first entry, which can look like any signature.
  {
    id: 'tar',
    isArchive: true,
    accepts: isTar,
    load: () => import('./tar.ts'),
    canary: { file: 'tar.tar', at: ['note.txt > line', 'its owner'] },
  },
  {
    id: 'zip',
    isArchive: true,
    accepts: isZip,
    load: () => import('./zip.ts'),
    canary: { file: 'zip.zip', at: ['note.txt', 'archive comment'] },
  },
  {
    id: 'gzip',
    accepts: isGzip,
    load: compressed('gzip'),
    canary: { file: 'gzip.gz', at: ['line 2', 'gzip header'] },
  },
  { id: 'xz', accepts: isXz, load: compressed('xz'), canary: { file: 'xz.xz', at: ['line 2'] } },
  {
    id: 'zstd',
    accepts: isZstd,
    load: compressed('zstd'),
    canary: { file: 'zstd.zst', at: ['line 2'] },
  },
  {
    id: 'bzip2',
    accepts: isBzip2,
    load: compressed('bzip2'),
    canary: { file: 'bzip2.bz2', at: ['line 2'] },
  },
  {
    id: 'zlib',
    accepts: isZlib,
    load: compressed('zlib'),
    canary: { file: 'zlib.zz', at: ['line 2'] },
  },
  {
    id: 'brotli',
    accepts: isBrotli,
    load: compressed('brotli'),
    canary: { file: 'brotli.br', at: ['line 2'] },
  },
  {
    id: 'ar',
    isArchive: true,
    accepts: (head) => hasSignature(head, '!<arch>\n'),
    load: () => import('./ar.ts'),
    canary: { file: 'ar.ar', at: ['note.txt'] },
  },
  {
    id: 'sphinx-inventory',
    accepts: (head) => hasSignature(head, '# Sphinx inventory version 2') && !isUtf8(head),
    load: () => import('./sphinx-inventory.ts'),
    canary: { file: 'sphinx-inventory.inv', at: ['inventory > line 1'] },
  },
];

export const ARCHIVE_FORMATS = CONTAINERS.map((format): Format => ({ ...format, accountsFor: ['bytes'] }));
