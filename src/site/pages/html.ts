import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import {
  type Attributes,
  type ElementType,
  elementType,
  FORMULA_CLASS,
  isHidden,
  RAW_TEXT,
  urlsOfSrcset,
  urlsOfStyle,
} from './elements.ts';
import { type CodeBlock, type Link, lineAt, type Page, type Span } from './page.ts';

interface OpenElement {
  type: ElementType;
  hides: boolean;
  isCode: boolean;
  /** The anchors, heading and link words that end with it. */
  spans: Span[] | undefined;
}

/** Stands between blocks until the text is whole. A page that holds this character is refused before it gets here. */
const BLOCK_END = '\0';
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
const NEEDS_DECODING = /[&\u00ad\u200b\u2060\ufeff]/;
const DESCRIPTION = /^(?:(?:og|twitter):)?(?:description|title)$/i;
const REFRESH = /^[\s\d.]*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i;
const WAIVER = /^\s*site-honesty-ignore\b\s*([\w-]*)\s*:?([\s\S]*)/;
const PREVIEW = /^(?:og|twitter):image$/i;

/**
 * Builds a page from the tokenizer's events. It keeps its own stack of elements, since htmlparser2's parser takes three
 * times as long as its tokenizer, and quadratic time on deep nesting.
 */
class PageReader implements TokenizerCallbacks {
  readonly page: Page = {
    text: '',
    code: [],
    blocks: [],
    waivers: [],
    labels: [],
    lines: [],
    anchors: [],
    headings: [],
    links: [],
    hasScript: false,
  };
  private readonly source: string;
  private readonly isXml: boolean;
  private readonly types = new Map<string, ElementType>();
  private readonly stack: OpenElement[] = [];
  private readonly paragraph = this.typeOf('p');
  private readonly svg = this.typeOf('svg');
  private readonly math = this.typeOf('math');
  private readonly template = this.typeOf('template');
  private readonly button = this.typeOf('button');
  private readonly pre = this.typeOf('pre');
  /** The waivers that stand alone, each with the offset of the block that follows it. */
  private readonly leadingWaivers = new Map<Page['waivers'][number], number>();
  private block: CodeBlock | undefined;
  private text = '';
  private isAtBlockStart = true;
  private hiddenDepth = 0;
  private codeDepth = 0;
  private codeStart = 0;
  private line = 1;
  private lineEnd = -1;
  private textLine = 0;
  private tag = this.paragraph;
  private tagLine = 1;
  private isInTag = false;
  private attributes: Attributes = {};
  private attributeName = '';
  private attributeValue = '';

  constructor(source: string, isXml: boolean) {
    this.source = source;
    this.isXml = isXml;
    this.lineEnd = this.endOfLine(0);
  }

  private typeOf(name: string): ElementType {
    let type = this.types.get(name);
    if (!type) {
      const lower = name.toLowerCase();
      type = lower === name ? elementType(name) : this.typeOf(lower);
      this.types.set(name, type);
    }
    return type;
  }

  private endOfLine(from: number): number {
    const end = this.source.indexOf('\n', from);
    return end < 0 ? this.source.length : end;
  }

  /** Events come in order, so lines are counted once. */
  private lineOf(index: number): number {
    for (; this.lineEnd < index; this.line++) this.lineEnd = this.endOfLine(this.lineEnd + 1);
    return this.line;
  }

  ontext(start: number, end: number): void {
    if (this.hiddenDepth > 0) {
      if (this.stack.at(-1)?.type.name === 'title' && this.hiddenDepth === 1 && !this.isInForeignContext())
        this.label(decodeHTML(this.source.slice(start, end)));
      else if (this.stack.at(-1)?.type.name === 'style')
        for (const url of urlsOfStyle(this.source.slice(start, end))) this.link(url);
      return;
    }
    if (this.block) this.block.text += this.source.slice(start, end);
    let from = start;
    if (this.isAtBlockStart) while (from < end && this.source.charCodeAt(from) <= 32) from++;
    while (from < end) {
      const line = this.lineOf(from);
      const to = Math.min(end, this.lineEnd);
      if (line !== this.textLine) this.page.lines.push(this.text.length, line);
      this.textLine = line;
      const piece = this.source.slice(from, to);
      this.text += NEEDS_DECODING.test(piece) ? decodeHTML(piece).replace(INVISIBLE, '') : piece;
      if (to < end) this.text += ' ';
      this.isAtBlockStart = false;
      from = to + 1;
    }
  }

