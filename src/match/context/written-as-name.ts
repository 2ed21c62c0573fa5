// Decides whether everyday words are written as a name: with a capital that grammar and title case do not explain.
import { isDescriptor, isJoiningWord, isLegalForm, isRoleWord, oneOf, opensObject } from '../../words/name-words.ts';
import { factsOf } from '../../words/words.ts';
import type { Span } from '../edges.ts';
import { isInClientContext } from './client-context.ts';
import {
  firstWordOf,
  isCapitalised,
  isInCapitals,
  isLowerCase,
  isWordSpace,
  lastWordOf,
  type Neighbour,
  opensSentence,
  standsInProse,
  textBefore,
} from './neighbours.ts';

/** Stands before the name of a type in code. */
const isDeclarationWord = oneOf(
  'class struct enum interface type trait impl extends implements import export return def function fn func module namespace throws instanceof public private static const void',
);

/** Follows the label of a control or the name of a type: "the Target column", "a Match object". */
const isLabelNoun = oneOf(`
  object objects class classes subclass instance instances type types method function module constructor interface parameter
  attribute argument property value node element tag key keys modifier tab menu button field column option dialog window
  pane panel section page header command mode flag setting box list widget item entry`);

/** What a company or a person does, and a thing does not. After one of these a capital is a name's, wherever it stands. */
const isAgentVerb = oneOf(`
  said says told asked announced signed renewed agreed acquired hired paid bought sold sued wants wanted approached
  confirmed complained cancelled canceled declined decided chose owes invoiced reported plans expects believes insisted`);

/** With 's after it, this is no possessive: "Here's how". */
const opensContraction = oneOf('here there that it let what who where how now');

/** Title case leaves these in lower case. */
const isSmallWord = oneOf('a an the and but or nor for of in on at to by with from into as via vs per over');

const isCalendarWord = oneOf(
  'monday tuesday wednesday thursday friday january february march april may june july august september october november december',
);

/** So long a line was wrapped, and did not end where it stops. */
const WRAPPED_LINE = 45;

const lineBefore = (before: string): string => before.slice(before.search(/[^\n\t|>]*$/));
const lineAfter = (after: string): string => after.slice(0, after.search(/[\r\n\t|<]|$/));

