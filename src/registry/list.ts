import { namesInCell } from './cell.ts';
import { badRegistry, type SourceContent } from './entry.ts';

/** Lines of names, as people type such a list: with bullets or numbers, comments and notes in brackets. */
export async function parseList(text: string): Promise<SourceContent> {
  const entries = text.split(/\r\n|\r|\n/).flatMap((typed, index) => {
    const line = typed.replace(/(?:^|\s)#(?:\s.*)?$|^\s*(?:#{2,}|\/\/).*|^\s*[-=_*]{3,}\s*$/, '');
    return namesInCell(line).map((names) => ({ names, line: index + 1 }));
  });
  if (!/@|:\/\/|www\./i.test(text)) return { entries };
  const { withDomains } = await import('./addresses.ts');
  return { entries: entries.map(({ names, line }) => ({ names: withDomains(names), line })) };
}

const NO_REGISTRY: [cause: string, sign: (text: string) => boolean][] = [
  ['a path', (text) => /^(?:[.~]*[\\/]|[A-Za-z]:\\)|^\S+\.(?:txt|[ct]sv|xlsx|ya?ml|json)$/i.test(text)],
  ['a variable that was not expanded', (text) => /^(?:\$[{(A-Z_]|%\w+%$)/.test(text)],
  ['lines parted by a backslash and an n', (text) => text.includes('\\n')],
];

function isBase64(value: string): boolean {
  const decoded = /^[A-Za-z\d+/\r\n]{11,}={0,2}$/.test(value) ? Buffer.from(value, 'base64').toString() : '';
  const isText =
    /^[\p{L}\p{N}\p{P}\p{S}\s]+$/u.test(decoded) && /[a-z]{3}/.test(decoded) && !decoded.includes('\ufffd');
  // The starts of a workbook and of gzip data.
  return isText || (decoded !== '' && /^(?:UEsDB|H4sI)/.test(value));
}

/** A secret that holds something else than the registry's text would pass for a list of one name, and find nothing. */
export function refuseStandIn(text: string, label: string): void {
  const value = text.trim();
  const kind = isBase64(value) ? 'base64' : !value.includes('\n') && NO_REGISTRY.find(([, sign]) => sign(value))?.[0];
  if (!kind) return;
  const remedy = "Give the registry's own text, or its file with --rules.";
  throw badRegistry(label, [{ line: 1, cause: `it looks like ${kind}, not like names`, remedy }]);
}

/** Whether lines have cells: parted by a tab, a semicolon, or a comma with no space after it. */
export function looksLikeTable(text: string): boolean {
  return /^(?!\s*#)[^\r\n]*?[^\s;,][ ]*(?:[\t;]+[ ]*[^\s;,#]|,+[^\s,\d])/m.test(text);
}
