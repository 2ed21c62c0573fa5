// Compiles kernel/ to WebAssembly. The compiler takes seconds, so its output is kept for as long as the sources stay.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from 'node:fs';

const FOLDER = 'node_modules/.cache/kernel';
const OPTIONS = ['--runtime', 'stub', '--enable', 'simd', '--use', 'abort=', '--noAssert', '-O3', '--converge'];

export async function buildKernel(outfile) {
  const inputs = [...readdirSync('kernel').map((name) => `kernel/${name}`), 'node_modules/assemblyscript/package.json'];
  const hash = createHash('sha256').update(OPTIONS.join());
  for (const input of inputs.sort()) hash.update(readFileSync(input));
  const compiled = `${FOLDER}/${hash.digest('hex')}.wasm`;
  if (!existsSync(compiled)) {
    const { main } = await import('assemblyscript/asc');
    const unfinished = `${compiled}.${process.pid}.wasm`;
    mkdirSync(FOLDER, { recursive: true });
    const { error, stderr } = await main(['kernel/index.ts', '--outFile', unfinished, ...OPTIONS]);
    if (error) throw new Error(`The kernel does not compile:\n${stderr}`);
    renameSync(unfinished, compiled);
  }
  copyFileSync(compiled, outfile);
}
