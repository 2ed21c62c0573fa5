import { decodeHTML } from 'entities/decode';
import type { Layer } from './layer.ts';

const ENTITY = /^&[A-Za-z\d#]{0,39};?/;

/** Text as it is rendered. kernel/decode/markup.ts finds and reads the markup, and asks here for entities. */
export const MARKUP: Layer = {
  name: 'markup',
  kernelReader: 'markup',
  read(text, at) {
    const written = ENTITY.exec(text.toString('latin1', at, at + 41))?.[0] ?? '';
    const meaning = decodeHTML(written);
    return meaning === written ? undefined : { end: at + written.length, meaning };
  },
};
