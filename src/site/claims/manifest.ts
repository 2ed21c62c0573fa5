import { Refusal } from '../../refusal.ts';
import { readData, valueAt } from './data.ts';
import type { SourceTree } from './source.ts';

export const MANIFESTS = ['package.json', 'pyproject.toml', 'Cargo.toml'];

const TABLES = ['', 'project.', 'tool.poetry.', 'package.', 'workspace.package.'];

export interface Field {
  file: string;
  path: string;
  value: string;
}

/** A field such as `version`, wherever this kind of manifest keeps it. */
export function fieldOf(source: SourceTree, file: string, field: string): Field | undefined {
  const data = readData(source, file);
  for (const path of TABLES.map((table) => table + field)) {
    const value = valueAt(data, path);
    if (typeof value === 'string') return { file, path, value };
  }
  return undefined;
}

/** The package's version. A Go module has none but its tag. */
export function packageVersion(source: SourceTree, file: string | undefined): Field | undefined {
  if (file?.endsWith('go.mod') && source.read(file)) return undefined;
  const files = file === undefined ? MANIFESTS.filter((name) => source.kindOf(name) === 'file') : [file];
  const [only, ...others] = files.flatMap((name) => fieldOf(source, name, 'version') ?? []);
  if (!only && file === undefined && source.kindOf('go.mod') === 'file') return undefined;
  const remedy = 'Name the manifest with package.';
  if (!only) throw new Refusal('no-version', `there is no version in ${file ?? MANIFESTS.join(' or ')}`, remedy);
  if (others.length === 0) return only;
  throw new Refusal(
    'ambiguous',
    `${[only, ...others].map((field) => field.file).join(' and ')} each state a version`,
    remedy,
  );
}
