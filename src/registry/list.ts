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

const LABEL = /^(?:client|customer|company|partner|project|code ?name)\s*[:\u2013\u2014-]\s+/i;
const OTHER_NAME = /^(?:formerly|previously|now|aka|a\.k\.a\.|also known as|dba|trading as|t\/a):?\s+(.+)/i;

/**
 * A typed entry, and the names in it without their notes, since a note is not how anyone writes the name:
 * "Acme (client)", "Acme - client", "Acme Works, Oslo", "Acme (formerly Zenith)", "Acme / Zenith".
 */
export function withoutNote(entry: string): string[] {
  if (!/[(:,|]| [-/\u2013\u2014] /.test(entry)) return [entry];
  const [head = '', ...notes] = entry
    .replace(LABEL, '')
    .split(/\s+\(|\)(?:\s|$)|:\s|\||\s[-/\u2013\u2014]\s/)
    .map((part) => part.trim());
  // "Lind, Berg & Dahl" is one name, and "Lind" alone is not it.
  const beforeComma = /^[^,\s]+\s[^,]+(?=,)/.exec(head)?.[0] ?? '';
  const others = notes.map((note) => OTHER_NAME.exec(note)?.[1] ?? '');
  const alternatives = entry.includes(' / ') ? entry.split(' / ').map((part) => part.trim()) : [];
  return [...new Set([entry, head, beforeComma, ...others, ...alternatives])].filter(
    (name) => name === entry || /[\p{L}\d]{2}/u.test(name),
  );
}

const NO_REGISTRY: [cause: string, sign: (text: string) => boolean][] = [
  ['a path', (text) => /^(?:[.~]*[\\/]|[A-Za-z]:\\)|^\S+\.(?:txt|[ct]sv|ya?ml|json)$/i.test(text)],
  ['a variable that was not expanded', (text) => /^(?:\$[{(A-Z_]|%\w+%$)/.test(text)],
  ['lines parted by a backslash and an n', (text) => text.includes('\\n')],
];

/** A secret that holds something else than the registry's text would pass for a list of one name, and find nothing. */
export function refuseStandIn(text: string, label: string): void {
  const value = text.trim();
  const decoded = /^[A-Za-z\d+/\r\n]{11,}={0,2}$/.test(value) ? Buffer.from(value, 'base64').toString() : '';
  const isBase64 =
    /^[\p{L}\p{N}\p{P}\p{S}\s]+$/u.test(decoded) && /[a-z]{3}/.test(decoded) && !decoded.includes('\ufffd');
  const cause = isBase64
    ? 'base64'
    : value.includes('\n')
      ? undefined
      : NO_REGISTRY.find(([, sign]) => sign(value))?.[0];
  if (cause)
    throw badRegistry(
      label,
      1,
      `it looks like ${cause}, not like names`,
      "Give the registry's own text, or its file with --rules.",
    );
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
