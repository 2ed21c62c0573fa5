// The decoders' kernel: their loops that touch every byte of every text. src/extract/decode/kernel.ts loads it and
// gives these exports their types.
export { beginMarkup, readMarkup, replaceMarkup } from './markup';

export { countLineFeeds, loadText } from './memory';
export { joinRecords } from './records';
export { decodeRuns, forgetEmptyRuns } from './runs';
export { CLASS_BITS, EDGE_BITS, findSigns, nextSign, SIGN_OF_BIT } from './signs';
export {
  beginView,
  endView,
  MARGIN,
  partOrigins,
  partStarts,
  replace,
  revealed,
  revealsQuotes,
  setReplacement,
  viewBytes,
} from './view';