/** Whether the other words of its line are in title case. */
function isInTitle({ before, after }: Span): boolean {
  const line = `${lineBefore(before)} ${lineAfter(after)}`;
  const words = (line.match(/(?<![\p{L}'’])\p{L}+/gu) ?? []).filter((word) => !isSmallWord(word));
  return words.length >= 2 && !words.some(isLowerCase) && !/[,.]/.test(line.replace(/\d\./g, ''));
}

function followsLowerCase(before: string, previous: Neighbour): boolean {
  const { word, gap } = previous;
  if (word === '' || isDeclarationWord(word)) return false;
  if (/^,? \(?[*_[]{0,2}$|^[,;]\s+$|^ ?[/&] ?$/.test(gap))
    return isLowerCase(word) ? !gap.startsWith('/') : /[,/&]/.test(gap) && gap !== '/' && !/^\d/.test(word);
  if (!isLowerCase(word) || !isWordSpace(gap)) return false;
  return (
    !gap.includes('\n') ||
    isSmallWord(word) ||
    (lineBefore(textBefore(before, previous)).length >= WRAPPED_LINE && !/[*#]/.test(gap))
  );
}

/** "Yesterday Block renewed": the word before has its capital from the start of the sentence. */
function followsOpeningWord({ before, after }: Span, previous: Neighbour): boolean {
  const isOpening =
    isCapitalised(previous.word) && previous.gap === ' ' && opensSentence(lastWordOf(textBefore(before, previous)));
  return (
    isOpening &&
    factsOf(previous.word).isVeryCommon &&
    !factsOf(previous.word).isUsuallyName &&
    /^(?:['’]s)?(?: \p{Ll}|[,.?!])/u.test(after)
  );
}

/** In quotation marks a common word is mostly the label of a button, and an uncommon one a name. */
function isQuotedName({ matched }: Span, { word, gap }: Neighbour): boolean {
  return isLowerCase(word) && /^ ["“‘']$/.test(gap) && !factsOf(matched).isVeryCommon;
}

/** "Block Sizes" is a term or another name. "Target Australia" and "Block CEO" are the client. */
function continuesInTitleCase({ word, gap }: Neighbour): boolean {
  return (
    (gap === ' ' || gap === '-') &&
    isCapitalised(word) &&
    !isRoleWord(word) &&
    !factsOf(word).isPlace &&
    !isCalendarWord(word)
  );
}

/** "The Republic of Chile" and "the Dominican Republic". */
function isInPlaceName({ after }: Span, { word, gap }: Neighbour): boolean {
  return (
    gap === ' ' &&
    (/^the$/i.test(word) ? /^ of (?:the )?\p{Lu}/u.test(after) : isCapitalised(word) && factsOf(word).isPlace)
  );
}

/** Whether the case of a match is the name's: its own, or capitals for a name that is listed in them. */
function hasNameCase(matched: string, spelling: string): boolean {
  const words = matched.split(/[^\p{L}\p{M}\p{Nd}'’]+/u).filter((word) => !isJoiningWord(word) || word === matched);
  return (
    matched === spelling ||
    words.every(
      (word) => /^(?:\d|\p{Lu}$)/u.test(word) || isCapitalised(word) || (isInCapitals(word) && spelling.includes(word)),
    )
  );
}

/** "Block, Inc." and "Block Group", also where a sentence opens with it. */
function isFollowedByCompanyWord({ after }: Span): boolean {
  const { word, gap } = firstWordOf(after);
  return (
    /^,? $/.test(gap) &&
    /^\p{Lu}/u.test(word) &&
    ((isLegalForm(word) && !/^(?:As|Co|Limited)$/.test(word)) || /^(?:Group|Holdings)$/i.test(word))
  );
}

/** Whether a word that opens a sentence is a verb: "Block the port". */
function takesObject({ before, after }: Span): boolean {
  const { word, gap } = firstWordOf(after);
  return opensSentence(lastWordOf(before)) && gap === ' ' && opensObject(word);
}

/** A capitalised word of prose that is not plainly a verb. This is enough for the subject of a publication. */
export function isCapitalisedWord(span: Span): boolean {
  return (
    /^[\p{Lu}\d]/u.test(span.matched) && standsInProse(span) && !(factsOf(span.matched).isEveryday && takesObject(span))
  );
}

export function isWrittenAsName(span: Span, spelling: string): boolean {
  const { before, matched, after } = span;
  if (!/^[\p{Lu}\d]/u.test(matched)) return false;
  if (isInClientContext(span)) return true;
  if (!standsInProse(span)) return false;
  if (isFollowedByCompanyWord(span)) return true;
  const previous = lastWordOf(before);
  const next = firstWordOf(after);
  const { isUsuallyName, isVeryCommon, isEveryday, isTechnical } = factsOf(matched);
  const isPhrase = /\s/.test(matched);
  if (isEveryday && isInPlaceName(span, previous)) return false;
  if ((isEveryday || isTechnical || isPhrase) && next.gap === ' ' && isLabelNoun(next.word)) return false;
  // Grammar gives no capital to a word that seldom has another use than as a name.
  if (!isPhrase && /^\p{L}{2}/u.test(matched) && ((isUsuallyName && !isVeryCommon) || !(isEveryday || isTechnical)))
    return !takesObject(span);
  if (!hasNameCase(matched, spelling)) return false;
  if (continuesInTitleCase(next) && !isDescriptor(next.word)) return false;
  if (isInTitle(span)) return false;
  const isInOtherName = isCapitalised(previous.word) && /^[ -]$/.test(previous.gap);
  if (isInOtherName) return followsOpeningWord(span, previous);
  // Grammar explains only the first capital.
  if (isPhrase || /^\p{Lu}{2}/u.test(matched)) return !isInCapitals(previous.word) && !isDeclarationWord(previous.word);
  return (
    followsLowerCase(before, previous) ||
    isQuotedName(span, previous) ||
    (/^['’]s \p{L}/u.test(after) && !opensContraction(matched)) ||
    (next.gap === ' ' && isAgentVerb(next.word))
  );
}
