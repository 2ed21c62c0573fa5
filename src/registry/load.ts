import { readdirSync } from 'node:fs';
import { readUserFile } from '../io/read.ts';
import { packagePath } from '../package.ts';
import { Refusal } from '../refusal.ts';
import { adviceOn } from './advice.ts';
import { badRegistry, type RegistryEntry } from './entry.ts';
import { looksLikeTable, parseList, refuseStandIn, withoutNote } from './list.ts';
import type { Rule } from './rule.ts';

/** Where the rules come from. All sources add up, and are numbered in this order. */
export interface RegistrySources {
  /** YAML, list or CSV files; `-` is standard input. */
  files?: readonly string[];
  /** The text of a registry, as a CI secret holds it. */
  text?: string;
  names?: readonly string[];
  /** Bundled rule packs. */
  packs?: readonly string[];
  /** The heading of the names in a CSV registry. */
  column?: string;
}

export interface Registry {
  rules: Rule[];
  warnings: string[];
}

const YAML_SIGN = /^[\s{]*["']?rules["']?\s*:|^\s*-?[\s{]*(?:id|name|pattern|aliases)\s*:\s/im;

async function parseSource(text: string, label: string, file: string, column?: string): Promise<RegistryEntry[]> {
  if (text.trim() === '') return [];
  const damaged = text.search(/[\0\ufffd]/);
  if (damaged >= 0) {
    const line = text.slice(0, damaged).split('\n').length;
    throw badRegistry(label, line, 'it is not text in a known encoding', 'Save it as UTF-8 text or CSV.');
  }
  if (/\.(?:ya?ml|json)$/i.test(file) || YAML_SIGN.test(text))
    return (await import('./yaml.ts')).parseYamlRegistry(text, label);
  const isCsv = /\.[ct]sv$/i.test(file) || looksLikeTable(text) || (column !== undefined && file === '');
  return isCsv ? (await import('./csv.ts')).parseCsv(text, label, column) : parseList(text, label);
}

function packFile(pack: string): string {
  const packs = readdirSync(packagePath('rules/packs')).map((file) => file.replace(/\.yaml$/, ''));
  if (!packs.includes(pack))
    throw new Refusal('usage', 'there is no such rule pack', `Choose from: ${packs.join(', ')}.`);
  return packagePath(`rules/packs/${pack}.yaml`);
}

async function refuseUnusable({ names, except = [], pattern, line }: RegistryEntry, label: string): Promise<void> {
  for (const name of except.length > 0 ? [...names, ...except] : names) {
    if (/^[\w ]+$/.test(name) && /[^_ ]/.test(name) && name.length < 200) continue;
    const remedy = 'Save the registry as UTF-8 ("CSV UTF-8" in Excel), from a copy that still has its letters.';
    if (/\?\?|\p{L}\?\p{L}|[\u00c0-\u00ff]{4}|[\u00c2\u00c3][\u00a0-\u00bf\u02dc\u2026]/u.test(name)) {
      throw badRegistry(label, line, 'the letters of a name were lost or garbled by its encoding', remedy);
    }
    if (!/[\p{L}\p{Nd}]/u.test(name)) throw badRegistry(label, line, 'a name has no letter or digit');
    if (name.length > 500) throw badRegistry(label, line, 'a name is longer than 500 characters');
  }
  if (pattern === undefined) return;
  const { compilePattern } = await import('../match/pattern.ts');
  try {
    compilePattern(pattern);
  } catch {
    const cause = /\(\?<?[=!]|\\[1-9k]/.test(pattern)
      ? 'the pattern has a lookaround or a backreference, which cannot be matched in linear time'
      : 'the pattern is not a regular expression';
    throw badRegistry(label, line, cause);
  }
}

/** An id that shares a word with its name gives the name away, so the rule's place stands in for it. */
function betraysName(id: string, names: readonly string[]): boolean {
  const plain = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = names.flatMap((name) => plain(name).match(/[\p{L}\d]{4,}|[^\0-\u2e7f]{2,}/gu) ?? []);
  return words.some((word) => plain(id).includes(word));
}

export async function loadRegistry(
  { files = [], text, names = [], packs = [], column }: RegistrySources,
  { mayBeEmpty = false } = {},
): Promise<Registry> {
  const fromFile = (file: string) => (label: string) =>
    parseSource(
      readUserFile(file === '-' ? 0 : file, { label, reason: 'bad-registry' }),
      label,
      file === '-' ? '' : file,
      column,
    );
  const fromText = (text: string) => (label: string) => {
    refuseStandIn(text, label);
    return parseSource(text, label, '', column);
  };
  if (names.some(looksLikeTable)) {
    throw new Refusal(
      'usage',
      'a --name seems to hold several names',
      'Repeat --name for each, or put the one name in a YAML registry.',
    );
  }
  const sources: ((label: string) => Promise<RegistryEntry[]>)[] = [
    ...files.map(fromFile),
    ...(text === undefined ? [] : [fromText(text)]),
    ...(names.length === 0
      ? []
      : [async () => names.map((name, index) => ({ names: withoutNote(name.trim()), line: index + 1 }))]),
    ...packs.map(packFile).map(fromFile),
  ];
  if (sources.length === 0 && !mayBeEmpty) {
    throw new Refusal(
      'no-rules',
      'no names to look for were given',
      'Pass --rules FILE or --name TEXT, or set LEAK_SWEEP_RULES.',
    );
  }

  const rules: Rule[] = [];
  const warnings: string[] = [];
  const ids = new Set<string>();
  for (const [index, read] of sources.entries()) {
    const label = `registry ${index + 1}${text !== undefined && index === files.length ? ' (LEAK_SWEEP_RULES)' : ''}`;
    const entries = await read(label);
    if (entries.length === 0 && !mayBeEmpty) {
      const remedy = "Give it a name. A fork's CI gets no secrets: there, use --secrets-only.";
      throw new Refusal('no-rules', `${label} is empty`, remedy);
    }
    const own = new Set<string>();
    for (const entry of entries) {
      await refuseUnusable(entry, label);
      const { line, id: given, ...rule } = entry;
      if (given !== undefined && own.has(given)) throw badRegistry(label, line, 'its id is already taken');
      if (given !== undefined) own.add(given);
      const standIn = `${index + 1}:${line}`;
      const isUsable = given !== undefined && !ids.has(given) && !betraysName(given, rule.names);
      const id = isUsable ? given : ids.has(standIn) ? `${standIn}:${rules.length}` : standIn;
      if (given !== undefined && !isUsable)
        warnings.push(`the id of rule ${id} is taken or gives its name away, so it is not shown`);
      ids.add(id);
      rules.push({ ...rule, id });
    }
  }
  return { rules, warnings: [...warnings, ...rules.flatMap((rule) => adviceOn(rule) ?? [])] };
}
