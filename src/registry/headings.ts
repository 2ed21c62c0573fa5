import { plainWord } from '../words/words.ts';

/** What a column of a spreadsheet holds. */
export type ColumnKind =
  'name' | 'other-names' | 'person' | 'given-name' | 'middle-name' | 'surname' | 'website' | 'email';

/** A heading as lower-case words: "Account_Name__c", "AccountName" and "Account name*" are all "account name". */
export function plainHeading(cell: string): string {
  return plainWord(cell.replace(/__c$/, '').replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'))
    .replace(/\(s\)|['’]s\b/g, '')
    .replace(/[^\p{L}\p{Nd}]+/gu, ' ')
    .trim();
}

const ORGANISATION =
  'accounts?|clients?|customers?|compan(?:y|ies)|organi[sz]ations?|org|business(?:es)?|partners?|vendors?|suppliers?|' +
  'firms?|employers?|entit(?:y|ies)|brands?|projects?|code ?names?|prospects?|(?:counter|opposing )part(?:y|ies)|subsidiar(?:y|ies)|' +
  'institutions?|investors?|donors?|tenants?|sponsors?|issuers?|' +
  'firma|firmen|kunden?|unternehmen|societe|entreprise|raison sociale|empresa|cliente|azienda|klant|bedrijf|selskap|foretag|kund';
const PERSON =
  'contacts?|persons?|people|employees?|patients?|participants?|members?|attendees?|ansprechpartner|kontakt(?:person)?';
const QUALIFIER =
  '(?:parent|primary|secondary|main|key|end|legal|billing|current|associated|related|client|customer|company)';
const NAME = 'names?|navn|namn|naam|nom|nombre|nome|nazwa';

/** Columns about the list's keeper and the bookkeeping of a record, whatever else their headings say. */
const NOT_A_CLIENT =
  /\b(?:id|ids|no|nr|number|owner|manager|rep|by|assigned|type|status|stage|date|since|source|count|size|tier|opt|bounced|verified|linked ?in|twitter|facebook|logo|photo|file|sheet|user|street|city|country|region|state|product|plan|campaign|opportunity|deal|role|job|bank|industry|sector)\b/;

/** The first that fits a heading decides. */
const KINDS: [ColumnKind, RegExp][] = [
  ['email', /\b(?:e ?mails?|e ?post|courriel)\b(?! domain)|^mail$/],
  ['website', /\b(?:web ?sites?|web ?seite|web|urls?|domains?|home ?page|www)\b/],
  ['given-name', /\b(?:first|given|fore) ?names?$|^(?:first|fname|vorname|prenom|fornavn|fornamn|voornaam)$/],
  ['middle-name', /\bmiddle (?:names?|initials?)$|^middle$/],
  [
    'surname',
    /\b(?:last|family|sur) ?names?$|^(?:last|lname|nachname|familienname|nom de famille|apellidos?|cognome|etternavn|efternamn|achternaam)$/,
  ],
  [
    'other-names',
    /\b(?:former|previous|prior|old|other|alternat\w+|short|trad(?:e|ing)|maiden)\b.*\bnames?$|\b(?:alias(?:es)?|a ?k ?a|d ?b ?a|f ?k ?a|formerly|known as|trading as|abbreviation|acronym)\b/,
  ],
  [
    'person',
    new RegExp(`^(?:${QUALIFIER} )?(?:${PERSON})(?: person)?(?: full)?(?: (?:${NAME}))?(?: \\d)?$|^full ?name$`),
  ],
  [
    'name',
    new RegExp(
      `^(?:${QUALIFIER} )?(?:${ORGANISATION})(?: ?(?:${NAME}))?(?: \\d)?$|(?:^| )(?:${NAME})(?: \\d| of .*)?$`,
    ),
  ],
];

export function columnKindOf(cell: string): ColumnKind | undefined {
  // A title or a remark is no heading.
  if (cell.length > 50 || cell.includes('@') || /\w\.[a-z]{2,3}\b/.test(cell)) return undefined;
  const heading = plainHeading(cell.replace(/\s\(.*\)$/, ''));
  return NOT_A_CLIENT.test(heading) ? undefined : KINDS.find(([, pattern]) => pattern.test(heading))?.[0];
}
