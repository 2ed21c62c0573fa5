// The OCR kernel: the loops that touch every pixel and every weight, in AssemblyScript. scripts/kernel.js compiles it
// to WebAssembly, and src/extract/ocr/kernel.ts loads it and gives these exports their types.
export { createEdges, findStraightEdges, measureSteps, selectEdges } from './edges';
export { columnPeaks, inkByColour, inkByContrast, inkByGround } from './ink';
export { clearGrain, findMarks } from './marks';
export { createMatrix, setRow } from './matrix';
export { allocate, release } from './memory';
export { classify, convolve, runLstm, summarise } from './network';
export { cutPatch } from './patch';
export { premultiply, shrink } from './pixels';
export { countStrokes, measureInk, mirror, scaleToStrip, withoutRules } from './strip';
