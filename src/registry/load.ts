import { readdirSync } from 'node:fs';
import { HIDDEN_CONTENT_RULE } from '../inspect/hidden-kinds.ts';
import { isEverydayName } from '../match/names/derive.ts';
import { packagePath } from '../package.ts';
import { Refusal } from '../refusal.ts';
import { namesInCell } from './cell.ts';
import { problemsOf } from './check-entry.ts';
import { badRegistry, type RegistryEntry, type SourceContent } from './entry.ts';
import { plainHeading } from './headings.ts';
import { looksLikeTable, refuseStandIn } from './list.ts';
import { mergeEntries } from './merge-entries.ts';
import { readFile, readText } from './read-source.ts';
import type { Allowance, Rule } from './rule.ts';

/** Where the rules come from. All sources add up, and are numbered in this order. */
export interface RegistrySources {
  /** YAML, list, CSV or .xlsx files; `-` is standard input. */
  files?: readonly string[];
  /** The text of a registry, as a CI secret holds it. */
  text?: string;
  /** Names to seek in any case, everyday words too. */
  names?: readonly string[];
  /** The subjects of the publication. Every part of these names counts. */
  about?: readonly string[];
  /** Bundled rule packs. */
  packs?: readonly string[];
  /** The headings of the columns to read, in the spreadsheets that have them. */
  column?: string | readonly string[];
}

export interface Registry {
  rules: Rule[];
  allowances: Allowance[];
  /** How the sources were read: which columns were used, and which not. */
  notes: string[];
  warnings: string[];
}

type SourceReader = (label: string) => SourceContent | Promise<SourceContent>;

function packReader(pack: string): SourceReader {
  if (pack === HIDDEN_CONTENT_RULE.id) return () => ({ entries: [{ ...HIDDEN_CONTENT_RULE, line: 1 }] });
  const packs = readdirSync(packagePath('rules/packs')).map((file) => file.replace(/\.yaml$/, ''));
  if (packs.includes(pack)) return (label) => readFile(packagePath(`rules/packs/${pack}.yaml`), label, []);
  throw new Refusal(
    'usage',
    'there is no such rule pack',
    `Choose from: ${[...packs, HIDDEN_CONTENT_RULE.id].join(', ')}.`,
  );
}

/** The values of `--name` or `--about`. */
function argumentReaders(
  values: readonly string[],
  flag: string,
  matchOf: (names: string[]) => Rule['match'],
): SourceReader[] {
  if (values.some(looksLikeTable))
    throw new Refusal(
      'usage',
      `a ${flag} seems to hold several names`,
      `Repeat ${flag} for each, or put the one name in a YAML registry.`,
    );
  const entries = values.flatMap((value, index): RegistryEntry[] => {
    const found = namesInCell(value);
    // What a list would take for an empty cell is sought, or refused, as it was typed.
    return (found.length > 0 ? found : [[value.trim()]]).map((names) => ({
      names,
      match: matchOf(names),
      line: index + 1,
    }));
  });
  return values.length > 0 ? [() => ({ entries })] : [];
}

function readersOf(
  { files = [], text, names = [], about = [], packs = [] }: RegistrySources,
  chosen: readonly string[],
): SourceReader[] {
  const fromText: SourceReader = (label) => {
    refuseStandIn(text ?? '', label);
    return readText(text ?? '', label, chosen);
  };
  return [
    ...files.map(
      (file): SourceReader =>
        (label) =>
          readFile(file, label, chosen),
    ),
    ...(text === undefined ? [] : [fromText]),
    ...argumentReaders(names, '--name', (listed) => (listed.some(isEverydayName) ? 'any-case' : undefined)),
    ...packs.map(packReader),
    ...argumentReaders(about, '--about', () => 'any-part'),
  ];
}

async function readChecked(read: SourceReader, label: string, mayBeEmpty: boolean): Promise<SourceContent> {
  const content = await read(label);
  const { entries, allowances } = content;
  const problems = [...(content.problems ?? []), ...(await problemsOf(entries))];
  if (problems.length > 0) throw badRegistry(label, problems);
  if (entries.length === 0 && !mayBeEmpty && !allowances)
    throw new Refusal(
      'no-rules',
      `${label} is empty`,
      "Give it a name. A fork's CI gets no secrets: there, use --secrets-only.",
    );
  return content;
}

/** Reads every source even if one fails, so that one run reports all that is wrong. */
async function readSources(sources: RegistrySources, mayBeEmpty: boolean): Promise<SourceContent[]> {
  const chosen = [sources.column ?? []].flat().map(plainHeading);
  const contents: SourceContent[] = [];
  const refusals: Refusal[] = [];
  for (const [index, read] of readersOf(sources, chosen).entries()) {
    const isSecret = sources.text !== undefined && index === (sources.files?.length ?? 0);
    try {
      contents.push(
        await readChecked(read, `registry ${index + 1}${isSecret ? ' (LEAK_SWEEP_RULES)' : ''}`, mayBeEmpty),
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  if (refusals[0]) {
    const remedies = [...new Set(refusals.map(({ remedy }) => remedy))];
    throw new Refusal(refusals[0].reason, refusals.map(({ message }) => message).join('. Also, '), remedies.join(' '));
  }
  const found = contents.flatMap(({ chosenHeadings = [] }) => chosenHeadings);
  if (contents.length > 0 && chosen.some((heading) => !found.includes(heading)))
    throw new Refusal(
      'bad-registry',
      'no registry has a column with the heading of --column',
      'Check the heading, or leave out --column.',
    );
  return contents;
}

export async function loadRegistry(sources: RegistrySources, { mayBeEmpty = false } = {}): Promise<Registry> {
  const contents = await readSources(sources, mayBeEmpty);
  const { rules, warnings } = mergeEntries(contents.map(({ entries }) => entries));
  if (rules.length === 0 && !mayBeEmpty)
    throw new Refusal(
      'no-rules',
      'no names to look for were given',
      'Pass --rules FILE or --name TEXT, or set LEAK_SWEEP_RULES.',
    );
  const allowances = contents.flatMap(({ allowances = [] }, index) =>
    allowances.map(({ line, ...allowance }) => ({ ...allowance, id: `${index + 1}:${line}` })),
  );
  return { rules, allowances, notes: contents.flatMap(({ notes = [] }) => notes), warnings };
}
