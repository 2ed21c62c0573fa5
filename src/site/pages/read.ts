import { Refusal } from '../../refusal.ts';
import { withDeadline } from '../deadline.ts';
import { readText } from '../files.ts';
import { readHtml } from './html.ts';
import { isMarkdown, type Page } from './page.ts';

const MEGABYTE = 2 ** 20;
const HTML_LIMIT = 64 * MEGABYTE;
const MARKDOWN_LIMIT = 2 * MEGABYTE;

/** Reads a page from disk. What cannot be read as a page is refused. */
export async function readPage(file: string): Promise<Page> {
  const source = readText(file, { label: 'the page', limit: isMarkdown(file) ? MARKDOWN_LIMIT : HTML_LIMIT });
  if (source.includes('\0'))
    throw new Refusal('not-text', 'the page holds binary data', 'Save it as UTF-8, uncompressed.');
  if (!isMarkdown(file)) return readHtml(source);
  const { markdownToHtml } = await import('./markdown.ts');
  // remark takes quadratic time on some input, such as a paragraph of many thousand lines.
  const html = withDeadline(() => markdownToHtml(source, { isMdx: /x$/i.test(file) }), {
    what: 'reading the Markdown',
    remedy: 'Split the page, or check the built site.',
  });
  return readHtml(html, { isXml: true });
}
