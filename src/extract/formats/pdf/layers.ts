import { dictOf, nameOf } from './core.ts';
import type { XRef } from './core-types.ts';

/** Whether a layer, or each of a set of layers, is off when the document opens (ISO 32000, section 8.11). */
export function isLayerOff(content: unknown, xref: XRef): boolean {
  const dict = dictOf(content);
  const type = nameOf(dict.get('Type'));
  if (type !== 'OCG' && type !== 'OCMD') return false;
  const settings = dictOf(dictOf(dictOf(xref.trailer?.get('Root')).get('OCProperties')).get('D'));
  const isIn = (list: string, layer: unknown): boolean => [settings.getArray(list)].flat().includes(layer);
  const isOff = (layer: unknown): boolean =>
    isIn('OFF', layer) || (nameOf(settings.get('BaseState')) === 'OFF' && !isIn('ON', layer));
  return [type === 'OCG' ? dict : dict.getArray('OCGs')].flat().every((layer) => layer && isOff(layer));
}
