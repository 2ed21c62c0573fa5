// What programs write into every file, and what a report therefore leaves out.
import type { HiddenItem } from './hidden-items.ts';

const PROGRAMS = String.raw`microsoft|ms|office|word|excel|powerpoint|visio|outlook|adobe|acrobat|photoshop|libreoffice|openoffice|mac os|quartz|i?books|skia|chromium|reportlab|pptxgenjs|python-\w+|openpyxl|xlsxwriter|pandoc|apache poi|pdf(?:la)?tex|latex|calibri|cambria|arial|helv(?:etica)?|liberation`;

const NAMES_PROGRAM = new RegExp(String.raw`\b(?:${PROGRAMS})\b`, 'i');

/** Whether a name has a program or a font in it, as the names of styles, themes and embedded parts do. */
export const namesProgram = (text: string): boolean => NAMES_PROGRAM.test(text);

const STOCK_VALUE = new RegExp(
  String.raw`^\(?(?:true|false|\d{1,3}|untitled|anonymous|unspecified|unknown(?: author)?|none|author|admin(?:istrator)?|owner|(?:windows |microsoft office )?user|slide \d+|(?:(?:generated|created) (?:by|with) )?(?:${PROGRAMS})(?: presentation| document| \d\S*)?)\)?$`,
  'i',
);

/** A property's default value, or a switch. */
export const isStockValue = (value: string): boolean => STOCK_VALUE.test(value);

const NEED_TEXT = new Set(['property', 'reviewer', 'leftover']);

/** An item without what tells nothing, or nothing if that was all of it. */
export function withoutBoilerplate(item: HiddenItem): HiddenItem | undefined {
  const { kind, label } = item;
  // Unread bytes come as text too.
  let lines = item.lines.filter((line) => !line.includes('\0'));
  if (kind === 'property' || kind === 'reviewer') lines = [...new Set(lines)].filter((line) => !isStockValue(line));
  if (kind === 'leftover') lines = lines.filter((line) => /[\p{L}\d]{4}|\p{Ideographic}/u.test(line));
  // Most photographs have a thumbnail. It is on the contact sheet, and here only if it shows text.
  const needsText = NEED_TEXT.has(kind) || (kind === 'attachment' && /thumbnail|preview/.test(label));
  return lines.length > 0 || !needsText ? { ...item, lines } : undefined;
}
