import { isLegalForm } from '../match/spellings.ts';
import { badRegistry, type RegistryEntry } from './entry.ts';

/** A name a line, as people type such a list: with bullets or numbers, quotes, comments and notes in brackets. */
export function parseList(text: string, label: string): RegistryEntry[] {
  const entries: RegistryEntry[] = [];
  for (const [index, typed] of text.split(/\r\n|\r|\n/).entries()) {
    const name = typed
      .replace(/(?:^|\s)#(?:\s.*)?$|^\s*(?:#{2,}|\/\/).*/, '')
      .replace(/^\s*(?:[-*•]|\d{1,4}[.)])\s+/, '')
      .trim();
    if (name !== '' && !/^[-=_*]{3,}$/.test(name)) entries.push({ names: withoutNote(name), line: index + 1 });
  }
  const [only] = entries;
  if (entries.length === 1 && only && isSeveralNames(only.names[0] ?? '')) {
    const remedy = 'Put each name on a line of its own, or the one name in double quotes.';
    throw badRegistry(label, only.line, 'its only line has commas, so it may be one name or several', remedy);
  }
  return entries;
}

/** "Acme (client)" is sought as "Acme" too, since the note is not how anyone writes it. */
export function withoutNote(name: string): string[] {
  const bare = name.endsWith(')') ? name.replace(/\s+\([^()]*\)$/, '') : name;
  return bare === name ? [name] : [name, bare];
}

/** The commas of "Acme, Inc." and of "Lind, Berg & Dahl" are part of the name. */
function isSeveralNames(line: string): boolean {
  const parts = line.split(',').filter((part) => part.trim() !== '' && !isLegalForm(part.trim()));
  return parts.length > 1 && !/^".*"$/.test(line) && !/&|\band\b/.test(parts.at(-1) ?? '');
}

/** Whether lines have cells: parted by a tab, a semicolon, or a comma with no space after it. */
export function looksLikeTable(text: string): boolean {
  return /^(?!\s*#)[^\r\n]*?[^\s;,][ ]*(?:[\t;]+[ ]*[^\s;,#]|,+[^\s,\d])/m.test(text);
}
