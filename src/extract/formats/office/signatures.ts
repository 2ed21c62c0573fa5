export const COMPOUND_SIGNATURE = '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1';

const ROOT = /^[^<]{0,4}\s*(?:<[?!][^<]*)*<(?!html|svg)[\w.:-]+\s[^<]*/i;
const NAMESPACE =
  /xmlns[\w:.-]*=["'](?:http:\/\/(?:schemas\.openxmlformats\.org|purl\.oclc\.org\/ooxml|schemas\.microsoft\.com\/(?:office|DataMashup|xps)|schemas\.openxps\.org|openoffice\.org\/2000)|urn:oasis:names:tc:opendocument|urn:schemas-microsoft-com:(?:office|vml))/;

/** Whether the root element declares a namespace of an office suite, in UTF-8 or UTF-16. */
export function isOfficeXml(head: Buffer): boolean {
  if (!head.subarray(0, 8).includes('<')) return false;
  return NAMESPACE.test(ROOT.exec(head.toString('latin1', 0, 8192).replaceAll('\0', ''))?.[0] ?? '');
}
