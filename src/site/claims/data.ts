import { parse as parseToml, stringify as writeToml } from 'smol-toml';
import { parse, stringify as writeYaml } from 'yaml';
import { Refusal } from '../../refusal.ts';
import type { SourceTree } from './source.ts';

export type Data = Record<string, unknown>;

export const isData = (value: unknown): value is Data =>
  typeof value === 'object' && value !== null && !(value instanceof Date);

const FORMATS = [
  {
    name: 'JSON',
    file: /\.(?:json|webmanifest)$/i,
    parse: JSON.parse,
    write: (data: unknown) => JSON.stringify(data, null, 2),
  },
  { name: 'TOML', file: /\.toml$/i, parse: parseToml, write: writeToml },
  // Every scalar is read as text, so that the version 1.10 is not the number 1.1.
  {
    name: 'YAML',
    file: /\.(?:ya?ml|cff)$/i,
    parse: (text: string) => parse(text, { schema: 'failsafe', merge: true, logLevel: 'error' }),
    write: writeYaml,
  },
];

function formatOf(path: string): (typeof FORMATS)[number] {
  const format = FORMATS.find(({ file }) => file.test(path));
  if (format) return format;
  throw new Refusal(
    'unsupported',
    `${path} is not named as JSON, YAML or TOML`,
    'Use the file predicate, with contains.',
  );
}

export function readData(source: SourceTree, path: string): unknown {
  const { name, parse } = formatOf(path);
  const text = source.read(path);
  try {
    return parse(text);
  } catch {
    throw new Refusal('malformed', `${path} is not valid ${name}`, 'Correct it, or use the file predicate.');
  }
}

/** A change to a file's text that makes this change to its data. */
export const changeData =
  (path: string, change: (data: Data) => void) =>
  (text: string): string => {
    const { parse, write } = formatOf(path);
    const data = parse(text);
    change(data);
    return write(data);
  };

/** Every place that a path such as `engines.node` or `files[0]` can mean. A key may itself hold dots. */
function placesOf(data: unknown, path: string): { parent: Data; key: string }[] {
  if (!isData(data)) return [];
  const dotted = path.replace(/\[(\d+)\]/g, '.$1').replace(/^\.(?=\d)/, '');
  return Object.keys(data).flatMap((key) => {
    if (key === dotted) return { parent: data, key };
    return dotted.startsWith(`${key}.`) ? placesOf(data[key], dotted.slice(key.length + 1)) : [];
  });
}

export function valueAt(data: unknown, path: string): unknown {
  const [place, other] = placesOf(data, path);
  if (other)
    throw new Refusal('ambiguous', `${path} can mean the key ${place?.key} or ${other.key}`, 'Use the file predicate.');
  return place?.parent[place.key];
}

export const setValue = (file: string, path: string, value: unknown): ((text: string) => string) =>
  changeData(file, (data) => {
    for (const { parent, key } of placesOf(data, path)) parent[key] = value;
  });
