// The packages whose code or data the build copies into dist/.
import { readFileSync } from 'node:fs';

/** The folder and manifest of each package that holds one of these paths, by name and version. */
export function packagesOf(paths) {
  const folders = paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path.replaceAll('\\', '/')) ?? []);
  const packages = new Map();
  for (const folder of new Set(folders)) {
    const manifest = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    packages.set(`${manifest.name}@${manifest.version}`, { ...manifest, folder });
  }
  return [...packages.keys()].sort().map((key) => packages.get(key));
}
