import { nameOf } from './core.ts';

/** Grey, RGB and CMYK, calibrated or not, are plain. */
export type Space = 'plain' | 'tint' | 'other';

export function spaceOf(definition: unknown): Space {
  const family = nameOf(Array.isArray(definition) ? definition[0] : definition) ?? '';
  if (family === 'Separation') return 'tint';
  return /^(Device(Gray|RGB|CMYK)|Cal|ICCBased)/.test(family) ? 'plain' : 'other';
}

/** From 0 for black to 1 for white, or NaN where only rendering tells. Half a tint is light whatever the ink. */
export function lightnessOf(colour: readonly number[], space: Space = 'plain'): number {
  const [first = Number.NaN, second = 0, third = 0, black = 0] = colour;
  if (space !== 'plain') return space === 'tint' && first <= 0.5 ? 1 - first : Number.NaN;
  if (colour.length < 3) return first;
  const mix = 0.3 * first + 0.59 * second + 0.11 * third;
  return colour.length === 3 ? mix : 1 - Math.min(1, mix + black);
}
