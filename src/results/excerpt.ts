import { decodeHTMLStrict } from 'entities/decode';
import { oneLine, type Surroundings } from './context.ts';

const EXCERPT_SIDE = 70;
const LONGEST_MATCH_SHOWN = 400;

const INLINE_TAG = /<\/?(?:a|abbr|b|code|em|i|kbd|mark|s|samp|small|span|strong|su[bp]|tt|u|var)(?:\s[^<>]*)?>/gi;
/** Any other tag, a blank line, or the line that an extractor puts between unrelated texts. */
const BLOCK_END = /<\/?[a-z][\w:-]*(?:\s[^<>]*)?\/?>|\n\s*\n|\n[\u16dc0]\n|\0/i;
const UNCLOSED_TAG = /<\/?[a-z][\w:-]*(?:\s[^<>]*)?$/i;
const UNOPENED_TAG = /^[^<>]*">/;

/** The block of text around a match as a person reads it: on one line, without inline tags and entities. */
export function readableAround({ before, matched, after }: Surroundings): Surroundings {
  const openTag = /<[a-z][\w:-]*\s[^<>]*$/i.exec(before)?.[0];
  // A match in an attribute is shown with its tag.
  const head = openTag ?? before.replace(UNOPENED_TAG, '').replace(INLINE_TAG, '').split(BLOCK_END).at(-1);
  const tail =
    (openTag ? /^[^>]*>?/.exec(after)?.[0] : undefined) ?? after.replace(INLINE_TAG, '').replace(UNCLOSED_TAG, '');
  return {
    before: oneLine(decodeHTMLStrict(head ?? '')).trimStart(),
    matched: oneLine(matched).trim(),
    after: oneLine(decodeHTMLStrict(tail.split(BLOCK_END)[0] ?? '')).trimEnd(),
  };
}

/** The match among whole words, and where in that line it stands. */
export function excerptOf(surroundings: Surroundings): { excerpt: string; highlight: [number, number] } {
  let { before, matched, after } = readableAround(surroundings);
  // Text without spaces, such as Chinese or a URL, is cut between two characters.
  if (before.length > EXCERPT_SIDE) before = `…${before.slice(-EXCERPT_SIDE).replace(/^\S{0,30} |^\p{Cs}/u, '')}`;
  if (after.length > EXCERPT_SIDE) after = `${after.slice(0, EXCERPT_SIDE).replace(/ \S{0,30}$|\p{Cs}$/u, '')}…`;
  matched = matched.slice(0, LONGEST_MATCH_SHOWN);
  return { excerpt: before + matched + after, highlight: [before.length, before.length + matched.length] };
}
