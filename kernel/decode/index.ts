// The decoders' kernel: their loops that touch every byte, escape or run of every text. src/extract/decode/kernel.ts
// loads it and gives these exports their types.
export { isTextGroup, nextTextGroups } from './ascii85';
export { opensDeflatedText } from './deflate';
export { readRun } from './encodings';
export { decodeLayer, seeds } from './layers';
export { countLineFeeds, loadText, resize } from './memory';
export { decodeNumbers } from './numbers';
export { joinRecords } from './records';
export { decodeRuns, forgetEmptyRuns } from './runs';
export { CLASS_BITS, EDGE_BITS, findSigns, nextSign, SIGN_OF_BIT } from './signs';
export { findText, holdsText, placeTrial, STRETCH, trial, trialAt, trialScale } from './trial';
export { partOrigins, partStarts, replacement, revealed, revealsQuotes, viewBytes } from './view';
