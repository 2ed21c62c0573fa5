// The small closed classes of words that names are built with.
import { plainWord } from './words.ts';

/** A test for the words of a list, whatever their case, accents, dots and slashes: "A/S" is "as". */
export function oneOf(words: string): (word: string) => boolean {
  const known = new Set(words.trim().split(/\s+/));
  return (word) => known.has(/^[A-Za-z]+$/.test(word) ? word.toLowerCase() : plainWord(word).replace(/[./()]/g, ''));
}

export const isLegalForm = oneOf(`
  ltd limited inc incorporated corp corporation co company llc llp lp plc pty pte pvt gmbh mbh ag kg kgaa ohg coltd cokg ug se ev
  as asa aps ab oy oyj ehf hf bv nv sa sas sarl srl spa sl ltda lda kft zrt sro kk bhd sdn ооо ао пао зао оао`);

/** Says that the name is an organisation's or a project's, and nothing about which. */
export const isDescriptor = oneOf(`
  group groups holding holdings companies international worldwide global enterprises industries partners partnership
  associates technologies technology tech systems solutions services labs laboratories brands platforms ventures
  consulting consultants sons brothers bros trust foundation etf reit gruppe gruppen groupe grupo gruppo koncern`);

/** Stands before a code name. */
export const isCodeNameLabel = oneOf(
  'project projekt projet proyecto progetto prosjekt operation programme program codename',
);

/** Says what an organisation does. */
export const isTradeWord = oneOf(`
  advisors advisers advisory aerospace agency air airlines airways analytics asset assets auto automotive aviation bancorp
  bancshares bank banking beverage beverages biosciences biotech brewing cable capital care chemical chemicals clinic
  communications construction consultancy controls data design development devices digital dynamics electric electronics
  energy engineering entertainment equity estate finance financial food foods freight fund gas health healthcare hospital
  hotels instruments insurance interactive investment investments legal life lines logistics machines management
  manufacturing marine maritime marketing markets materials media medical mining motor motors mutual networks oil
  payments petroleum pharma pharmaceutical pharmaceuticals power products properties property publishing realty research
  resorts resources restaurants retail robotics sciences scientific securities security semiconductor shipping software
  steel storage stores studio studios supply telecom therapeutics trading transport travel utilities water works`);

/** Says what kind of body it is, mostly in another language than the word data's, where it would pass for a rare word. */
export const isInstitutionWord = oneOf(`
  banco banque banca sparkasse sparebank volksbank kommune stadt stadtwerke gemeente universitat universite universidad
  universita universitet universiteit hochschule institut instituto istituto fondation fundacion stiftung stichting verein
  verband societe sociedad societa compagnie compania nacional nationale nazionale generale internacional deutsche
  deutscher norsk norske svenska dansk danske nederlandse francaise italiana espanola versicherung assurances seguros
  energie energia energi logistik logistique technik industrie bryggeri brauerei werke servicios consultores
  группа компания банк холдинг завод логистик`);

export const isTitle = oneOf(`
  mr mrs ms miss mx dr doctor prof professor sir dame lord lady rev reverend father fr hon judge justice senator sen rep
  president chairman chairwoman chancellor minister governor gov mayor ambassador captain capt colonel col gen lt
  lieutenant sgt sergeant admiral detective inspector officer herr frau mme mlle monsieur madame sra senor senora dott ing`);

/** Names a job or a department. */
export const isRoleWord = oneOf(`
  ceo cfo cto coo cio ciso cmo vp svp evp chief head director manager officer founder owner chair chairman president
  partner counsel lead engineer secretary treasurer assistant spokesman spokeswoman spokesperson staff team dept`);

/** Follows a person's name: a degree, an honour or a generation. */
export const isPersonalSuffix = oneOf(`
  phd dphil md mba msc bsc llm llb jd esq cpa cfa dds rn obe mbe cbe kc qc jr sr junior senior ii iii iv`);

/** Joins the parts of a surname, and is mostly in lower case. */
export const isParticle = oneOf(
  'de del della di da das do dos du la las le los van von der den ten ter zu af av al el bin ibn',
);

/** Joins the words of an organisation's name. */
export const isJoiningWord = oneOf('the of and for in on at und et og och y');

/** Opens a noun phrase or stands for one, so a word just before it is a verb: "Block the port". */
export const opensObject = oneOf(`
  the a an this that these those my your his her its our their all any each every some no it them you we i he she they me us`);

/** Given names that are one person's, where one does not simply begin the other. */
const NICKNAMES = `
  william bill billy liam, robert bob bobby robbie, richard dick rick ricky, james jim jimmy jamie, john jack johnny jon,
  michael mike mick, thomas tom tommy, joseph joe joey, anthony tony, andrew andy drew, david dave, charles charlie chuck,
  edward ted eddie, stephen steven steve, nicholas nick, daniel danny, lawrence larry, henry harry hank, gerald jerry,
  jacob jake, francis frank, elizabeth liz beth betty, margaret maggie peggy meg, susan sue susie, rebecca becky,
  katherine catherine kathryn kate katie kathy cathy, jennifer jenny, patricia trish patty, victoria vicky, deborah debbie`
  .split(',')
  .map((names) => names.trim().split(/\s+/));

/** Whether two given names may be one person's: "Tim" and "Timothy", "Bill" and "William". */
export function isSameGivenName(one: string, other: string): boolean {
  const [short = '', long = ''] = [one, other].map(plainWord).sort((a, b) => a.length - b.length);
  // One or two more letters make another name: Paul and Paula, Daniel and Daniela.
  if (short === long || (short.length >= 3 && long.length > short.length + 2 && long.startsWith(short))) return true;
  return NICKNAMES.some((names) => names.includes(short) && names.includes(long));
}
