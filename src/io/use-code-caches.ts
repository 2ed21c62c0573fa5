// The commands and their threads load this first. Compiling the bundle is otherwise a fifth of a short run, and every
// thread does it anew. The library does not load it, since it changes how its whole thread loads modules.
import Module, { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { codeCacheOf, runScript } from './code-cache.ts';

type Compile = (this: Module, source: string, filename: string, ...rest: unknown[]) => unknown;

const loader = Module.prototype as Module & { _compile: Compile };
const compile = loader._compile;

loader._compile = function (source, filename, ...rest) {
  const cache = codeCacheOf(filename);
  if (!cache) return compile.call(this, source, filename, ...rest);
  const run = runScript(filename, Module.wrap(source), cache) as (...parameters: unknown[]) => unknown;
  return run.call(this.exports, this.exports, createRequire(filename), this, filename, dirname(filename));
};
