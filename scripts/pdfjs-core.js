// Bundles the parser half of pdf.js with the classes that src/extract/formats/pdf/core.ts declares. The published
// build exports only a message handler, which shows no raw object, unused form or earlier revision.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { build } from 'rolldown';

const EXPORTS = `BaseStream, Cmd, DecodeStream, Dict, EOF, EvaluatorPreprocessor, FlateStream, GlobalColorSpaceCache,
  IdentityToUnicodeMap, Lexer, LocalColorSpaceCache, Name, PDFDocument, PDFFunctionFactory, PDFImage, Parser,
  PartialEvaluator, Ref, Stream, WasmImage, getGlyphsUnicode, getUnicodeForGlyph, lookupCmap, stringToPDFString`;

/** The methods that src/extract/formats/pdf replaces or wraps. If pdf.js renamed one, the patch would do nothing. */
const PATCHED = {
  DecodeStream: ['ensureBuffer'],
  FlateStream: ['asyncGetBytes', 'readBlock'],
  Lexer: ['getObj', 'nextChar'],
  PartialEvaluator: ['extractDataStructures', 'fetchStandardFontData'],
};

export function assertPatchable(core) {
  for (const [owner, methods] of Object.entries(PATCHED)) {
    const missing = methods.find((method) => !Object.hasOwn(core[owner].prototype, method));
    if (missing) throw new Error(`pdf.js no longer has ${owner}.prototype.${missing}`);
  }
}

const EDITS = [
  // Warnings tell of lost content and may quote the file, so they are counted and never printed.
  [/^function warn\(msg\) \{\n[\s\S]*?\n\}$/m, 'export const hooks = {}; function warn(msg) { hooks.warn(msg); }'],
  // These polyfills replace working built-ins of the whole process with slower ones.
  [/^es_(array_push|array_includes|json_parse|json_stringify)_namespaceFn\(\);$/gm, ''],
  // pdf.js would shrink a large JPEG 2000 picture to fit a browser's canvas, and OCR needs every pixel.
  [/(?<=const reducePower = )ImageResizer\.getReducePowerForJPX\(.*\)/, '0'],
  // Only saving uses this one, and naming `Response` makes Node load its whole HTTP client.
  [/^if \(typeof Response\.prototype\.bytes [\s\S]*?\n\}$/m, ''],
  [/^export \{ WorkerMessageHandler \};$/m, `export { ${EXPORTS} };`],
];

/** Returns the file with its compiled script, for a code cache. */
export async function buildPdfjsCore(outfile) {
  let contents = readFileSync('node_modules/pdfjs-dist/legacy/build/pdf.worker.mjs', 'utf8');
  for (const [pattern, replacement] of EDITS) {
    if (!pattern.test(contents)) throw new Error(`pdf.js no longer holds ${pattern}`);
    contents = contents.replace(pattern, replacement);
  }
  const { output } = await build({
    input: 'core',
    plugins: [{ name: 'edited', resolveId: (id) => (id === 'core' ? id : null), load: () => contents }],
    transform: { target: 'node20', define: { 'import.meta.url': '""' } },
    write: false,
    output: { format: 'iife', name: 'core', strict: true, minify: true },
  });
  // A script whose value is the exports.
  const code = `(()=>{${output[0].code}\n;return core})()`;
  const script = new Script(code);
  assertPatchable(script.runInThisContext());
  const folder = dirname(outfile);
  mkdirSync(folder, { recursive: true });
  writeFileSync(outfile, code);
  for (const name of readdirSync(folder)) if (name.endsWith('.cache')) rmSync(join(folder, name));
  return [outfile, script];
}
