import { hasSignature } from '../../bytes/signature.ts';
import type { Format } from '../../types.ts';
import { COMPOUND_SIGNATURE, isMail, isOfficeXml, isRtf, resemblesMail, resemblesRtf } from './signatures.ts';

const PACKAGE_PART =
  /\[Content_Types\]\.xml|_rels\/\.rels|docProps\/|mimetypeapplication\/|META-INF\/(manifest|container)\.xml/;
const PACKAGE_FOLDER = /^(word|xl|ppt|visio|customXml|Configurations2|OEBPS)\/|^(content|styles|mimetype)/;
const PACKAGE_NAME = /\.((do[ct]|xl[ast]|p[op]t|pps|ppa|sld|vs[dst])[xmb]|thmx|o?xps|o[dt][tspgf]|epub)$/i;

/** A package that passes for a plain zip is still read in full, since its XML parts are recognised by themselves. */
function isPackage(head: Buffer, name: string): boolean {
  if (!hasSignature(head, 'PK\x03\x04')) return false;
  const text = head.toString('latin1');
  return PACKAGE_NAME.test(name) || PACKAGE_FOLDER.test(text.slice(30, 50)) || PACKAGE_PART.test(text);
}

function isMetafile(head: Buffer): boolean {
  const isEnhanced = hasSignature(head, '\x01\0\0\0') && hasSignature(head, ' EMF', 40);
  const starts = ['\xd7\xcd\xc6\x9a\0\0', '\x01\0\x09\0\0\x03', '\x01\0\x09\0\0\x01', '\x02\0\x09\0\0\x03', 'VCLMTF'];
  return isEnhanced || starts.some((signature) => hasSignature(head, signature));
}

/** How the identifiers of a section and of a notebook's table of contents begin. */
const ONENOTE_SIGNATURES = ['\xe4\x52\x5c\x7b\x8c\xd8\xa7\x4d', '\xa1\x2f\xff\x43\xd9\xef\x76\x4c'];

export const OFFICE_FORMATS: readonly Format[] = [
  {
    id: 'office-package',
    accountsFor: ['bytes'],
    accepts: isPackage,
    load: () => import('./package/extract.ts'),
    canary: { file: 'office-package.xlsx', at: ['sheet Q3, cell B4', 'comment on cell A1'] },
  },
  {
    id: 'office-xml',
    accepts: isOfficeXml,
    load: () => import('./xml/extract.ts'),
    canary: { file: 'office-xml.fodt', at: ['paragraph 1', 'paragraph 2', 'comment 1'] },
  },
  {
    id: 'office-compound',
    accountsFor: ['parts'],
    accepts: (head) => hasSignature(head, COMPOUND_SIGNATURE),
    load: () => import('./compound/extract.ts'),
    canary: { file: 'office-compound.doc', at: ['paragraph 1', 'comment 1', 'document properties'] },
  },
  {
    id: 'rtf',
    accepts: isRtf,
    resembles: resemblesRtf,
    load: () => import('./rtf/extract.ts'),
    canary: { file: 'rtf.rtf', at: ['paragraph 1', 'footnote'] },
  },
  {
    id: 'mail',
    accountsFor: ['parts'],
    accepts: isMail,
    resembles: resemblesMail,
    load: () => import('./mail/extract.ts'),
    canary: { file: 'mail.eml', at: ['subject header', 'body', 'attachment note.txt'] },
  },
  {
    id: 'tnef',
    accountsFor: ['bytes'],
    accepts: (head) => hasSignature(head, '\x78\x9f\x3e\x22') && head[6] === 1,
    load: () => import('./mail/tnef.ts'),
    canary: { file: 'tnef.dat', at: ['subject', 'attachment 1'] },
  },
  {
    id: 'iwork',
    accepts: (head, name) => name.endsWith('.iwa') && head[0] === 0,
    load: () => import('./iwork.ts'),
    canary: { file: 'iwork.iwa', at: ['text'] },
  },
  {
    id: 'onenote',
    accepts: (head) => ONENOTE_SIGNATURES.some((signature) => hasSignature(head, signature)),
    load: () => import('./onenote.ts'),
    canary: { file: 'onenote.one', at: ['notes', 'embedded file 1'] },
  },
  {
    id: 'metafile',
    accepts: isMetafile,
    load: () => import('./metafile/extract.ts'),
    canary: { file: 'metafile.emf', at: ['drawn text'] },
  },
];
