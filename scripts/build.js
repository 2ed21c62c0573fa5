// Builds dist/: the bundled code, its assets, and the lists of what went into it.
import { cpSync, writeFileSync } from 'node:fs';
import { chunks } from './bundle.js';
import { chunksFor, compileChunks, writeCodeCaches } from './code-cache.js';
import { buildKernel } from './kernel.js';
import { buildLetterTables, LETTER_PACKAGES } from './letters.js';
import { noticesOf } from './notices.js';
import { packagesOf } from './packages.js';
import { buildPdfjsCore } from './pdfjs-core.js';
import { sbomOf } from './sbom.js';
import { buildWordTable, WORD_PACKAGES } from './words.js';

/** With their imports, these are the code of a scan of text or PDF. */
const CACHED_SOURCES = [
  'src/cli/leak-sweep.ts',
  'src/workers/worker.ts',
  'src/extract/charsets.ts',
  'src/workers/task-runner.ts',
  'src/extract/formats/text/extract.ts',
  'src/extract/formats/pdf/extract.ts',
];

/** Data that bundled libraries read at run time: folder in node_modules, folder in dist/assets. */
const ASSETS = {
  'pdfjs-dist/cmaps': 'pdfjs/cmaps',
  'pdfjs-dist/standard_fonts': 'pdfjs/standard_fonts',
  'pdfjs-dist/wasm': 'pdfjs/wasm',
};

for (const [from, to] of Object.entries(ASSETS))
  cpSync(`node_modules/${from}`, `dist/assets/${to}`, { recursive: true });

const pdfjs = await buildPdfjsCore('dist/assets/pdfjs/core.js');
await buildKernel('decode');
await buildKernel('prefilter');
await buildKernel('ocr');
buildWordTable('dist/assets/words.txt');
buildLetterTables('dist/assets/letters.json');
writeCodeCaches([pdfjs, ...compileChunks(chunksFor(CACHED_SOURCES, chunks))]);

// pdf.js is bundled from edited text, so no chunk names it. Its assets bring in its notice.
const assets = Object.keys(ASSETS).map((folder) => `node_modules/${folder}`);
const packages = packagesOf([
  ...chunks.flatMap(({ moduleIds }) => moduleIds),
  ...assets,
  ...[...WORD_PACKAGES, ...LETTER_PACKAGES].map((name) => `node_modules/${name}`),
]);
writeFileSync('dist/sbom.cdx.json', sbomOf(packages));
// Written last: action.yml takes this file for the sign of a finished build.
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(packages, assets));
