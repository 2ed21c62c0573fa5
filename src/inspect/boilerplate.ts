// What programs write into every file, and what a report therefore leaves out.
import { factsOf } from '../words/words.ts';
import type { HiddenItem } from './hidden-items.ts';

const PROGRAMS = String.raw`microsoft|ms|office|word|excel|powerpoint|visio|outlook|adobe|acrobat|photoshop|libreoffice|openoffice|gimp|inkscape|sketch|mac os|quartz|i?books|skia|chromium|reportlab|matplotlib|pptxgenjs|python-\w+|openpyxl|xlsxwriter|pandoc|apache poi|pdf(?:la)?tex|latex|calibri|cambria|arial|helv(?:etica)?|liberation`;

const NAMES_PROGRAM = new RegExp(String.raw`\b(?:${PROGRAMS})\b`, 'i');

/** Whether a name has a program or a font in it, as the names of styles, themes and embedded parts do. */
export const namesProgram = (text: string): boolean => NAMES_PROGRAM.test(text);

const STOCK_VALUE = new RegExp(
  String.raw`^\(?(?:true|false|\d{1,3}|untitled|anonymous|unspecified|unknown(?: author)?|none|author|admin(?:istrator)?|owner|(?:windows |microsoft office )?user|slide \d+|(?:${PROGRAMS})(?: presentation| document| \d\S*)?)\)?$`,
  'i',
);

/** "Created with GIMP", "Generator: Adobe Illustrator 24.0". */
const MAKERS_NOTE = new RegExp(
  String.raw`^(?:(?:generated|created) (?:by|with|using)|generator:) (?:${PROGRAMS})\b.{0,100}$`,
  'i',
);

/** A property's default value, a switch, or a program's note that it made the file. */
export const isStockValue = (value: string): boolean => STOCK_VALUE.test(value) || MAKERS_NOTE.test(value);

/** A few common words, such as "Quick search", which a page hides until its script has loaded. */
export function isInterfaceLabel(text: string): boolean {
  const words = text.match(/[\p{L}\d]+/gu) ?? [];
  return words.length <= 3 && words.every((word) => factsOf(word).isVeryCommon);
}

/** Kinds that tell something only by their text. */
const NEED_TEXT = new Set(['property', 'reviewer', 'leftover']);

/** The item without its boilerplate lines, or undefined if nothing of interest is left. */
export function withoutBoilerplate(item: HiddenItem): HiddenItem | undefined {
  const { kind, label } = item;
  // Binary data that no reader understood is delivered as text too.
  let lines = item.lines.filter((line) => !line.includes('\0'));
  if (kind === 'property' || kind === 'reviewer') lines = [...new Set(lines)].filter((line) => !isStockValue(line));
  if (kind === 'leftover') lines = lines.filter((line) => /[\p{L}\d]{4}|\p{Ideographic}/u.test(line));
  // A bullet or the field for a slide's number.
  const isSign = (line: string): boolean => !/[\p{L}\d]/u.test(line);
  if ((kind === 'hidden-text' || kind === 'covered-text') && lines.length > 0 && lines.every(isSign)) return undefined;
  // Most photographs have a thumbnail. It is on the contact sheet, and is listed here only if it shows text.
  const needsText = NEED_TEXT.has(kind) || (kind === 'attachment' && /thumbnail|preview/.test(label));
  return lines.length > 0 || !needsText ? { ...item, lines } : undefined;
}
