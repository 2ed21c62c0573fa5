// Bundles src/ into dist/.
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { packagesOf } from './bundled.js';
import { buildKernel } from './kernel.js';
import { noticesOf } from './notices.js';
import { buildPdfjsCore } from './pdfjs-core.js';
import { sbomOf } from './sbom.js';
import { buildWordTable, WORD_PACKAGES } from './words.js';

const ENTRY_POINTS = {
  'leak-sweep': 'src/cli/leak-sweep.ts',
  'site-honesty': 'src/cli/site-honesty.ts',
  action: 'src/cli/action/main.ts',
  index: 'src/index.ts',
  worker: 'src/workers/worker.ts',
  // Loaded on first use with require(), which cannot load the ES module itself on Node 21 or before 22.12.
  'any-ascii': 'any-ascii',
  // Loaded on first use too, by decoders that cannot wait for an import.
  charsets: 'src/extract/charsets.ts',
};

/** Data that bundled libraries read at run time: folder in node_modules, folder in dist/assets. */
const ASSETS = {
  'pdfjs-dist/cmaps': 'pdfjs/cmaps',
  'pdfjs-dist/standard_fonts': 'pdfjs/standard_fonts',
  'pdfjs-dist/wasm': 'pdfjs/wasm',
};

for (const name of existsSync('dist') ? readdirSync('dist') : []) {
  if (name.endsWith('.js')) rmSync(`dist/${name}`);
}

// CommonJS, because Node loads it in half the time of ES modules, and every thread loads it anew.
const { output } = await build({
  input: ENTRY_POINTS,
  platform: 'node',
  // zstddec would otherwise load its WebAssembly through fetch().
  transform: { target: 'node20', define: { 'typeof fetch': '"undefined"' } },
  external: [/^@napi-rs\/canvas/],
  output: {
    dir: 'dist',
    format: 'cjs',
    strict: true,
    dynamicImportInCjs: false,
    comments: false,
    minify: { compress: false, mangle: false },
  },
});
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
const library = output.find(({ fileName }) => fileName === 'index.js');
writeFileSync('dist/index.mjs', `export { ${library.exports.join(', ')} } from './index.js';\n`);

for (const [from, to] of Object.entries(ASSETS))
  cpSync(`node_modules/${from}`, `dist/assets/${to}`, { recursive: true });

await buildPdfjsCore('dist/assets/pdfjs/core.js');
await buildKernel('dist/assets/kernel.wasm');
buildWordTable('dist/assets/words.txt');

// pdf.js is bundled from edited text, so no chunk names it. Its assets bring in its notice.
const assets = Object.keys(ASSETS).map((folder) => `node_modules/${folder}`);
const packages = packagesOf([
  ...output.flatMap(({ moduleIds }) => moduleIds),
  ...assets,
  ...WORD_PACKAGES.map((name) => `node_modules/${name}`),
]);
writeFileSync('dist/sbom.cdx.json', sbomOf(packages));
// Written last: action.yml takes this file for the sign of a finished build.
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(packages, assets));
