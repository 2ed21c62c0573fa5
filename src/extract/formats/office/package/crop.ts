import { hasSignature } from '../../../bytes/signature.ts';
import type { Crop } from '../../crop.ts';

const UNITS_PER_INCH: Record<string, number> = { in: 1, cm: 2.54, mm: 25.4, pt: 72, pc: 6, px: 96 };
const SCREEN_DOTS_PER_INCH = 96;

/** OpenDocument's `rect(top, right, bottom, left)`, in lengths at the picture's resolution. `head` starts its file. */
export function cropOfClip(clip: string | undefined, head: Buffer): Crop | undefined {
  const lengths = [...(clip ?? '').matchAll(/(-?[\d.]+)([a-z]*)/g)];
  const [top = 0, right = 0, bottom = 0, left = 0] = lengths.map(
    ([, number, unit = '']) => Number(number) / (UNITS_PER_INCH[unit] ?? Infinity),
  );
  const [width, height] = (clip && inchesOf(head)) || [];
  if (!width || !height) return undefined;
  return { left: left / width, top: top / height, right: right / width, bottom: bottom / height };
}

/** The printed width and height of a PNG or JPEG. */
function inchesOf(head: Buffer): number[] | undefined {
  if (hasSignature(head, '\x89PNG') && head.length > 33) {
    const at = head.subarray(0, -13).indexOf('pHYs');
    const density = at > 0 && head[at + 12] === 1 ? head.readUInt32BE(at + 4) * 0.0254 : SCREEN_DOTS_PER_INCH;
    return [head.readUInt32BE(16) / density, head.readUInt32BE(20) / density];
  }
  if (!hasSignature(head, '\xff\xd8')) return undefined;
  for (let at = 2; at + 18 < head.length && head[at] === 0xff; at += 2 + head.readUInt16BE(at + 2)) {
    if ((head[at + 1] ?? 0) >> 2 !== 0xc0 >> 2) continue;
    const unit = hasSignature(head, 'JFIF', 6) && head[13];
    const density = unit ? head.readUInt16BE(14) * (unit === 2 ? 2.54 : 1) : SCREEN_DOTS_PER_INCH;
    return [head.readUInt16BE(at + 7) / density, head.readUInt16BE(at + 5) / density];
  }
  return undefined;
}
