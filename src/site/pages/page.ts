export interface Link {
  url: string;
  line: number;
  /**
   * `asset` is a script or a stylesheet, and `redirect` a meta refresh. `label` and `document` are the targets of Sphinx's
   * `:ref:` and `:doc:`. `undefined` is the label of a Markdown reference that no line defines, and `misread` that of
   * a definition that Markdown takes for text.
   */
  role: 'link' | 'asset' | 'canonical' | 'redirect' | 'label' | 'document' | 'undefined' | 'misread';
  /** Where the words of an `<a>` stand in the page's text. */
  words?: Span;
}

export interface Span {
  start: number;
  end: number;
}

export interface Anchor extends Span {
  id: string;
  line: number;
}

export interface Heading extends Span {
  level: number;
}

/** A `<pre>`, or a block of code in a page's source. */
export interface CodeBlock extends Span {
  /** The line of the file on which its first line stands. */
  line: number;
  language: string;
  /** With its line breaks and indentation. */
  text: string;
}

/** A comment that waives a rule on the line that it shares, or else in the block after it. */
export interface InlineWaiver {
  rule: string;
  reason: string;
  line: number;
  lastLine: number;
}

/**
 * How well a source shows the ids of the built page. They are `guessed` where the generator's rule for headings is not
 * known, and `incomplete` where it adds more, as from an included file.
 */
export type IdCertainty = 'exact' | 'guessed' | 'incomplete';

/** Markdown or reStructuredText as HTML with the same line numbers, and what HTML cannot express. */
export interface Converted {
  html: string;
  references: Link[];
  idCertainty: IdCertainty;
}

/** What a reader sees of a page, and where it leads. Offsets count in `text`. */
export interface Page {
  /** One block a line. Inside a block, all white space is spaces. A cell starts with one. */
  text: string;
  /** The code samples, in order. */
  code: Span[];
  blocks: CodeBlock[];
  waivers: InlineWaiver[];
  idCertainty?: IdCertainty;
  /** Words shown outside the flow of the page: its title, description and alternative texts. */
  labels: { text: string; line: number }[];
  /** Pairs of an offset and the line of the file on which the text from there on stands. */
  lines: number[];
  anchors: Anchor[];
  headings: Heading[];
  links: Link[];
  base?: string;
  hasScript: boolean;
  /** What the file ends in the middle of, such as a comment. It swallowed whatever came after its start. */
  unclosed?: string;
}

export const isHtml = (path: string): boolean => /\.x?html?$/i.test(path);
export const isMarkdown = (path: string): boolean => /\.(?:md|mdx|markdown)$/i.test(path);
export const isRst = (path: string): boolean => /\.rst$/i.test(path);
/** A page as its author writes it, before any generator. */
export const isSourcePage = (path: string): boolean => isMarkdown(path) || isRst(path);
export const isPage = (path: string): boolean => isHtml(path) || isSourcePage(path);

/** The last of `length` ordered positions that lies at or before the offset, or -1. */
export function lastUpTo(length: number, positionAt: (index: number) => number | undefined, offset: number): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((positionAt(middle) ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function lineAt({ lines }: Page, offset: number): number {
  return lines[lastUpTo(lines.length / 2, (index) => lines[index * 2], offset) * 2 + 1] ?? 1;
}

/** The words of a sentence up to this offset. */
export const sentenceBefore = ({ text }: Page, offset: number): string =>
  text
    .slice(Math.max(0, offset - 200), offset)
    .split(/\n|[.!?;] /)
    .at(-1) ?? '';

/** The words of a sentence from this offset on. */
export const sentenceAfter = ({ text }: Page, offset: number): string =>
  text.slice(offset, offset + 200).split(/\n|[.!?;] /)[0] ?? '';

export function isCode({ code }: Page, offset: number): boolean {
  return offset < (code[lastUpTo(code.length, (index) => code[index]?.start, offset)]?.end ?? 0);
}

/** The part of the page that an anchor names: its element, or the section of the heading that it marks. */
export function scopeOf({ headings, text }: Page, anchor: Anchor): Span {
  const isEmpty = !/[\p{L}\p{N}]/u.test(text.slice(anchor.start, anchor.end));
  const heading = headings.find(({ start, end }) =>
    anchor.start >= start ? anchor.start < end : isEmpty && text.slice(anchor.end, start).trim() === '',
  );
  // A bare marker before ordinary text stands for what follows it, up to the next heading.
  if (!isEmpty && (!heading || anchor.end > heading.end + 1)) return anchor;
  const start = heading?.start ?? anchor.start;
  const next = headings.find((other) => other.start > start && other.level <= (heading?.level ?? 6));
  return { start, end: next?.start ?? text.length };
}
