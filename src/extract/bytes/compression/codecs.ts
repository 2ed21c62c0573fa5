/** Each compression, loaded on first use. */
export const CODECS = {
  gzip: async () => (await import('./gzip.ts')).GZIP,
  xz: async () => (await import('./xz.ts')).XZ,
  zstd: async () => (await import('./zstd.ts')).ZSTD,
  bzip2: async () => (await import('./bzip2.ts')).BZIP2,
  zlib: async () => (await import('./zlib.ts')).ZLIB,
  brotli: async () => (await import('./brotli.ts')).BROTLI,
};
