import type { Place } from '../../../places.ts';
import { byWord } from '../place.ts';
import { decode, type Tag } from './tokens.ts';

/** The attributes whose values an author writes, as `attribute` on any element or as `element@attribute`. */
const AUTHORED = byWord<Place>([
  ['author userName cmAuthor@name author@name person@displayName', { label: 'author', kind: 'reviewer' }],
  ['presenceInfo@userId person@userId author@userId', { label: 'account', kind: 'reviewer' }],
  ['userInfo@name fileSharing@userName refreshedBy', { label: 'user name', kind: 'property' }],
  ['absPath@url template@href template@title', { label: '', kind: 'property' }],
  [
    'descr alt docPr@title cNvPr@title tblCaption@val tblDescription@val altText altTextSummary',
    { label: '', kind: 'alt-text-or-link' },
  ],
  [
    'Relationship@Target a@href tooltip hyperlink@display fldSimple@instr table-source@href section-source@href',
    { label: '', kind: 'alt-text-or-link' },
  ],
  ['textpath@string sheet@name', { label: '', kind: 'body' }],
  ['hidden-text@string-value', { label: 'hidden text', kind: 'hidden-text' }],
  ['docVar@val tag@val connection sourceFile webPr@url dbPr@command', { label: '', kind: 'internal-name' }],
  ['s@v sheetName@val cacheField@name', { label: '', kind: 'chart-data' }],
  [
    `docPr@name cNvPr@name bookmarkStart@name bookmark@name bookmark-start@name definedName@name named-range@name
    property@name user-defined@name table@name table@displayName page@name section@name name@val alias@val
    theme@name clrScheme@name fontScheme@name custShow@name listItem@displayText listEntry@val lvlText@val
    prompt promptTitle error errorTitle formatCode formula string-value`,
    { label: '', kind: 'internal-name' },
  ],
]);

const NAMES = new Set([...AUTHORED.keys()].map((key) => key.split('@').at(-1)));
const ATTRIBUTE = new RegExp(`(?<=[\\s:])(${[...NAMES].join('|')})\\s*=\\s*(?:"([^"]+)"|'([^']+)')`, 'g');
/** What a program calls a new shape or sheet, such as "Chevron 5", a bookmark of its own, or its stock theme. */
const GENERATED_NAME =
  /^(?:[A-Z][\w :-]* \d+|(?:Table|Sheet|Image|page)\d+|_[\w.]+|(?:Libre)?Office(?: Theme)?|Google Shape;.*)$/;

const LINKED_FILE = /\/(attachedTemplate|externalLinkPath|xlPathMissing|oleObject)["']/;

/** Hands each value that an author wrote to `take`, and returns the rest of the tag, which is markup. */
export function takeAuthored({ name, raw }: Tag, take: (value: string, place: Place) => void): string {
  return raw.replace(ATTRIBUTE, (whole, key: string, double?: string, single?: string) => {
    const place = AUTHORED.get(`${name}@${key}`) ?? AUTHORED.get(key);
    const value = decode(double ?? single ?? '');
    if (!place || (key === 'name' && place.kind === 'internal-name' && GENERATED_NAME.test(value))) return whole;
    // A font's name in a workbook, and a link from one part to another.
    if (raw.startsWith('<name ')) return whole;
    if (key === 'Target' && !raw.includes('External')) return `"${value}"`;
    take(value, key === 'Target' && LINKED_FILE.test(raw) ? { label: '', kind: 'property' } : place);
    return '';
  });
}
