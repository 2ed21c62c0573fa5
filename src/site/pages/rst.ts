import { escapeUTF8 as escaped } from 'entities/escape';
import { headingIds } from './dialects.ts';
import type { Converted } from './page.ts';

const UNDERLINE = /^([=\-~^"'`#*+:._])\1{2,}\s*$/;
const LABEL = /^\.\. +_(`[^`]+`|[^:]+|_):\s*(\S*)/;
const DIRECTIVE = /^\.\. +(?:\|[^|]+\| +)?([\w:-]+)::\s*(.*)/;
const OPTION = /^:[\w-]+:(?: |$)/;
const LIST_ITEM = /^(?:[-*+]|\d+\.|#\.) +/;
/** A literal, or text in single backquotes with a role before it or an underscore after it. */
const INLINE = /``([\s\S]+?)``|(?::([\w:.+-]+):)?`([^`]+)`(_{0,2})|\*{1,2}(?=\S)|(?<=\S)\*{1,2}/g;

const CODE_DIRECTIVE =
  /^(?:code|code-block|sourcecode|parsed-literal|doctest|test\w+|ipython|math|raw|graphviz)$|:(?:example|run)$/;
/** Their content is about the past, or is not shown. */
const SKIPPED_DIRECTIVE = /^(?:version(?:added|changed|removed)|deprecated|todo|autosummary|meta|index)$/;
const FILE_DIRECTIVE = /^(?:image|figure|include|literalinclude)$/;

const indentOf = (line: string): number => line.search(/\S/);

/**
 * Reads the part of reStructuredText that the checks need: prose, headings, code, labels and links. Other markup stays as
 * text. Each line of the source gives one line of HTML.
 */
class RstWriter {
  readonly result: Converted = { html: '', references: [], idCertainty: 'incomplete' };
  private readonly lines: string[];
  private readonly output: string[];
  private readonly idsFor = headingIds({ name: 'sphinx' });
  private readonly underlines: string[] = [];

  constructor(source: string) {
    this.lines = source.replaceAll('\t', '        ').split(/\r\n?|\n/);
    this.output = this.lines.map(() => '');
    for (let at = 0; at < this.lines.length; ) at = this.readBlock(at);
    this.result.html = this.output.join('\n');
  }

  private text(at: number): string {
    return this.lines[at]?.trim() ?? '';
  }

  /** The first line after this one that is not indented under it. */
  private endOfBody(at: number, indent = indentOf(this.lines[at] ?? '')): number {
    let end = at + 1;
    while (end < this.lines.length && (this.text(end) === '' || indentOf(this.lines[end] ?? '') > indent)) end++;
    return end;
  }

  private put(at: number, html: string): void {
    for (const [index, line] of html.split('\n').entries()) this.output[at + index] += line;
  }

  /** Reads the block that starts on this line, and gives the line after it. */
  private readBlock(at: number): number {
    const line = this.text(at);
    if (line === '' || UNDERLINE.test(line)) return at + 1;
    if (/^\.\.(?: |$)/.test(line)) return this.readMarkup(at, line);
    if (UNDERLINE.test(this.text(at + 1))) {
      const mark = this.text(at + 1).charAt(0);
      if (!this.underlines.includes(mark)) this.underlines.push(mark);
      const element = `h${Math.min(this.underlines.indexOf(mark) + 1, 6)}`;
      this.put(at, `<${element} id="${escaped(this.idsFor(line).at(-1) ?? '')}">${this.inline(line, at)}</${element}>`);
      return at + 2;
    }
    let end = at + 1;
    while (this.text(end) !== '' && !LIST_ITEM.test(this.text(end)) && !this.text(end).startsWith('.. ')) end++;
    if (line.startsWith('>>>')) return this.putCode(at, end, 'python');
    const paragraph = this.lines.slice(at, end).join('\n').trim();
    this.put(at, `<p>${this.inline(paragraph.replace(LIST_ITEM, '').replace(/::$/, ':'), at)}</p>`);
    if (!paragraph.endsWith('::')) return end;
    const last = this.lines[end - 1] ?? '';
    return this.putCode(
      end,
      this.endOfBody(end - 1, indentOf(last) + (LIST_ITEM.exec(last.trim())?.[0].length ?? 0)),
      '',
    );
  }

  /** Reads a label, a directive or a comment. */
  private readMarkup(at: number, line: string): number {
    const end = this.endOfBody(at);
    const [, label, url] = LABEL.exec(line) ?? [];
    const [, name, argument = ''] = DIRECTIVE.exec(line) ?? [];
    if (label !== undefined) {
      if (url && !url.endsWith('_')) this.put(at, `<a href="${escaped(url)}"></a>`);
      return end;
    }
    if (name === undefined) {
      this.put(at, `<!--${escaped(line.slice(2))}-->`);
      return end;
    }
    let body = at + 1;
    while (body < end && OPTION.test(this.text(body))) body++;
    if (CODE_DIRECTIVE.test(name)) return this.putCode(body, end, argument);
    if (SKIPPED_DIRECTIVE.test(name)) return end;
    if (name === 'toctree') {
      for (; body < end; body++) this.refer(/([^<>]*)>?$/.exec(this.text(body))?.[1] ?? '', body, 'document');
      return end;
    }
    if (FILE_DIRECTIVE.test(name) && /^[^<]/.test(argument)) this.put(at, `<img src="${escaped(argument)}">`);
    else if (/^(?:py:)?(?:auto)?(?:function|class|method|attribute|data|exception|envvar|option)$/.test(name))
      this.put(at, `<p><code>${escaped(argument)}</code></p>`);
    else if (/^(?:note|warning|tip|important|seealso)$/.test(name)) this.put(at, `<p>${this.inline(argument, at)}</p>`);
    return body;
  }

  private putCode(from: number, to: number, language: string): number {
    let [start, end] = [from, to];
    while (start < end && this.text(start) === '') start++;
    while (end > start && this.text(end - 1) === '') end--;
    if (start === end) return to;
    const indent = indentOf(this.lines[start] ?? '');
    const code = this.lines.slice(start, end).map((line) => line.slice(Math.min(indent, Math.max(indentOf(line), 0))));
    this.put(start, `<pre class="language-${escaped(language)}">${escaped(code.join('\n'))}</pre>`);
    return to;
  }

  private refer(target: string, at: number, role: 'label' | 'document'): void {
    const url = target.replace(/\s+/g, ' ').trim();
    // A colon marks another project's page or label, and a star a glob.
    if (url !== '' && url !== 'self' && !/[:*]/.test(url)) this.result.references.push({ url, line: at + 1, role });
  }

  private inline(text: string, at: number): string {
    let html = '';
    let end = 0;
    let line = at;
    for (const { 0: whole, 1: literal, 2: role, 3: content, 4: underscore, index } of text.matchAll(INLINE)) {
      const before = text.slice(end, index);
      line += before.split('\n').length - 1;
      html += escaped(before);
      end = index + whole.length;
      const [, words = content ?? '', target] = /^([^<]*)<([^<>]+)>$/.exec(content ?? '') ?? [];
      if (role === 'ref' || role === 'doc') this.refer(target ?? words, line, role === 'ref' ? 'label' : 'document');
      if (underscore && target && !target.endsWith('_'))
        html += `<a href="${escaped(target.replace(/\s+/g, ''))}">${escaped(words)}</a>`;
      else if (underscore || role === 'ref' || role === 'doc') html += escaped(words);
      else if (literal ?? content) html += `<code>${escaped(literal ?? (target ?? words).replace(/^[~!]/, ''))}</code>`;
      line += whole.split('\n').length - 1;
      html += '\n'.repeat(whole.includes('\n') ? Math.max(0, line - at + 1 - html.split('\n').length) : 0);
    }
    return html + escaped(text.slice(end));
  }
}

export const rstToHtml = (source: string): Converted => new RstWriter(source).result;
