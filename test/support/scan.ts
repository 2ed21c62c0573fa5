import { scan } from '../../src/commands/scan.ts';
import { extractFile, owns, WHOLE } from '../../src/extract/driver.ts';
import { DEFAULT_LIMITS } from '../../src/extract/limits.ts';
import { createMatcher } from '../../src/match/matcher.ts';
import { scriptsOf } from '../../src/registry/scripts.ts';
import { folder } from './files.ts';

/** The invented names that the fixtures hide. */
export const REGISTRY = `rules:
  - { id: c1, name: Halvorsen Maritime }
  - { id: c2, name: Østrøm Fjällbryggeri }
  - { id: c3, name: Quillfinch }
  - { id: c4, name: 蒼嶺精密工業 }
  - { id: c5, name: Тихоречье Логистик }
  - { id: c6, name: "Brandt & O'Keeffe" }
  - { id: c7, name: Orvo }
  - { id: c8, pattern: 'PRJ-\\d{5}', samples: ['see PRJ-00417'] }
`;

/** Scans a tree given as `{ path: content }`, or a path, on this thread. */
export function scanned(files, options = {}) {
  const paths = [typeof files === 'string' ? files : folder(files)];
  return scan({ paths, rules: { text: REGISTRY }, config: {}, threads: 0, ...options });
}

export const places = ({ findings }) => findings.map(({ rule, path, location }) => `${rule} ${path}: ${location}`);

/**
 * Whether a name, or a whole rule, is found in some text or bytes: extraction and matching, with nothing around them.
 * One word of a name is not enough, so a test shows that all of it was read.
 */
export async function isFound(name, content) {
  const rules = [
    typeof name === 'string' ? { id: 'r', names: [name], match: 'full' } : { id: 'r', names: [], ...name },
  ];
  const match = await createMatcher(rules);
  let found = false;
  const text = (view, piece) => {
    found ||= match(view.text).some(({ start }) => owns(piece, view.origin(start)));
  };
  const context = { limits: DEFAULT_LIMITS, scripts: scriptsOf(rules), share: WHOLE };
  await extractFile({ content: Buffer.from(content) }, context, { text, finding() {}, gap() {}, used() {} });
  return found;
}
