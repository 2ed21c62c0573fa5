import { lastUpTo, type Page, sentenceAfter, sentenceBefore } from '../pages/page.ts';

/** The paths and headings of text that speaks of the past or of plans, and so may name what the source lacks. */
export const ABOUT_THE_PAST =
  /change[-_ ]?(?:log|s\b)|(?:^|\/|version |release )history\b|release[-_ ]?notes|what'?s[-_ ]?new|migrat|upgrad|deprecat|breaking|legacy|removed|\b(?:blogs?|news|_?posts|releases|announcements?|archived?|adrs?|rfcs?|proposals?|decisions|versioned_\w+|v\d+(?:\.\w+)*)\/|(?:^|\/)(?:news|releases|roadmap|todo|v?\d+(?:\.\w+)+)\.\w+$|[-_]versions\./i;

/** Words by which a sentence speaks of the past. */
export const PAST_WORDS =
  /\b(?:removed|deprecat\w+|renamed|formerly|previously|no longer|used to be|legacy|obsolete|superseded|replaced (?:by|with)|dropped|prior to|(?:old(?:er)?|earlier|previous)(?: \S+)? (?:versions?|releases?|names?)|originally|historical\w*|(?:before|until|up to) (?:\S+ )?v?\d|(?:was|were) (?:called|named|known))\b/i;

/** The paths of pages for those who work on the project itself. Elsewhere, usual scripts and paths are the reader's own. */
export const FOR_CONTRIBUTORS =
  /contribut|develop|hacking|architect|internals|releas|publishing|maintain|agents\.md|claude\.md|copilot|(?:^|\/)(?:scripts|tools|dev|\.github)\//i;

/** Tells whether a place speaks of the past, by its sentence or the headings above it. A code block goes with the paragraph before it. */
export function pastTest(page: Page): (offset: number, isBlock?: boolean) => boolean {
  const { text, headings } = page;
  let pastLevel = Infinity;
  const sections = headings.map(({ level, start, end }) => {
    const words = text.slice(start, end);
    // A short note such as "Removed in 8.0" may stand right under the heading.
    const note = /^\s*(.{0,100})\n/.exec(text.slice(end, end + 110))?.[1] ?? '';
    const isPast =
      ABOUT_THE_PAST.test(words) ||
      (level > 1 && /^\W*(?:\w+\W+)?(?:removed|deprecated)\b/i.test(note)) ||
      /^\W*(?:version )?v?\d+\.\d+\.\d/i.test(words);
    if (level <= pastLevel) pastLevel = isPast ? level : Infinity;
    return pastLevel < Infinity;
  });
  return (offset, isBlock = false) => {
    if (sections[lastUpTo(headings.length, (index) => headings[index]?.start, offset)]) return true;
    if (!isBlock)
      return PAST_WORDS.test(sentenceBefore(page, offset) + sentenceAfter(page, offset).split(/, (?:al)?though /)[0]);
    const paragraphs = text.slice(Math.max(0, offset - 400), offset).split('\n');
    return PAST_WORDS.test(paragraphs.at(-2) ?? '');
  };
}
