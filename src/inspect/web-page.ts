import type { Section } from '../extract/types.ts';

export const isWebPage = (fileName: string): boolean => /\.(?:x?html?|md|mdx|markdown|svg|vue)$/i.test(fileName);

/** A comment that a generator writes: a browser condition, a directive, or a marker of one word. */
const STOCK_COMMENT = /^\s*(?:\[if |<!\[endif|\/?[\w$:.#[\]-]*\s*$|(?:prettier|markdownlint|eslint)-)/;

/** The comments of a page that someone wrote. */
export function commentsIn(page: Buffer): Section[] {
  const comments: Section[] = [];
  for (let open = page.indexOf('<!--'), to = 0; open >= 0; open = page.indexOf('<!--', to)) {
    const from = open + '<!--'.length;
    to = page.indexOf('-->', from);
    if (to < 0) break;
    if (!STOCK_COMMENT.test(page.toString('latin1', from, Math.min(to, from + 200))))
      comments.push({ from, to, kind: 'comment' });
  }
  return comments;
}

const LONGEST_TAG = 1000;

/** Whether an offset lies within a tag, where a reader does not see it. */
export function isInTag(page: Buffer, offset: number): boolean {
  let hasAttribute = false;
  for (let at = offset - 1; at >= Math.max(0, offset - LONGEST_TAG) && page[at] !== 0x3e; at--) {
    hasAttribute ||= page[at] === 0x3d;
    if (page[at] === 0x3c) return hasAttribute && ((page[at + 1] ?? 0) | 0x20) >= 0x61;
  }
  return false;
}
