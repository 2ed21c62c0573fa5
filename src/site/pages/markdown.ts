import { escapeUTF8 as escaped } from 'entities/escape';
import { slug as githubSlug } from 'github-slugger';
import type { Heading, Nodes, Text } from 'mdast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { type Dialect, headingIds, idCertaintyOf, toPlainMarkdown } from './dialects.ts';
import type { Converted } from './page.ts';

const parser = unified().use(remarkParse).use(remarkGfm).freeze();

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=\S)(?:.*\n)*?\1[ \t]*(?=\n|$)/;
/** Front matter with a title, or a line that opens with a tag of Hugo, Liquid or Jinja. */
const FOR_A_GENERATOR = /^(?:---|\+\+\+)\r?\n(?:.+\r?\n)*?title *[:=]|(?:^|\n)(?:\{\{[<%]|\{%-? )/;
const MDX_COMMENT = /\{\/\*([\s\S]*?)\*\/\}/g;
const MDX_CODE = /^(?:import|export) /;
/** An id in an attribute list, as in `{#id}` or `{: .wide #id }`. */
const OWN_ID = /\s*\\?\{:?\s*(?:\.[\w-]+\s+)*#([^\s}]+)[^}]*\}/g;
const TEMPLATE_TAG = /\{\{[^\n]*?(?:\}\}|$)|\{%[^\n]*?(?:%\}|$)|<%[^\n]*?%>/gm;
const TEMPLATED_LINK = / (?:href|src)="[^"\n]*\{[{%][^\n]*?[}%]\}[^"\n]*"/g;
const HTML_HEADING = /<h[1-6]([^<>]*)>([\s\S]{0,500}?)<\/h[1-6]>/gi;
/** `[words][label]` stays text when no line defines the label. `rows[i][j]` is not meant as a link. */
const UNDEFINED_REFERENCE = /(?<![\w\]\\)])\[(?=[^\]]*[a-z]{2})([^[\]^][^[\]]*)\]\[([^[\]^]*)\](?![[(])/gi;
/** `[tab][tab]` stands for keys to press. */
const KEY_NAME = /^(?:tab|enter|ctrl|shift|alt|esc|cmd)$/i;
const DEFINITION = /^[ \t]*\[(.+?)\]: /gm;
const MYST_LABEL = /^\((\S+)\)=\s*$/gm;
const MYST_ROLE = /\{(ref|doc)\}`(?:[^`<]*<)?([^`>]+)>?`/g;

const ELEMENTS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  list: 'ul',
  listItem: 'li',
  tableRow: 'tr',
  tableCell: 'td',
  delete: 'del',
  code: 'pre',
  inlineCode: 'code',
  break: 'br',
};

const childrenOf = (node: Nodes): Nodes[] => ('children' in node ? node.children : []);
const wordsOf = (node: Nodes): string =>
  'value' in node && node.type !== 'html' ? node.value : childrenOf(node).map(wordsOf).join('');
const withoutBrackets = (text: string): string => text.replace(/[[\]]/g, ' ');
const lineBreaksOf = (text: string): string => text.replace(/[^\n]+/g, '');

function definitionsIn(node: Nodes, urls = new Map<string, string>()): Map<string, string> {
  if (node.type === 'definition' && !urls.has(node.identifier)) urls.set(node.identifier, node.url);
  for (const child of childrenOf(node)) definitionsIn(child, urls);
  return urls;
}

/** Removes the attribute lists from a text, and gives the ids that they set. */
function takeOwnIds(node: Text): string[] {
  if (!node.value.includes('{')) return [];
  const ids = Array.from(node.value.matchAll(OWN_ID), ([, id = '']) => id);
  node.value = node.value.replace(OWN_ID, lineBreaksOf);
  return ids;
}

const anchorsFor = (ids: string[]): string => ids.map((id) => `<a id="${escaped(id)}"></a>`).join('');

/** Writes HTML in which everything stands on the line that it came from. */
class HtmlWriter {
  readonly result: Converted;
  private readonly source: string;
  private readonly dialect: Dialect;
  private readonly isMdx: boolean;
  private readonly definitions: Map<string, string>;
  private readonly idsFor: (heading: string) => string[];
  private line = 1;

  constructor(source: string, dialect: Dialect, isMdx: boolean) {
    this.source = source;
    this.dialect = dialect;
    this.isMdx = isMdx;
    this.idsFor = headingIds(dialect);
    this.result = { html: '', references: [], idCertainty: idCertaintyOf(source, dialect) };
    const root = parser.parse(source);
    this.definitions = definitionsIn(root);
    this.visit(root);
  }

  private write(text: string): void {
    this.result.html += text;
    this.line += lineBreaksOf(text).length;
  }

  private visit(node: Nodes): void {
    // Line breaks inside an end tag that closes nothing are seen by no one, even within a comment left open.
    const behind = (node.position?.start.line ?? 0) - this.line;
    if (behind > 0) this.write(`</wbr${'\n'.repeat(behind)}>`);
    if (node.type === 'paragraph') {
      if (this.isMdx && MDX_CODE.test(this.written(node))) return;
      this.findReferences(node);
    }
    const [element, attributes = '', opening = ''] = this.elementOf(node);
    if (element) this.write(`<${element}${attributes}>${opening}`);
    if (node.type === 'text') {
      this.write(anchorsFor(takeOwnIds(node)));
      this.write(escaped(this.withoutTemplateTags(node.value)));
    } else if (node.type === 'html') this.write(this.withForgeIds(this.withoutTemplateTags(node.value)));
    else if ('value' in node) this.write(escaped(node.value));
    for (const child of childrenOf(node)) this.visit(child);
    if (element) this.write(`</${element}>`);
  }

  private withoutTemplateTags(text: string): string {
    return this.dialect.hasTemplates ? text.replace(TEMPLATED_LINK, '').replace(TEMPLATE_TAG, '') : text;
  }

  /** GitHub gives a heading written in HTML its id too, and takes the `name` of any heading for one. */
  private withForgeIds(html: string): string {
    if (this.dialect.name !== 'github') return html;
    return html.replace(HTML_HEADING, (heading, attributes: string, content: string) => {
      const name = /\bname=["']?([^\s"']+)/.exec(attributes)?.[1];
      const words = content.replace(/<[^>]*>/g, '');
      // It does not count among the repeats, so that the Markdown headings keep the ids that other viewers give them.
      return anchorsFor([githubSlug(words.trim()), ...(name ? [name] : [])]) + heading;
    });
  }

  private written({ position }: Nodes): string {
    return this.source.slice(position?.start.offset, position?.end.offset);
  }

  private elementOf(node: Nodes): [element?: string, attributes?: string, opening?: string] {
    if (node.type === 'heading') {
      const [id = '', ...others] = this.idsOf(node);
      return [`h${node.depth}`, ` id="${escaped(id)}"`, anchorsFor(others)];
    }
    if (node.type === 'code') {
      const isFenced = /^(?:```|~~~)/.test(this.written(node));
      return ['pre', ` class="language-${escaped(node.lang ?? '')}"`, isFenced ? '\n' : ''];
    }
    if (!/^(?:link|image)/.test(node.type)) return [ELEMENTS[node.type]];
    const url = 'url' in node ? node.url : 'identifier' in node ? this.definitions.get(node.identifier) : '';
    const target = this.dialect.hasTemplates && url?.includes('{{') ? '' : escaped(url ?? '');
    return 'alt' in node ? ['img', ` src="${target}" alt="${escaped(node.alt ?? '')}"`] : ['a', ` href="${target}"`];
  }

  private idsOf(heading: Heading): string[] {
    const own = heading.children.flatMap((child) => {
      if (child.type === 'html') return /^<!--\s*#(\S+)\s*-->$/.exec(child.value)?.[1] ?? [];
      return child.type === 'text' ? takeOwnIds(child) : [];
    });
    const words = wordsOf(heading);
    if (this.dialect.hasTemplates && words.includes('{{')) this.result.idCertainty = 'incomplete';
    return own.length > 0 ? own : this.idsFor(this.dialect.name === 'github' ? words : words.trim());
  }

  /** One faulty definition turns all those after it into text, so a page's first is reported for all. */
  private addUndefined(label: string, line: number): void {
    const { references } = this.result;
    const definitions = [...this.source.matchAll(DEFINITION)];
    const definition = definitions.find(([, written = '']) => withoutBrackets(written) === label);
    if (!definition) references.push({ url: label, line, role: 'undefined' });
    // A definition right after a template's tag is found once the tag is filled in.
    else if (!this.dialect.hasTemplates && !references.some(({ role }) => role === 'misread')) {
      const lineOfDefinition = lineBreaksOf(this.source.slice(0, definition.index)).length + 1;
      references.push({ url: definition[1] ?? '', line: lineOfDefinition, role: 'misread' });
    }
  }

  private findReferences(paragraph: Nodes): void {
    const written = this.written(paragraph);
    const lineOf = (text: string, index: number): number => this.line + lineBreaksOf(text.slice(0, index)).length;
    const { references, idCertainty } = this.result;
    if (this.dialect.name === 'sphinx') {
      this.write(anchorsFor(Array.from(written.matchAll(MYST_LABEL), ([, label = '']) => label)));
      for (const { 1: role, 2: url = '', index } of written.matchAll(MYST_ROLE))
        references.push({ url, line: lineOf(written, index), role: role === 'ref' ? 'label' : 'document' });
    }
    if (!written.includes('][') || this.dialect.hasGlobalReferences || idCertainty === 'incomplete') return;
    // Whatever was parsed as code or as a link is masked, so that only brackets left as text remain.
    const masked = (node: Nodes): string => {
      if (node.type === 'text') return this.written(node);
      if (node.type === 'inlineCode') return withoutBrackets(this.written(node));
      const isWrapper = ['paragraph', 'strong', 'emphasis'].includes(node.type);
      return isWrapper ? childrenOf(node).map(masked).join('') : lineBreaksOf(this.written(node));
    };
    const text = masked(paragraph);
    for (const { 1: words = '', 2: label, index } of text.matchAll(UNDEFINED_REFERENCE))
      if (!KEY_NAME.test(words)) this.addUndefined(label || words, lineOf(text, index));
  }
}

/** Markdown as HTML, so that one reader serves both kinds of page, and HTML inside Markdown counts as in a browser. */
export function markdownToHtml(source: string, given: Dialect, { isMdx }: { isMdx: boolean }): Converted {
  // The generator's config may be in another repository.
  const dialect: Dialect =
    given.name === 'github' && FOR_A_GENERATOR.test(source) ? { name: 'other', hasTemplates: true } : given;
  const body = source.replace(/\r\n?/g, '\n').replace(FRONT_MATTER, lineBreaksOf);
  const plain = toPlainMarkdown(isMdx ? body.replace(MDX_COMMENT, '<!--$1-->') : body, dialect);
  return new HtmlWriter(plain, dialect, isMdx).result;
}
