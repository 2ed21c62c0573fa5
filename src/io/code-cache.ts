import { existsSync, readFileSync } from 'node:fs';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';

/** The code cache of a file, if scripts/code-cache.js made one for this V8 and its present flags. */
export function codeCacheOf(filename: string): Buffer | undefined {
  const cache = `${filename}.${cachedDataVersionTag()}.cache`;
  return existsSync(cache) ? readFileSync(cache) : undefined;
}

/** The value of a script. V8 compiles the source as usual if it rejects the cache. */
export function runScript(filename: string, source: string, cachedData: Buffer | undefined): unknown {
  return new Script(source, { filename, cachedData }).runInThisContext();
}
