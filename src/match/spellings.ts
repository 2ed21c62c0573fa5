/** Legal forms, written without their dots and slashes. */
const LEGAL_FORMS = new Set(
  (
    'ltd limited inc incorporated corp corporation co llc llp lp plc pty pte pvt gmbh mbh ag kg kgaa ug se ev ' +
    'as asa aps ab oy oyj ehf hf bv nv sa sas sarl srl spa sl ltda lda kft zrt sro kk bhd sdn ооо ао пао зао оао'
  ).split(' '),
);
const UNSPACED_FORM =
  /^(?:株式会社|有限会社|合同会社|주식회사)|(?:株式会社|有限会社|合同会社|股份有限公司|有限责任公司|有限公司|주식회사)$/u;
const LEADING_FORM = /^(?:ооо|ао|пао|зао|оао)\s+/iu;
const AND = /\s*&\s*|\s+(?:and|\+)\s+/gi;

/** How German and Nordic letters are typed where they are not to be had. */
const SPELLED_OUT: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ø: 'oe', å: 'aa' };

export function isLegalForm(word: string): boolean {
  return LEGAL_FORMS.has(word.toLowerCase().replace(/[./()]/g, ''));
}

function withoutLegalForm(name: string): string {
  let bare = name.replace(LEADING_FORM, '').replace(UNSPACED_FORM, '');
  for (;;) {
    const [, rest = '', last = ''] = /^(.*[^\s,&])[\s,&]+([^\s,&]+)$/u.exec(bare) ?? [];
    if (!isLegalForm(last) || rest.length < 2) return bare.trim() || name;
    bare = rest.replace(/\s+and$/i, '');
  }
}

/** What an ASCII-only program leaves of a Latin name: "Fj?llbryggeri". Too little of a short one is left to know it by. */
function damaged(name: string): string[] {
  const forms = [name.normalize(), name.normalize('NFKD').replace(/\p{M}/gu, '')];
  return forms
    .filter((form) => /(?![ -~])\p{L}/u.test(form) && /^(?:[^a-z]*[a-z]){10}/i.test(form))
    .filter((form) => !/(?!\p{sc=Latin})\p{L}/u.test(form))
    .map((form) => form.replace(/[^ -~]/gu, '?'));
}

/** The ways to write a name that differ in their letters. Case, accents and separators are the fold's concern. */
export function spellingsOf(name: string, { exact = false } = {}): string[] {
  const plain = /^[a-z]+(?: ([a-z]+))?$/i.exec(name);
  if (plain && !isLegalForm(plain[1] ?? '')) return [name];
  let spellings = [name, withoutLegalForm(name)];
  if (!exact) {
    // "The Kestrel Group" is also written without its article. "The Times" is not just any times.
    spellings = spellings.flatMap((spelling) => [spelling, spelling.replace(/^the\s+(?=\S+\s+\S)/i, '')]);
    spellings = spellings.flatMap((spelling) => [spelling.replace(AND, ' & '), spelling.replace(AND, ' and ')]);
    const spellOut = (letter: string): string => SPELLED_OUT[letter.toLowerCase()] ?? letter;
    spellings = spellings.flatMap((spelling) => [spelling, spelling.normalize().replace(/[äöüøå]/gi, spellOut)]);
    spellings.push(...damaged(spellings[0] ?? name));
  }
  return [...new Set(spellings)];
}
