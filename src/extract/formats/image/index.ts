import { hasSignature } from '../../bytes/signature.ts';
import type { Format } from '../../types.ts';

const BMP_HEADER_SIZES = [12, 40, 52, 56, 64, 108, 124];
const HEIF_BRAND = /avif|avis|hei[cxms]|hev[cxms]|m[is]f1/;
/** What may stand before the root element: a declaration, a comment or a document type. */
const SVG_START =
  /^(?:\xef\xbb\xbf)?(?:\s|<\?[^>]*>|<!--(?:[^-]|-(?!->))*-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>)*<(?:\w+:)?svg[\s>]/;

function isIcon(head: Buffer): boolean {
  if (head.length < 22 || !(hasSignature(head, '\0\0\x01\0') || hasSignature(head, '\0\0\x02\0'))) return false;
  const count = head.readUInt16LE(4);
  const first = head.readUInt32LE(18);
  if (count === 0 || first < 6 + 16 * count || first + 4 > head.length) return false;
  return hasSignature(head, '\x89PNG', first) || BMP_HEADER_SIZES.includes(head.readUInt32LE(first));
}

function isHeif(head: Buffer): boolean {
  return (
    hasSignature(head, 'ftyp', 4) && HEIF_BRAND.test(head.toString('latin1', 8, Math.min(64, head.readUInt32BE(0))))
  );
}

function isSvg(head: Buffer): boolean {
  const start = head.subarray(0, 8192);
  return start.includes('svg') && SVG_START.test(start.toString('latin1'));
}

export const IMAGE_FORMATS: readonly Format[] = [
  {
    id: 'png',
    accepts: (head) => hasSignature(head, '\x89PNG\r\n\x1a\n'),
    load: () => import('./png.ts'),
    canary: { file: 'png.png', at: ['zTXt', 'EXIF'] },
  },
  {
    id: 'jpeg',
    accepts: (head) => hasSignature(head, '\xff\xd8\xff') && (head[3] ?? 0) >= 0xc0,
    load: () => import('./jpeg.ts'),
    canary: { file: 'jpeg.jpg', at: ['EXIF'] },
  },
  {
    id: 'gif',
    accepts: (head) => hasSignature(head, 'GIF87a') || hasSignature(head, 'GIF89a'),
    load: () => import('./gif.ts'),
    canary: { file: 'gif.gif', at: ['comment'] },
  },
  {
    id: 'webp',
    accepts: (head) => hasSignature(head, 'RIFF') && hasSignature(head, 'WEBP', 8),
    load: () => import('./webp.ts'),
    canary: { file: 'webp.webp', at: ['EXIF'] },
  },
  {
    id: 'tiff',
    accepts: (head) => hasSignature(head, 'II*\0') || hasSignature(head, 'MM\0*'),
    load: () => import('./tiff.ts'),
    canary: { file: 'tiff.tif', at: ['XPComment'] },
  },
  {
    id: 'bmp',
    accepts: (head) => hasSignature(head, 'BM') && head.length > 26 && BMP_HEADER_SIZES.includes(head.readUInt32LE(14)),
    load: () => import('./bmp.ts'),
    canary: { file: 'bmp.bmp', at: ['after the image'] },
  },
  {
    id: 'ico',
    accepts: isIcon,
    load: () => import('./ico.ts'),
    canary: { file: 'ico.ico', at: ['icon 1'] },
  },
  {
    id: 'icns',
    accepts: (head) => hasSignature(head, 'icns') && head.length >= 16 && (head[4] as number) < 8,
    load: () => import('./icns.ts'),
    canary: { file: 'icns.icns', at: ['icon 1'] },
  },
  {
    id: 'xcursor',
    accepts: (head) => hasSignature(head, 'Xcur\x10\0\0\0'),
    load: () => import('./xcursor.ts'),
    canary: { file: 'xcursor.cur', at: ['comment'] },
  },
  {
    id: 'heif',
    accepts: isHeif,
    load: () => import('./heif.ts'),
    canary: { file: 'heif.avif', at: ['EXIF'] },
  },
  {
    id: 'svg',
    accepts: isSvg,
    load: () => import('./svg.ts'),
    canary: { file: 'svg.svg', at: ['line 1'] },
  },
];