  onopentagname(start: number, end: number): void {
    this.tag = this.typeOf(this.source.slice(start, end));
    this.tagLine = this.lineOf(start);
    this.isInTag = true;
    this.attributes = {};
  }

  onattribname(start: number, end: number): void {
    this.attributeName = this.source.slice(start, end);
    this.attributeValue = '';
  }

  onattribdata(start: number, end: number): void {
    this.attributeValue += this.source.slice(start, end);
  }

  onattribend(): void {
    const { attributes, attributeName: name, attributeValue: value } = this;
    // Most attributes are classes, which need neither folding nor decoding.
    if (name === 'class') attributes.class ??= value;
    else attributes[name.toLowerCase()] ??= value.includes('&') ? decodeHTMLAttribute(value) : value;
  }

  onopentagend(): void {
    this.open();
    if (this.tag.isVoid) this.close();
  }

  onselfclosingtag(): void {
    this.open();
    if (this.tag.isVoid || this.isXml || this.isInForeignContext()) this.close();
  }

  onclosetag(start: number, end: number): void {
    const type = this.typeOf(this.source.slice(start, end));
    if (type.open > 0) this.closeThrough(type);
  }

  isInForeignContext(): boolean {
    return this.svg.open > 0 || this.math.open > 0;
  }

  oncomment(start: number, end: number, closing: number): void {
    if (end >= this.source.length) this.page.unclosed = 'a comment';
    const [, rule, reason = ''] = WAIVER.exec(this.source.slice(start, end - closing)) ?? [];
    if (rule === undefined) return;
    const line = this.lineOf(start);
    const waiver = { rule, reason: reason.replace(/\s+/g, ' ').trim(), line, lastLine: line };
    this.page.waivers.push(waiver);
    if (this.textLine !== line) this.leadingWaivers.set(waiver, this.text.length);
  }

  onend(): void {
    const last = this.stack.at(-1)?.type.name ?? '';
    if (this.isInTag || RAW_TEXT.has(last))
      this.page.unclosed = this.isInTag ? `the tag on line ${this.tagLine}` : `<${last}>`;
    while (this.stack.length > 0) this.close();
    this.page.text = this.text.replace(/[^\S ]/g, ' ').replaceAll(BLOCK_END, '\n');
    for (const [waiver, offset] of this.leadingWaivers) {
      const end = offset + (/^\s*.*/.exec(this.page.text.slice(offset))?.[0].length ?? 0);
      waiver.lastLine = Math.max(waiver.line + 1, lineAt(this.page, end - 1));
    }
  }

  private open(): void {
    const { tag: type, attributes, page } = this;
    this.isInTag = false;
    if (type.endsParagraph && this.paragraph.open > 0 && this.button.open + this.template.open === 0)
      this.closeThrough(this.paragraph);
    while (type.ends?.includes(this.stack.at(-1)?.type.name ?? '')) this.close();

    const hides = type.isUnseen || isHidden(attributes);
    const isCode = type.isCode || (attributes.class !== undefined && FORMULA_CLASS.test(attributes.class));
    if (hides) this.hiddenDepth++;
    if (type.isBlock) this.endBlock();
    if (type.isCell && this.hiddenDepth === 0) this.text += ' ';
    if (isCode && this.codeDepth++ === 0) this.codeStart = this.text.length;
    const element: OpenElement = { type, hides, isCode, spans: undefined };
    this.stack.push(element);
    type.open++;

    if (type === this.pre || this.block) this.openInBlock(type, attributes);

    // What a template holds is not part of the document.
    if (this.template.open > 0) return;
    const { id, name, href } = attributes;
    const start = this.text.length;
    const line = this.tagLine;
    if (attributes.style) for (const url of urlsOfStyle(attributes.style)) this.link(url);
    if (id) page.anchors.push(spanned(element, { id, line, start, end: start }));
    if (name && name !== id && type.name === 'a')
      page.anchors.push(spanned(element, { id: name, line, start, end: start }));
    if (type.headingLevel > 0 && this.hiddenDepth === 0)
      page.headings.push(spanned(element, { level: type.headingLevel, start, end: start }));
    if (type.name === 'a' && href !== undefined)
      page.links.push({ url: href, line, role: 'link', words: spanned(element, { start, end: start }) });
    else if (type.name !== 'span') this.readResources(type.name, attributes);
  }

