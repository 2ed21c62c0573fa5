import { existsSync, writeFileSync } from 'node:fs';
import { CONFIG_FILE } from '../config/load.ts';

const REGISTRY_FILE = '../withheld-names.txt';

const CONFIG = `# Standing options for leak-sweep and site-honesty. This file holds no withheld name, so commit it.

# Paths that are never published. Each is printed with the verdict.
exclude: []

ocr:
  languages: [eng]

# --suggest-waivers prints entries for this list. Each needs a reason.
waivers: []
`;

const NEXT_STEPS = `
Next:
  1. List the names that must not appear, one a line, in a file outside this folder and outside git,
     such as ${REGISTRY_FILE}. In CI, put that text in the secret LEAK_SWEEP_RULES.
  2. Check the list:   leak-sweep doctor --rules ${REGISTRY_FILE}
  3. Scan your build:  leak-sweep PATH --rules ${REGISTRY_FILE} --certificate leak-sweep.cert.json
`;

/** Writes a starter config unless there is one. It writes no registry, which must not lie where it could be committed. */
export function init(): string {
  if (existsSync(CONFIG_FILE)) return `${CONFIG_FILE} is already here, and is left as it is.\n${NEXT_STEPS}`;
  writeFileSync(CONFIG_FILE, CONFIG, { flag: 'wx' });
  return `Wrote ${CONFIG_FILE}.\n${NEXT_STEPS}`;
}
