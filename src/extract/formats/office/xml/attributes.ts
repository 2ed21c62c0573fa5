import type { Place } from '../../../places.ts';
import { byWord } from '../place.ts';
import { withoutQuoting } from '../spreadsheet.ts';
import { isStockName } from '../stock-names.ts';
import { decode, type Tag } from './tokens.ts';

const SETTING: Place = { label: '', kind: 'internal-name' };

/** The attributes that have a kind of place of their own, as `attribute` on any element or as `element@attribute`. */
const AUTHORED = byWord<Place>([
  ['author userName cmAuthor@name author@name initials person@displayName', { label: 'author', kind: 'reviewer' }],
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
  ['docVar@val tag@val filter@val connection sourceFile webPr@url dbPr@command', { ...SETTING }],
  ['s@v sheetName@val cacheField@name', { label: '', kind: 'chart-data' }],
  ['name val value string-value formatCode formula', SETTING],
]);

/** The attributes whose values come from the format or its program: types, fonts, and references to other elements. */
const VOCABULARY = new RegExp(
  `^(?:${[
    // Namespaces, types and addresses within the package.
    String.raw`.*@(?:xmlns|Ignorable|Requires|[Tt]ype|\w+Type|media-type|TargetMode|Algorithm|PartName|Extension|full-path)`,
    String.raw`.*@(?:URI|uri|\w*[nN]amespace|schemaLocation|[pP]rog[iI][dD]|\w*Aspect|encoding|appName|providerId)`,
    '.*@(?:r|ref|sqref|[iI][dD]|styleId|presName|gfxdata|style|fmla|UnicodeString|Indices|Data|FontUri|path|d|U|N|\\w*(?:[hH]ash|[sS]alt)\\w*)',
    // Fonts, and uses of a style that is defined elsewhere.
    '.*@(?:ascii|hAnsi|cs|eastAsia|typeface|script|font-.*|.*style-name|.*[a-z]Style(?:Name)?|[sS]tyleName)',
    '(?:font|font-face|lsdException|compatSetting|feature|config-item.*|if|else|choose|forEach|layoutNode|element)@name',
    '(?:altName|rFont|mathFont|\\w+Style|basedOn|next|link|docPart\\w*)@val',
  ].join('|')})$`,
);

const ATTRIBUTE = /(?<=\s)(xmlns:)?(?:[\w.-]+:)?([\w.-]+)\s*=\s*(?:"([^"]+)"|'([^']+)')/g;
/** Words as people write them, unlike the format's own `lowerCamelCase` choices, numbers and hexadecimal codes. */
const WORDS = /(?<![\p{L}\d])(?:\p{Lu}\p{Ll}|(?![A-F]+(?![\p{L}]))\p{Lu}{2,}(?![\p{L}\d]))|\p{L}[ @]\p{L}|\P{ASCII}/u;
const LINKED_FILE = /\/(attachedTemplate|externalLinkPath|xlPathMissing|oleObject)["']/;

/** Where an attribute's value stands, unless it is markup. Words in an attribute that is not known count as an author's. */
function placeOfValue({ name, raw }: Tag, key: string, value: string): Place | undefined {
  const known = AUTHORED.get(`${name}@${key}`) ?? AUTHORED.get(key);
  if (key === 'Target' && known) {
    if (!raw.includes('External')) return undefined;
    return LINKED_FILE.test(raw) ? { label: '', kind: 'property' } : known;
  }
  if (known && known !== SETTING) return known;
  // Word's `val` is nearly always one of the format's own choices.
  const isChosen = known && key !== 'val' ? /\p{L}{2}/u.test(value) : WORDS.test(value);
  // In a workbook, an element called `name` gives a font.
  if (!isChosen || raw.startsWith('<name ') || VOCABULARY.test(`${name}@${key}`)) return undefined;
  return isStockName(value) ? undefined : SETTING;
}

/** Hands each value that an author wrote to `take`, and returns the rest of the tag, which is markup. */
export function takeAuthored(tag: Tag, take: (value: string, place: Place) => void): string {
  return tag.raw.replace(
    ATTRIBUTE,
    (whole, namespace = '', key: string, double: string | undefined, single: string | undefined, at: number) => {
      const written = decode(double ?? single ?? '');
      const value = key === 'formatCode' ? withoutQuoting(written) : written;
      const place = !namespace && placeOfValue(tag, key, value);
      if (!place) return whole;
      const end = at + whole.length - 1;
      take(value, {
        ...place,
        tagSides: [tag.raw.slice(0, end - (double ?? single ?? '').length), tag.raw.slice(end)],
      });
      return whole.slice(0, whole.indexOf('='));
    },
  );
}