  private openInBlock(type: ElementType, { class: classes = '' }: Attributes): void {
    this.block ??= { start: this.text.length, end: 0, line: this.tagLine, language: '', text: '' };
    if (type.name === 'br') this.block.text += '\n';
    else if (type.isCode) this.block.language ||= /\blang(?:uage)?-([\w+-]+)/.exec(classes)?.[1]?.toLowerCase() ?? '';
  }

  private closeBlock(block: CodeBlock): void {
    // As in a browser, a line break right after the start tag is not part of the text.
    const text = decodeHTML(block.text).replaceAll('\r\n', '\n');
    const skipped = Number(text.startsWith('\n'));
    this.page.blocks.push({ ...block, end: this.text.length, line: block.line + skipped, text: text.slice(skipped) });
    this.block = undefined;
  }

  private readResources(element: string, attributes: Attributes): void {
    const { href, src, srcset, content = '' } = attributes;
    if (element === 'script') this.page.hasScript = true;
    if (element === 'base') this.page.base ??= href;
    else if (element === 'link') {
      const rel = attributes.rel?.toLowerCase() ?? '';
      if (!/preconnect|dns-prefetch/.test(rel))
        this.link(href, rel === 'canonical' ? 'canonical' : rel.includes('stylesheet') ? 'asset' : 'link');
    } else if (element === 'meta') {
      const name = attributes.name ?? attributes.property ?? '';
      if (DESCRIPTION.test(name)) this.label(content);
      if (PREVIEW.test(name)) this.link(content);
      // Inside <noscript>, a refresh sends on only the few readers without scripts.
      if (attributes['http-equiv']?.toLowerCase() === 'refresh')
        this.link(REFRESH.exec(content)?.[1], this.hiddenDepth > 0 ? 'link' : 'redirect');
    } else {
      if (element === 'area' || this.svg.open > 0) this.link(href ?? attributes['xlink:href']);
      if (element === 'object') this.link(attributes.data);
      if (element === 'video') this.link(attributes.poster);
      if (element === 'img' && attributes.alt && this.hiddenDepth === 0) this.label(attributes.alt);
      this.link(src, element === 'script' ? 'asset' : 'link');
      if (srcset) for (const url of urlsOfSrcset(srcset)) this.link(url);
    }
  }

  private link(url: string | undefined, role: Link['role'] = 'link'): void {
    if (url) this.page.links.push({ url, line: this.tagLine, role });
  }

  private label(text: string): void {
    this.page.labels.push({ text: text.replace(/\s+/g, ' ').trim(), line: this.tagLine });
  }

  private endBlock(): void {
    if (this.isAtBlockStart || this.hiddenDepth > 0) return;
    this.text += BLOCK_END;
    this.isAtBlockStart = true;
  }

  private closeThrough(type: ElementType): void {
    for (const remaining = type.open - 1; type.open > remaining; ) this.close();
  }

  private close(): void {
    const element = this.stack.pop();
    if (!element) return;
    const end = this.text.length;
    element.type.open--;
    if (element.spans) for (const span of element.spans) span.end = end;
    if (element.isCode && --this.codeDepth === 0) this.page.code.push({ start: this.codeStart, end });
    if (this.block && this.pre.open === 0) this.closeBlock(this.block);
    if (element.type.isCell && this.hiddenDepth === 0) this.isAtBlockStart = false;
    if (element.type.isBlock) this.endBlock();
    if (element.hides) this.hiddenDepth--;
  }

  oncdata(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onattribentity(): void {}
  ontextentity(): void {}
}

function spanned<Item extends Span>(element: OpenElement, span: Item): Item {
  element.spans ??= [];
  element.spans.push(span);
  return span;
}

/** With `isXml`, any tag can close itself. */
export function readHtml(source: string, { isXml = source.startsWith('<?xml') } = {}): Page {
  const reader = new PageReader(source, isXml);
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: isXml }, reader);
  tokenizer.write(source);
  tokenizer.end();
  return reader.page;
}
