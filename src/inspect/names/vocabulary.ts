// The closed classes of words that tell a name from other words with capitals.

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Has a capital only because it opens a sentence or stands in a heading, and is never part of a name's ends. */
export const FUNCTION_WORDS = setOf(`
  a about above according across after against all along also although among an and another any are around as at
  because before behind below besides between both but by cc dear despite did does during each either even every
  following for from had has have he hello her here hers hi his how however i if in into is it its just many me
  meanwhile more most much my neither no nor not now of on once only or other our over per please re regards several
  she should since so some such than thanks that the their them then there these they this those though through thus
  to under unless unlike until upon via was we were what when where whether which while who whose why with within
  well without would yes yet you your
  ah hence hmm mhm oh okay therefore`);

/** Has a capital by convention, and names nobody when it stands alone. */
export const CONVENTIONAL = setOf(`
  monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat january february
  march april may june july august september october november december jan feb mar apr jun jul aug sep sept oct nov dec
  ok tv pm am ad bc bce ce gmt utc cet est edt pst id pdf faq ceo cfo coo cto cio ciso vp svp evp hr pr qa kpi okr roi
  ebit ebitda gdp vat ipo nda rfp sla crm erp saas fy ytd yoy tbd tbc asap fyi eta todo fixme usd eur gbp chf nok sek
  dkk jpy cad aud isbn doi cd dvd dj mp ep lp ai ps nb internet english master qtr mondays tuesdays wednesdays thursdays
  fridays saturdays sundays attn ph fax tel vol utf ascii rfc ssl tls ip exif xmp rdf dtd xhtml txt exe pgp gif png jpeg svg docx pptx xlsx`);

/** Says that the words around it name an organisation. */
export const BODIES = setOf(`
  academy administration agency airlines airways alliance army association authority bank board bureau centre center
  church clinic club college commission committee congress council court department division federation foundation fund group
  holdings hospital industries institute institution league ministry museum navy office orchestra organisation
  organization parliament partners party police press records school senate society trust union university`);

/** Ends an organisation's name far more often than a heading, so it says so even in title case. */
export const FIRM_WORDS = setOf(`
  academy advisors airlines airways associates association bancorp bank brewing brothers capital college consulting foods
  foundation holdings hospital hotels industries institute laboratories labs logistics maritime ministry motors partners
  pharma pharmaceuticals sons studios technologies therapeutics university ventures`);

/** Says that a name is a typeface's, as stylesheets and drawings list them. */
export const FONT_WORDS = setOf(`
  sans serif mono neue arial helvetica calibri cambria segoe roboto verdana tahoma consolas menlo dejavu fira sfmono-regular`);

/** Opens many names, so it is kept even at the start of a sentence. */
export const NAME_OPENERS = setOf(`
  new north south east west northern southern eastern western central upper lower great greater saint port fort lake
  mount cape united royal national international general federal first grand`);

/** Says that a name is a place's. */
export const PLACE_WORDS = setOf(`
  avenue bay beach bridge city coast county creek district forest grove gulf harbor harbour hill hills island islands isle
  lake lane mount mountain mountains ocean palace park province ridge river road san santa sea square street town
  township valley`);

const TERM_HEADS = setOf(`
  account act advance affiliate amount analysis annex appendix article assistant bond borrower budget buyer chapter
  clause client code collateral contract contractor cost customer date day default director document employee engineer
  error event example exhibit factor fee figure file form guarantor guide interest issuer lead lease lender letter
  licence license licensee licensor lien list loan loss manager manual margin menu method mode model name note notice number
  officer order overview page part percentage period phase plan policy price procedure proceeding process rate report
  request review right schedule section seller share sheet statement status step subsidiary summary supplier table tax
  term trustee type value version warranty year`);

/** Ends a defined term, a job title or the name of a part of a document: "Payment Date", "Loan Agreement". */
export function endsTerm(word: string): boolean {
  const singular = word.replace(/ies$/, 'y').replace(/(?<!s)s$/, '');
  return TERM_HEADS.has(singular) || /.{4}(?:tion|sion|ment|ness|ility)$/.test(singular);
}
