import { escapeUTF8 as escaped } from 'entities/escape';
import GithubSlugger from 'github-slugger';
import type { Nodes } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';

const parser = unified().use(remarkParse).use(remarkGfm).freeze();

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=\S)(?:.*\n)*?\1[ \t]*(?=\n|$)/;
const MDX_SOURCE = /\{\/\*[\s\S]*?\*\/\}|^(?:import|export) .*/gm;
const OWN_ID = /\s*\{:?\s*#([^\s}]+)[^}]*\}\s*$/;

const ELEMENTS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  list: 'ul',
  listItem: 'li',
  tableCell: 'td',
  delete: 'del',
  code: 'pre',
  inlineCode: 'code',
  break: 'br',
};

const childrenOf = (node: Nodes): Nodes[] => ('children' in node ? node.children : []);
const wordsOf = (node: Nodes): string =>
  'value' in node && node.type !== 'html' ? node.value : childrenOf(node).map(wordsOf).join('');
const lineBreaksOf = (text: string): string => text.replace(/[^\n]+/g, '');

function definitionsIn(node: Nodes, urls = new Map<string, string>()): Map<string, string> {
  if (node.type === 'definition' && !urls.has(node.identifier)) urls.set(node.identifier, node.url);
  for (const child of childrenOf(node)) definitionsIn(child, urls);
  return urls;
}

/**
 * Markdown as HTML in which everything stands on the line that it came from, so that one reader serves both kinds of
 * page, and HTML inside Markdown counts as it would in a browser. Headings get the ids that GitHub gives them.
 */
export function markdownToHtml(source: string, { isMdx }: { isMdx: boolean }): string {
  const body = source.replace(/\r\n?/g, '\n').replace(FRONT_MATTER, lineBreaksOf);
  const root = parser.parse(isMdx ? body.replace(MDX_SOURCE, lineBreaksOf) : body);
  const definitions = definitionsIn(root);
  const slugger = new GithubSlugger();
  let html = '';
  let line = 1;
  const write = (text: string): void => {
    html += text;
    line += lineBreaksOf(text).length;
  };
  const urlOf = (node: { url: string } | { identifier: string }): string =>
    escaped('url' in node ? node.url : (definitions.get(node.identifier) ?? ''));

  const visit = (node: Nodes): void => {
    // Line breaks inside an end tag that closes nothing are seen by no one, even within a comment left open.
    const behind = (node.position?.start.line ?? 0) - line;
    if (behind > 0) write(`</wbr${'\n'.repeat(behind)}>`);
    let element = ELEMENTS[node.type];
    let attributes = '';
    if (node.type === 'heading') {
      const last = node.children.at(-1);
      const ownId = last?.type === 'text' ? OWN_ID.exec(last.value) : null;
      if (ownId && last?.type === 'text') last.value = last.value.slice(0, ownId.index);
      element = `h${node.depth}`;
      attributes = ` id="${escaped(ownId?.[1] ?? slugger.slug(wordsOf(node)))}"`;
    } else if (node.type === 'link' || node.type === 'linkReference') {
      element = 'a';
      attributes = ` href="${urlOf(node)}"`;
    } else if (node.type === 'image' || node.type === 'imageReference') {
      element = 'img';
      attributes = ` src="${urlOf(node)}" alt="${escaped(node.alt ?? '')}"`;
    }
    if (element) write(`<${element}${attributes}>`);
    if (node.type === 'code' && node.lang) write('\n');
    if ('value' in node) write(node.type === 'html' ? node.value : escaped(node.value));
    for (const child of childrenOf(node)) visit(child);
    if (element) write(`</${element}>`);
  };
  visit(root);
  return html;
}
