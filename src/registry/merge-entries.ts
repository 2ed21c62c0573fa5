import { identityOf } from '../match/names/parse-name.ts';
import { plainWord } from '../words/words.ts';
import type { RegistryEntry } from './entry.ts';
import type { Rule } from './rule.ts';

/** An id that shares a word with its name gives the name away, so the rule's place stands in for it. */
function betraysName(id: string, names: readonly string[]): boolean {
  const words = names.flatMap((name) => plainWord(name).match(/[\p{L}\d]{4,}|[^\0-\u2e7f]{2,}/gu) ?? []);
  return words.some((word) => plainWord(id).includes(word));
}

/** Entries with the same key are one client listed again. One with an id or settings of its own stays apart. */
function duplicateKey({
  id,
  names: [name],
  match,
  except,
  samples,
  counterSamples,
}: RegistryEntry): string | undefined {
  return name === undefined || (id ?? except ?? samples ?? counterSamples) ? undefined : `${match} ${identityOf(name)}`;
}

/** One rule for each client, with an id that is safe to print: the one given, or else its source's number and its line. */
export function mergeEntries(sources: readonly (readonly RegistryEntry[])[]): { rules: Rule[]; warnings: string[] } {
  const rules = new Map<string, Rule>();
  const byKey = new Map<string | undefined, Rule>();
  const warnings: string[] = [];
  for (const [index, entries] of sources.entries()) {
    for (const entry of entries) {
      const { line, id: given, ...settings } = entry;
      const key = duplicateKey(entry);
      const earlier = key === undefined ? undefined : byKey.get(key);
      if (earlier) {
        earlier.names = [...new Set([...earlier.names, ...entry.names])];
        if (entry.isPerson) earlier.isPerson = true;
        continue;
      }
      const isUsable = given !== undefined && !rules.has(given) && !betraysName(given, entry.names);
      let id = isUsable ? given : `${index + 1}:${line}`;
      for (let count = 2; rules.has(id); count++) id = `${index + 1}:${line}:${count}`;
      if (given !== undefined && !isUsable)
        warnings.push(`the id of rule ${id} is taken or gives its name away, so it is not shown`);
      const rule = { ...settings, id };
      rules.set(id, rule);
      byKey.set(key, rule);
    }
  }
  return { rules: [...rules.values()], warnings };
}
