import { Refusal } from '../../refusal.ts';
import { withDeadline } from '../deadline.ts';
import { readText } from '../files.ts';
import type { Dialect } from './dialects.ts';
import { readHtml } from './html.ts';
import { type Converted, isHtml, isRst, type Page } from './page.ts';

const MEGABYTE = 2 ** 20;
const HTML_LIMIT = 64 * MEGABYTE;
const SOURCE_LIMIT = 2 * MEGABYTE;

async function convert(file: string, source: string, dialect: Dialect): Promise<Converted> {
  if (isRst(file)) return (await import('./rst.ts')).rstToHtml(source);
  const { markdownToHtml } = await import('./markdown.ts');
  const isMdx = /x$/i.test(file) || dialect.name === 'docusaurus';
  // remark takes quadratic time on some input, such as a paragraph of many thousand lines.
  return withDeadline(() => markdownToHtml(source, dialect, { isMdx }), {
    what: 'reading the Markdown',
    remedy: 'Split the page, or check the built site.',
  });
}

/** Reads a page from disk. What cannot be read as a page is refused. */
export async function readPage(file: string, dialect: Dialect = { name: 'github' }): Promise<Page> {
  const source = readText(file, { label: 'the page', limit: isHtml(file) ? HTML_LIMIT : SOURCE_LIMIT });
  if (source.includes('\0'))
    throw new Refusal('not-text', 'the page holds binary data', 'Save it as UTF-8, uncompressed.');
  if (isHtml(file)) return readHtml(source);
  const { html, references, idCertainty } = await convert(file, source, dialect);
  const page = readHtml(html, { isXml: true });
  return { ...page, links: [...page.links, ...references], idCertainty };
}
