// Bundles the parser half of pdf.js with the classes that src/extract/formats/pdf/core.ts declares. The published
// build exports only a message handler, which shows no raw object, unused form or earlier revision.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

const EXPORTS = `BaseStream, Cmd, DecodeStream, Dict, EOF, EvaluatorPreprocessor, FlateStream, GlobalColorSpaceCache,
  IdentityToUnicodeMap, Lexer, LocalColorSpaceCache, Name, PDFDocument, PDFFunctionFactory, PDFImage, Parser,
  PartialEvaluator, Ref, Stream, WasmImage, lookupCmap, stringToPDFString`;

const EDITS = [
  // Warnings tell of lost content and may quote the file, so they are counted and never printed.
  [/^function warn\(msg\) \{\n[\s\S]*?\n\}$/m, 'export const hooks = {}; function warn(msg) { hooks.warn(msg); }'],
  // These polyfills replace working built-ins of the whole process with slower ones.
  [/^es_(array_push|array_includes|json_parse|json_stringify)_namespaceFn\(\);$/gm, ''],
  [/^export \{ WorkerMessageHandler \};$/m, `export { ${EXPORTS} };`],
];

export async function buildPdfjsCore(outfile) {
  let contents = readFileSync('node_modules/pdfjs-dist/legacy/build/pdf.worker.mjs', 'utf8');
  for (const [pattern, replacement] of EDITS) {
    if (!pattern.test(contents)) throw new Error(`pdf.js no longer holds ${pattern}`);
    contents = contents.replace(pattern, replacement);
  }
  await build({
    stdin: { contents },
    outfile,
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    minify: true,
    define: { 'import.meta.url': '__filename' },
    logLevel: 'error',
  });
}
