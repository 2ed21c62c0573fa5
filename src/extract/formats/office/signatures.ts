import { hasSignature } from '../../bytes/signature.ts';

export const COMPOUND_SIGNATURE = '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1';

const ROOT = /^[^<]{0,4}\s*(?:<[?!][^<]*)*<(?!html|svg)[\w.:-]+\s[^<]*/i;
const NAMESPACE =
  /xmlns[\w:.-]*=["'](?:http:\/\/(?:schemas\.openxmlformats\.org|purl\.oclc\.org\/ooxml|schemas\.microsoft\.com\/(?:office|DataMashup|xps)|schemas\.openxps\.org|openoffice\.org\/2000)|urn:oasis:names:tc:opendocument|urn:schemas-microsoft-com:(?:office|vml))/;

/** Whether the root element declares a namespace of an office suite, in UTF-8 or UTF-16. */
export function isOfficeXml(head: Buffer): boolean {
  if (!head.subarray(0, 8).includes('<')) return false;
  return NAMESPACE.test(ROOT.exec(head.toString('latin1', 0, 8192).replaceAll('\0', ''))?.[0] ?? '');
}

export const isRtf = (head: Buffer): boolean =>
  hasSignature(head, '{\\rtf') || hasSignature(head, '\xef\xbb\xbf{\\rtf');

/** RTF also stands after a blank line, in the cells of an export, and with its backslashes doubled in JSON. */
export const resemblesRtf = (head: Buffer): boolean => head.includes('\\rtf1');

const HEADER_BLOCK = /^(?:\xef\xbb\xbf)?(?:From \S+ .*\r?\n)?(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)+/gm;
const MAIL_HEADERS =
  /^(?:From|Date|Subject|Received|Message-ID|MIME-Version|Content-Type|Content-Transfer-Encoding):/gim;
const ENCODED = /^Content-Transfer-Encoding:|=\?[\w-]+\?[BQ]\?/im;
const LONGEST_MAIL_PREFACE = 8192;

/** The offset of the first block of lines that holds two of mail's usual headers, or -1. */
export function mailStart(head: Buffer): number {
  for (const { 0: block, index } of head.toString('latin1').matchAll(HEADER_BLOCK))
    if ((block.match(MAIL_HEADERS)?.length ?? 0) >= 2) return index;
  return -1;
}

export function isMail(head: Buffer): boolean {
  return /^(?:\xef\xbb\xbf)?(?:From |[\w-]+:)/.test(head.toString('latin1', 0, 80)) && mailStart(head) === 0;
}

/** A message with something to decode may follow other lines: a blank one, a log, or its length in Apple Mail's .emlx. */
export function resemblesMail(head: Buffer): boolean {
  const start = head.subarray(0, LONGEST_MAIL_PREFACE);
  const hasHeader = start.includes('From:') || start.includes('Received:');
  return hasHeader && mailStart(start) > 0 && ENCODED.test(head.toString('latin1'));
}
