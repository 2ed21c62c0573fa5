// Tells what kind of registry a file or a text is, and reads it. Each reader is loaded when it is first needed.
import { readFileSync } from 'node:fs';
import { decodeText } from '../io/decode.ts';
import { causeOf, Refusal } from '../refusal.ts';
import { badRegistry, type SourceContent } from './entry.ts';
import { looksLikeTable, parseList } from './list.ts';

const YAML_SIGN = /^[\s{]*["']?(?:rules|allow)["']?\s*:|^\s*-?[\s{]*(?:id|name|pattern|aliases)\s*:\s/im;

/** `chosen` are the headings of `--column`. */
export async function readText(
  pasted: string,
  label: string,
  chosen: readonly string[],
  file = '',
): Promise<SourceContent> {
  // A list that was copied from a chat or a wiki may bring its Markdown fence.
  const text = pasted.replace(/^```\w*$/gm, '');
  if (text.trim() === '') return { entries: [] };
  const damaged = text.search(/[\0\ufffd]/);
  if (damaged >= 0) {
    const line = text.slice(0, damaged).split('\n').length;
    throw badRegistry(label, [
      { line, cause: 'it is not text in a known encoding', remedy: 'Save it as UTF-8 text, CSV or .xlsx.' },
    ]);
  }
  if (/\.(?:ya?ml|json)$/i.test(file) || YAML_SIGN.test(text))
    return (await import('./yaml.ts')).parseYamlRegistry(text, label);
  const isCertain = /\.[ct]sv$/i.test(file);
  const mayBeTable = isCertain || looksLikeTable(text) || chosen.length > 0;
  return (mayBeTable && (await import('./csv.ts')).parseCsv(text, label, chosen, isCertain)) || parseList(text);
}

/** `-` is standard input. A refusal uses the label, since a path can hold a name. */
export async function readFile(file: string, label: string, chosen: readonly string[]): Promise<SourceContent> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file === '-' ? 0 : file);
  } catch (error) {
    throw new Refusal(
      'bad-registry',
      `${label} could not be read (${causeOf(error)})`,
      'Check its path and permissions.',
    );
  }
  const isZip = bytes.toString('latin1', 0, 4) === 'PK\x03\x04';
  return isZip
    ? (await import('./workbook.ts')).parseWorkbook(bytes, label, chosen)
    : readText(decodeText(bytes), label, chosen, file);
}
