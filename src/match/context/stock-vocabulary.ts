import type { PlaceKind } from '../../extract/places.ts';
import type { Span } from '../edges.ts';
import type { Form } from '../forms.ts';
import { isOrdinary } from '../names/word-forms.ts';

/** What formats and build tools write into everyone's files. A vendor's name in one of these names no client. */
const STOCK_PHRASES = [
  // Standard namespaces and document types.
  /\bschemas[.-]microsoft[.-]com\b|\b(?:ns|xmp)\.adobe\.com\b|\bwww\.apple\.com\/DTDs\b|-\/\/Apple(?: Computer)?\/\/DTD|\bns\.(?:apple|google)\.com\b/,
  /\bschemas\.(?:android|google)\.com\b|\bvocabulary\.itunes\.apple\.com\b|\bxmlns\.oracle\.com\b|\bjava\.sun\.com\/(?:xml|dtd)\b|\badobe:(?:ns:meta|docid)\b/,
  /\bdeveloper\.apple\.com\/namespaces\b|-microsoft-c(?:om:office\b|=)|\bMicrosoft\.Container\.|\bIPM\.Microsoft Mail/,
  // What mail programs and servers write into every message.
  /\bwith Microsoft (?:SMTP|Exchange)|\bMicrosoft Mail Internet Headers|\bX-(?:Microsoft|Google|Apple)-|\bApple[- ]M(?:ail\b|essage framework)(?=[=-]| [(v])/,
  /\bmx\.(?:google|microsoft)\.com\b|\bmail-[\w-]+\.google\.com\b|\bd=(?:google|microsoft)\.com;\s+(?:s=arc|cv=)|\bGoogle Transport Security/,
  // Media types, and the names of attributes and style properties.
  /\b(?:application|image)\/(?:vnd\.|x-)[\w.+-]+|\bapple-(?:touch-(?:icon|startup-image)|mobile-web-app|converted-space|tab-span|style-span|interchange)/,
  /DXImageTransform\.Microsoft|\bMicrosoft\.XMLHTTP|\bAppleWebKit\b|\bcom\.apple\.(?:quarantine|provenance|metadata|FinderInfo|ResourceFork|quicktime|lastuseddate)/,
  // The fonts in every style sheet.
  /-apple-system\b|\bApple (?:Color Emoji|SD Gothic|Symbols|LiGothic)\b|\bMicrosoft (?:YaHei|JhengHei|Sans Serif|Himalaya|Yi Baiti|Uighur|Tai Le|New Tai Lue)\b/,
  // The stock notices of PDF's character maps and of colour profiles.
  /\bAdobe[- ](?:Identity|Japan1|GB1|CNS1|Korea1|UCS|Standard|Glyph List|RGB)\b|\bAdobeStandardEncoding\b|\bAdobe XMP Core\b|%!PS-Adobe/,
  /\/Registry ?\(Adobe\)|Software\WAdobe ImageReady|\bcgi\.adobe\.com\/special\/acrobat|\bcrl\.adobe\.com\b/,
  /Copyright \(c\) 1998 Hewlett-Packard Company/,
  // The folders of Windows and Office, which stand in the paths that a document keeps.
  /[\\/]Microsoft(?:[\\/](?:Windows|Word|Excel|Templates)|(?: |%20)Office)[\\/]/,
  // The producer of an HTML mail or a JPEG, and the sample addresses of templates.
  /(?:Generator|Originator)"? content="?Microsoft|\bAdobe_CM\b|File written by Adobe Photoshop|\b(?:example\.|someone@)microsoft\.com/,
  // The printers that come with Windows.
  /\bMicrosoft XPS Document (?:Writer|Converter)|\bSend[ _]to[ _]Microsoft[ _]OneNote/,
  // What Office calls an embedded part, a printed document and a user without a name, and Google Slides a shape.
  /(?<![a-z])Microsoft_(?:Office_)?(?:Excel|Word|PowerPoint|Visio)[\w-]|\bMicrosoft (?:Word|PowerPoint) - |\bGoogle Shape;/,
  /\bMicrosoft Office9?[ -]?(?:User\b|Anwender|用户|ユーザー)|\b(?:Utilisateur|Usuario) de Microsoft Office\b/,
];

/** Producers and notices, as they stand among the raw strings of a binary document. */
const NOTICES = [
  /(?:Microsoft|MS)\W{0,3}(?:Office|Word|Excel|PowerPoint|Visio|Macintosh|Graph|Equation|Forms|Exchange|Outlook|Shared|Windows|MimeOLE|SMTP|XPS|Print to PDF|Project|Publisher|Works|Entourage|MacOutlook|Visual|OneNote|Clip|Photo|JET)/,
  /Microsoft(?: supplied font| group of companies| product|: )|\(Microsoft\)|microsoft\.com\/(?:typography|pki)|\.(?:OLB|DLL|EXE)#Microsoft|trademark of \w+(?: \w+){0,2}/,
  /HP (?:Color )?(?:(?:Laser|Desk|Office)Jet|Universal Print|CLJ|Photosmart|ENVY)|IBM Infoprint/,
  /\b(?:19|20)\d\d Microsoft Corporation\. All/,
  /Adobe (?:Acrobat|Photoshop|ImageReady|Illustrator|InDesign|Reader|LiveCycle|PDF|Interactive Forms)|(?:Copyright|\(c\)|©)[\d ,-]{0,16}\w+(?: \w+){0,2}/,
];

/** Short words of formats and protocols that are also companies' names. */
const TERMS = [
  // Word's default style of citations, the names that PDF writers give to fonts, and ciphers.
  /StyleName="APA|\bAPA\w*\.xsl|(?<!\S)F\d+(?:\.\d)?(?!\S)|rsaAES|(?:RSA|DSA|TLS|WITH)[-_]AES/,
  // All the text of a JPEG's colour marker.
  /^\s*Adobe\s*$/,
];

const anyOf = (patterns: readonly RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'gi');
const [STOCK, NOTICE, TERM] = [anyOf(STOCK_PHRASES), anyOf(NOTICES), anyOf(TERMS)];

/** The makers of formats, programs, fonts and colour profiles, and those who sign their files. */
const VENDOR =
  /^(?:microsoft|adobe|apple|google|android|oracle|sun|hewlett|packard|hp|redhat|monotype|linotype|agfa|verisign|ibm|intel|mozilla|kingsoft|bitstream|artifex)(?:micro)?(?:packard|systems|computer|typography|imaging|software)?(?:inc|incorporated|corp|corporation|company|co|llc|ltd|plc|gmbh)?$/;

/** Whether a name, in lower case and without separators, is one of those that the stock phrases hold. */
export const namesVendor = (symbols: string): boolean => VENDOR.test(symbols);

function liesIn(phrases: RegExp, { before, matched, after }: Span): boolean {
  for (const { index, 0: phrase } of (before + matched + after).matchAll(phrases)) {
    if (index <= before.length && index + phrase.length >= before.length + matched.length) return true;
  }
  return false;
}

/** Whether a match lies inside a format's fixed vocabulary, in any kind of place. */
export const isStockVocabulary = (span: Span): boolean => liesIn(STOCK, span);

/**
 * Whether a match is the format's own word. An extractor that parses markup gives all that an author can set another
 * kind of place, so a vendor or an everyday word that is left in it is nobody's client. Settings and the raw strings of
 * a secondary reading may hold anything, so there it takes a producer's name or a notice.
 */
export function isFormatsOwnWord(span: Span & { form?: Form }, kind?: PlaceKind, isSecondaryReading = false): boolean {
  if (kind !== 'markup' && kind !== 'internal-name') return false;
  // Nobody types markup, so a word there that is one letter off is another word, or a string that was cut short.
  if (kind === 'markup' && (span.form === 'misspelt' || liesIn(TERM, span))) return true;
  const isVendor = namesVendor(span.matched.toLowerCase().replace(/[^a-z]/g, ''));
  if (isSecondaryReading || kind !== 'markup') return isVendor && liesIn(NOTICE, span);
  return isVendor || isOrdinary(span.matched);
}
