// A CycloneDX 1.5 bill of materials. Bundled packages are in no user's lock file, so `npm audit` cannot see them.
import { readFileSync } from 'node:fs';

function componentOf({ name, version, license }) {
  const purl = `pkg:npm/${name.replace('@', '%40')}@${version}`;
  const licenses = typeof license === 'string' ? [{ expression: license }] : undefined;
  return { type: 'library', 'bom-ref': purl, name, version, licenses, purl };
}

/** It has no time or serial number, so that equal builds give equal files. */
export function sbomOf(packages) {
  const product = { ...componentOf(JSON.parse(readFileSync('package.json', 'utf8'))), type: 'application' };
  const components = packages.map(componentOf);
  const bom = {
    bomFormat: 'CycloneDX',
    specVersion: '1.5',
    version: 1,
    metadata: { component: product },
    components,
    dependencies: [{ ref: product.purl, dependsOn: components.map(({ purl }) => purl) }],
  };
  return `${JSON.stringify(bom, null, 2)}\n`;
}
