import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ROOT } from '../support/files.ts';

/** Every block of YAML in the docs that uses the Action or the pre-commit hooks, wherever it stands. */
export const recipes = () =>
  readdirSync(join(ROOT, 'docs'), { recursive: true })
    .filter((file) => file.endsWith('.md'))
    .flatMap((file) => [...readFileSync(join(ROOT, 'docs', file), 'utf8').matchAll(/^```yaml\n(.*?)^```/gms)])
    .filter(([, text]) => /\/leak-sweep\b/.test(text))
    .map(([, text]) => parse(text));
