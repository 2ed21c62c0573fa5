import type { Span } from '../edges.ts';
import { isOrdinary } from '../names/word-forms.ts';

/** What formats and build tools write into everyone's files. A vendor's name in one of these names no client. */
const STOCK_PHRASES = [
  // Standard namespaces and document types.
  /\bschemas[.-]microsoft[.-]com\b|\b(?:ns|xmp)\.adobe\.com\b|\bwww\.apple\.com\/DTDs\b|-\/\/Apple(?: Computer)?\/\/DTD|\bns\.(?:apple|google)\.com\b/,
  /\bschemas\.(?:android|google)\.com\b|\bxmlns\.oracle\.com\b|\bjava\.sun\.com\/(?:xml|dtd)\b|\badobe:(?:ns:meta|docid)\b/,
  // Media types, and the names of attributes and style properties.
  /\b(?:application|image)\/(?:vnd\.|x-)[\w.+-]+|\bapple-(?:touch-(?:icon|startup-image)|mobile-web-app|converted-space|tab-span|style-span|interchange)/,
  /DXImageTransform\.Microsoft|\bMicrosoft\.XMLHTTP|\bAppleWebKit\b|\bcom\.apple\.(?:quarantine|provenance|metadata|FinderInfo|ResourceFork|quicktime|lastuseddate)/,
  // The fonts in every style sheet.
  /-apple-system\b|\bApple (?:Color Emoji|SD Gothic|Symbols|LiGothic)\b|\bMicrosoft (?:YaHei|JhengHei|Sans Serif|Himalaya|Yi Baiti|Uighur|Tai Le|New Tai Lue)\b/,
  // The stock notices of PDF's character maps and of colour profiles.
  /\bAdobe[- ](?:Identity|Japan1|GB1|CNS1|Korea1|UCS|Standard|Glyph List|RGB)\b|\bAdobeStandardEncoding\b|\bAdobe XMP Core\b|%!PS-Adobe/,
  /Copyright \(c\) 1998 Hewlett-Packard Company/,
  // What Office calls embedded parts, printed documents and a user who gave no name, and Google Slides its shapes.
  /\bMicrosoft[_ ](?:Office[_ ])?(?:Excel|Word|PowerPoint|Visio)_[\w-]*(?:sheet|Document|Presentation|Slide|Drawing|Chart)/,
  /\bMicrosoft (?:Word|PowerPoint) - |\bMicrosoft Office[- ](?:User\b|Anwender|用户|ユーザー)|(?:Utilisateur|Usuario) de Microsoft Office|\bGoogle Shape;/,
];

const STOCK = new RegExp(STOCK_PHRASES.map(({ source }) => source).join('|'), 'gi');

/** Whether a name is one of those that the stock phrases hold. */
export const namesVendor = (symbols: string): boolean =>
  /^(?:microsoft|adobe|apple|google|android|oracle|sun|hewlett|packard)/.test(symbols);

/** Whether a match lies inside a format's fixed vocabulary. */
export function isStockVocabulary({ before, matched, after }: Span): boolean {
  for (const { index, 0: phrase } of (before + matched + after).matchAll(STOCK)) {
    if (index <= before.length && index + phrase.length >= before.length + matched.length) return true;
  }
  return false;
}

/** The makers of formats, fonts, colour profiles and the tools that write them. Their notices have no fixed wording. */
const TOOL_MAKER =
  /^(?:microsoft|adobe|apple|google|oracle|sun\W*micro|hewlett|packard|hp$|red\W*hat|monotype|linotype|agfa|verisign|ibm|intel$|intel\W|mozilla|kingsoft|bitstream|artifex)/i;

/**
 * Whether a name that matched in a format's own markup, where an author can set nothing, is the format's word: the
 * `Target` of a relationship, or the maker in a font's notice.
 */
export function isFormatsOwnWord(matched: string): boolean {
  return TOOL_MAKER.test(matched) || isOrdinary(matched);
}
