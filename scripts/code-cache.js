// Writes V8's code caches beside the files that take longest to compile. src/io/code-cache.ts reads them.
import { readFileSync, writeFileSync } from 'node:fs';
import Module from 'node:module';
import { cachedDataVersionTag, setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** The chunks that hold one of some source files, and all that they load at once. */
export function chunksFor(sources, chunks) {
  const holdsSource = ({ moduleIds }) =>
    moduleIds.some((id) => sources.some((source) => id.replaceAll('\\', '/').endsWith(source)));
  const wanted = new Set(chunks.filter(holdsSource));
  for (const { imports } of wanted) for (const chunk of chunks) if (imports.includes(chunk.fileName)) wanted.add(chunk);
  return [...wanted];
}

/** The scripts of some chunks by their paths, with every function compiled and not only the top level. */
export function compileChunks(chunks) {
  setFlagsFromString('--no-lazy');
  // The first line of a command is no JavaScript, and Node has loaded that file before any cache can be used.
  const scripts = chunks
    .filter(({ code }) => !code.startsWith('#!'))
    .map(({ fileName, code }) => [`dist/${fileName}`, new Script(Module.wrap(code), { filename: fileName })]);
  setFlagsFromString('--lazy');
  return scripts;
}

/** V8 accepts a code cache only under the flags that it was made with. The commands set some, and the library none. */
export function writeCodeCaches(scripts) {
  const write = () => {
    for (const [file, script] of scripts)
      writeFileSync(`${file}.${cachedDataVersionTag()}.cache`, script.createCachedData());
  };
  write();
  const flags = JSON.parse(readFileSync('src/cli/v8-flags.json', 'utf8'))[Number.parseInt(process.versions.node, 10)];
  if (!flags) return;
  setFlagsFromString(flags);
  write();
}
