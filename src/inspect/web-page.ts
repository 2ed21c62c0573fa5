// The parts of a web page or Markdown file that a reader does not see. Pages are given as byte strings.
import { decodeHTML } from 'entities/decode';
import type { Section } from '../extract/types.ts';
import { decoded } from './names/mention.ts';

export type PageType = 'markup' | 'markdown';

export function pageTypeOf(fileName: string): PageType | undefined {
  if (/\.(?:md|mdx|markdown)$/i.test(fileName)) return 'markdown';
  return /\.(?:x?html?|svg|vue|xml|rss)$/i.test(fileName) ? 'markup' : undefined;
}

const LONGEST_TAG = 1000;

/** Where the tag starts that has an offset among its attributes, or -1. */
export function tagStartAt(page: string, offset: number): number {
  for (let at = offset - 1; at >= Math.max(0, offset - LONGEST_TAG); at--) {
    const code = page.charCodeAt(at);
    if (code === 0x3e) break;
    if (code === 0x3c) return /^<[A-Za-z][\w:-]*\s+[\w:-]+[\s=>]/.test(page.slice(at, at + 100)) ? at : -1;
  }
  return -1;
}

/** The HTML `hidden` attribute, or an inline style or SVG attribute to the same effect. A tab is one click away. */
function hidesElement(tag: string): boolean {
  if (tag.includes('tabpanel') || tag.endsWith('/')) return false;
  return /\bdisplay(?::\s?|=")none/.test(tag) || /\shidden\b(?!-)/.test(tag.replace(/"[^"]*"|'[^']*'/g, ''));
}

/** Where the end tag starts of the element whose content starts at `from`, or -1. */
function endTagOf(page: string, name: string, from: number): number {
  const tags = new RegExp(String.raw`<(/?)${name}[\s>]`, 'gi');
  tags.lastIndex = from;
  let depth = 1;
  for (let tag = tags.exec(page); tag; tag = tags.exec(page)) {
    depth += tag[1] ? -1 : 1;
    if (depth === 0) return tag.index;
  }
  return -1;
}

/** What opens a part that is not seen. Seeking these is many times as fast as parsing every tag. */
const OPENING = String.raw`<!--|<script|<style|\shidden|display(?::\s?|=")none`;
const OPENINGS: Record<PageType, RegExp> = {
  markup: new RegExp(OPENING, 'g'),
  markdown: new RegExp(`${OPENING}|\`+|~~~+`, 'g'),
};

/** Comments, hidden elements, and scripts and styles, which have the kind `markup`. */
export function unseenPartsOf(page: string, type: PageType): Section[] {
  const parts: Section[] = [];
  const opening = OPENINGS[type];
  /** Endings that were sought in vain. Seeking them again would take quadratic time. */
  const missing = new Set<string>();
  function endOf(ending: string, seek: () => number): number {
    const end = missing.has(ending) ? -1 : seek();
    if (end < 0) missing.add(ending);
    return end;
  }
  function partAt(at: number, sign: string): Partial<Section> {
    const after = at + sign.length;
    const next = (ending: string): number => endOf(ending, () => page.indexOf(ending, after));
    if (sign === '<!--') return { from: after, to: next('-->'), kind: 'comment' };
    if (sign[0] === '<') return { from: after, to: next(`</${sign.slice(1)}`), kind: 'markup' };
    // Markdown shows its code as it stands, tags included.
    if (sign[0] === '`' || sign[0] === '~') return { to: next(sign) + sign.length };
    const start = tagStartAt(page, after);
    const [tag, name = ''] = (start >= 0 && /^<([\w:-]+)[^>]*/.exec(page.slice(start, after + LONGEST_TAG))) || [];
    if (!tag || !hidesElement(tag)) return {};
    const from = start + tag.length + 1;
    return { from, to: endOf(name, () => endTagOf(page, name, from)), kind: 'hidden-text' };
  }

  opening.lastIndex = 0;
  for (let sign = opening.exec(page); sign; sign = opening.exec(page)) {
    const { from = 0, to = -1, kind } = partAt(sign.index, sign[0]);
    if (to < opening.lastIndex) continue;
    if (kind) parts.push({ from, to, kind });
    opening.lastIndex = to;
  }
  return parts;
}

/** A comment that a generator writes: a browser condition, a directive, or a marker of one word. */
const STOCK_COMMENT = /^\s*(?:\[if |<!\[endif|\/?[\w$:.#[\]-]*\s*$|(?:prettier|markdownlint|eslint)-)/;

/** What a comment or a hidden element says. Empty if it is a generator's, or holds no text. */
export function wordingOf(page: string, { from, to, kind }: Section, mostBytes: number): string {
  const source = decoded(page.slice(from, Math.min(to, from + mostBytes)));
  if (kind === 'comment') return STOCK_COMMENT.test(source.slice(0, 200)) ? '' : source.trim();
  return decodeHTML(source.replace(/<(script|style)[\s\S]*?(?:<\/\1>|$)|<[^<>]*(?:>|$)/g, ' ')).trim();
}
