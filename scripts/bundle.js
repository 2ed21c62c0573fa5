// Bundles src/ into dist/. The mutation gate runs this alone, since an edit in src/ changes no asset.
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';

const ENTRY_POINTS = {
  'leak-sweep': 'src/cli/leak-sweep.ts',
  'site-honesty': 'src/cli/site-honesty.ts',
  action: 'src/cli/action/main.ts',
  index: 'src/index.ts',
  'use-code-caches': 'src/io/use-code-caches.ts',
  worker: 'src/workers/worker.ts',
  // Loaded on first use, by decoders that cannot wait for an import.
  charsets: 'src/extract/charsets.ts',
};

/** The entry points that have a process or a thread to themselves. */
const PROGRAMS = ['leak-sweep', 'site-honesty', 'action', 'worker'];

/** zod keeps its settings in a global, which a caller of the library would share with us. */
const privateZod = {
  name: 'private-zod',
  transform: {
    filter: { id: /[\\/]zod[\\/]v4[\\/]core[\\/](core|registries)\.js$/ },
    handler: (code) => `const globalThis = {};${code}`,
  },
};

/** The reader of .xlsx files loads graceful-fs, which replaces `process.cwd` and `fs.close`. It opens no file for us. */
const plainFs = {
  name: 'plain-fs',
  resolveId: { filter: { id: /^graceful-fs$/ }, handler: () => ({ id: 'node:fs', external: true }) },
};

for (const name of existsSync('dist') ? readdirSync('dist') : []) {
  if (/\.(?:js|cache)$/.test(name)) rmSync(`dist/${name}`);
}

// CommonJS, because Node loads it in half the time of ES modules, and every thread loads it anew.
const { output } = await build({
  input: ENTRY_POINTS,
  platform: 'node',
  // zstddec would otherwise load its WebAssembly through fetch().
  transform: { target: 'node20', define: { 'typeof fetch': '"undefined"' } },
  external: [/^@napi-rs\/canvas/],
  plugins: [privateZod, plainFs],
  output: {
    dir: 'dist',
    format: 'cjs',
    strict: true,
    intro: ({ isEntry, name }) => (isEntry && PROGRAMS.includes(name) ? "require('./use-code-caches.js');" : ''),
    dynamicImportInCjs: false,
    comments: false,
    minify: { compress: false, mangle: false },
  },
});
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
const library = output.find(({ fileName }) => fileName === 'index.js');
writeFileSync('dist/index.mjs', `export { ${library.exports.join(', ')} } from './index.js';\n`);

export const chunks = output;
