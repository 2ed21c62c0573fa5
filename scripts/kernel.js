// Compiles kernel/ to WebAssembly. The compiler takes seconds, so its output is kept for as long as the sources stay.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';

const FOLDER = 'node_modules/.cache/kernel';
const OPTIONS = ['--runtime', 'stub', '--enable', 'simd', '--use', 'abort=', '--noAssert', '-O3', '--converge'];

/** `name` is a folder of kernel/. Each becomes a module of its own. */
export async function buildKernel(name) {
  const sources = readdirSync(`kernel/${name}`).map((file) => `kernel/${name}/${file}`);
  const inputs = [...sources.sort(), 'kernel/bytes.ts', 'node_modules/assemblyscript/package.json'];
  const hash = createHash('sha256').update(OPTIONS.join());
  for (const input of inputs) hash.update(readFileSync(input));
  const compiled = `${FOLDER}/${hash.digest('hex')}.wasm`;
  if (!existsSync(compiled)) {
    const { main } = await import('assemblyscript/asc');
    const unfinished = `${compiled}.${process.pid}.wasm`;
    mkdirSync(FOLDER, { recursive: true });
    const { error, stderr } = await main([`kernel/${name}/index.ts`, '--outFile', unfinished, ...OPTIONS]);
    if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
    renameSync(unfinished, compiled);
  }
  copyFileSync(compiled, `dist/assets/${name}.wasm`);
}
