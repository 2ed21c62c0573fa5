import { posix } from 'node:path';
import { isData, readData, valueAt } from './claims/data.ts';
import type { SourceTree } from './claims/source.ts';

export type Runtime = 'node' | 'python' | 'rust' | 'go';

/** What a package says of itself. */
export interface Manifest {
  path: string;
  runtime: Runtime;
  name?: string;
  version?: string;
  /** The versions of the runtime that it runs on, such as `>=3.9`. */
  requires?: string;
  /** The programs that it installs. */
  commands: string[];
  /** Texts that may hold the address of its repository. */
  urls: string[];
}

type Fields = Omit<Manifest, 'path' | 'runtime'>;

/** Reads a JSON or TOML manifest. Each field lists the paths at which it may stand. */
const fromData = (paths: Record<keyof Fields, string[]>) => (tree: SourceTree, file: string) => {
  const data = readData(tree, file);
  const values = (field: keyof Fields): unknown[] => paths[field].map((path) => valueAt(data, path));
  const texts = (items: unknown[]): string[] => items.filter((item) => typeof item === 'string');
  return {
    name: texts(values('name'))[0],
    version: texts(values('version'))[0],
    requires: texts(values('requires'))[0],
    // Cargo lists its programs, and the others have a table of them.
    commands: values('commands').flatMap((value) =>
      Array.isArray(value) ? texts(value.map((item) => item?.name)) : isData(value) ? Object.keys(value) : [],
    ),
    urls: texts(values('urls').flatMap((value) => (isData(value) ? Object.values(value) : value))),
  };
};

/** setup.py is a program, which is never run: like setup.cfg, it is read by pattern. */
function fromSetup(tree: SourceTree, file: string): Fields {
  const text = tree.read(file);
  const setting = (key: string): string | undefined => {
    const pattern = file.endsWith('.py') ? `^[^#\\n]*\\b${key} *= *["']([^"']+)` : `^${key} *[=:] *["']?([^"'\\r\\n]+)`;
    return new RegExp(pattern, 'm').exec(text)?.[1];
  };
  return {
    name: setting('name'),
    version: setting('version'),
    requires: setting('python_requires'),
    commands: Array.from(text.matchAll(/([\w-]+) *= *[\w.]+:\w+/g), ([, name = '']) => name),
    urls: text.match(/^.*\b(?:url|source|code|repository)\b.*/gim) ?? [],
  };
}

function fromGoMod(tree: SourceTree, file: string): Fields {
  const text = tree.read(file);
  const name = /^module +"?([^\s"]+)/m.exec(text)?.[1]?.replace(/\/v\d+$/, '');
  return { name, requires: /^go +(\S+)/m.exec(text)?.[1], commands: [], urls: name ? [name] : [] };
}

const inPython = (key: string): string[] => [`project.${key}`, `tool.poetry.${key}`];
const inCargo = (key: string): string[] => [`package.${key}`, `workspace.package.${key}`];

const KINDS: Record<string, { runtime: Runtime; read(tree: SourceTree, file: string): Fields }> = {
  'package.json': {
    runtime: 'node',
    read: fromData({
      name: ['name'],
      version: ['version'],
      requires: ['engines.node'],
      commands: ['bin'],
      urls: ['repository'],
    }),
  },
  'pyproject.toml': {
    runtime: 'python',
    read: fromData({
      name: inPython('name'),
      version: inPython('version'),
      requires: ['project.requires-python', 'tool.poetry.dependencies.python'],
      commands: inPython('scripts'),
      urls: [...inPython('urls'), 'tool.poetry.repository'],
    }),
  },
  'setup.cfg': { runtime: 'python', read: fromSetup },
  'setup.py': { runtime: 'python', read: fromSetup },
  'Cargo.toml': {
    runtime: 'rust',
    read: fromData({
      name: ['package.name'],
      version: inCargo('version'),
      requires: inCargo('rust-version'),
      commands: ['bin'],
      urls: inCargo('repository'),
    }),
  },
  'go.mod': { runtime: 'go', read: fromGoMod },
};

export const MANIFEST_NAMES = Object.keys(KINDS);

/** Reads a file that has one of these names. One that does not parse is refused. */
export function readManifest(tree: SourceTree, path: string): Manifest | undefined {
  const kind = MANIFEST_NAMES.includes(posix.basename(path)) ? KINDS[posix.basename(path)] : undefined;
  return kind && { path, runtime: kind.runtime, ...kind.read(tree, path) };
}
