// The prefilter's kernel: finds where any of a registry's needles may stand, at a cost that hardly depends on their
// number. src/match/prefilter.ts loads it and gives these exports their types.
export { fileNeedles, reserveNeedles } from './needles';
export { search } from './search';
export { SLICE_BYTES, TEXT } from './symbols';
