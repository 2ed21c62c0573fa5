// The places where a client's name is expected. There, a word is a name even if grammar or title case gave it its capital.
import { isLegalForm } from '../../words/name-words.ts';
import { factsOf } from '../../words/words.ts';
import type { Span } from '../edges.ts';
import { standsInProse } from './neighbours.ts';

/** "Client: Block", in a form, a table row or a data file. */
const LABEL =
  /\b(?:client|customer|company|account|partner|vendor|supplier|employer|tenant|organi[sz]ation|code ?name|author|maintainer)s?(?:[ _-]?(?:name|email))?["'*]* ?[:=|][ \t"'*]*$/i;

/** "Copyright 2011 Block" and "How We Helped Block". */
const WORDS_BEFORE = /(?:(?:copyright|\(c\)|©) (?:\d{4}(?:[-\u2013,] ?\d{2,4})*,? )?|\b(?:helped|billed|invoiced) )$/i;

/** "Block logo" and "Block-case-study.pdf". */
const WORDS_AFTER = /^[ _-](?:logo|case[ _-]stud(?:y|ies)|success[ _-]story|testimonial|nda|rfp|invoice)(?![a-z])/i;

const LIST_HEADING = /\b(?:customers|clients|partners|sponsors|trusted by|used by)\b(.*)$/is;
const TAG = /<[^<>]*>|^[^<>]*>|<[^<>]*$/g;
const ITEM_BREAK = /[\n\t|•]/;

const itemsOf = (text: string): string[] =>
  text
    .replace(TAG, '\n')
    .split(ITEM_BREAK)
    .map((item) => item.replace(/^[\s*+:-]+|[\s*]+$/g, ''));

function isPlainlyCompany(item = ''): boolean {
  const { isBrand, isEveryday, isTechnical, isCommonName, isPlace } = factsOf(item);
  const isBrandAlone = isBrand && !(isEveryday || isTechnical || isCommonName || isPlace);
  return /^\p{Lu}/u.test(item) && (isBrandAlone || isLegalForm(/ (\p{Lu}\S{2,})$/u.exec(item)?.[1] ?? ''));
}

/** A whole item of a list that is headed "Our customers", or whose items on both sides are companies. */
function isInListOfCompanies({ before, after }: Span): boolean {
  if (!/^[ *]*(?:[\r\n\t|<]|$)/.test(after)) return false;
  const earlier = itemsOf(before);
  if (earlier.at(-1) !== '') return false;
  const sinceHeading = LIST_HEADING.exec(earlier.join('\n'))?.[1];
  if (sinceHeading !== undefined && !/(?<!\p{L})\p{Ll}{4}|\.\s+\p{Ll}/u.test(sinceHeading)) return true;
  const neighbours = [earlier.findLast(Boolean), itemsOf(after).find(Boolean)].filter(Boolean);
  return neighbours.length > 0 && neighbours.every(isPlainlyCompany);
}

export function isInClientContext(span: Span): boolean {
  const before = span.before.slice(-40);
  if (WORDS_AFTER.test(span.after)) return true;
  return standsInProse(span) && (LABEL.test(before) || WORDS_BEFORE.test(before) || isInListOfCompanies(span));
}

/** A folder such as clients/block/ names a client in any case. */
export const isClientFolder = ({ before, after }: Span): boolean =>
  /(?:^|[^a-z])(?:clients|customers|tenants)[/\\]$/i.test(before) && /^[/\\]/.test(after);
