import { unescape as decodeUrl } from 'node:querystring';
import type { Runtime } from '../manifests.ts';
import { lineAt, type Page, sentenceAfter, sentenceBefore } from '../pages/page.ts';
import { lowestVersion, oneLine } from '../words.ts';
import { pastTest } from './page-kinds.ts';

/** A page says that a runtime must be at least this version. */
export interface StatedMinimum {
  runtime: Runtime;
  version: string;
  text: string;
  line: number;
  /** The words of its sentence up to the version, which show whose requirement it is. */
  lead: string;
}

const RUNTIME =
  '(?<runtime>[Nn]ode(?:\\.?[Jj][Ss])?|C?[Pp]ython|[Rr]ustc?|Go(?:lang)?|go(?:lang)?(?= ?(?:version |>=? ?)?v?1\\.)|MSRV)';
const VERSION = 'v?(?<version>\\d+(?:\\.\\d+){0,2})(?:\\.[x*])?(?![\\w-]*[a-z]|\\.\\d)';
/** What may stand between a runtime and its version. A line break and a space is the border of a table's cell. */
const FILLER =
  '(?:[ :,(]+(?:\\(MSRV\\)|or MSRV|[Vv]ersions?|toolchain|compiler|runtime|interpreter|release|stable|of|is|must be|current(?:ly)?|now|required|supported|installed|at least|minimum|for \\S+(?: \\w+)?|3(?= \\()|\\)))*[ :(]*(?:\\n +)?';
const OR_LATER =
  '(?: LTS)?\\)? ?\\+|(?: LTS| \\(\\w+\\))?,? \\(?(?:or|and) (?:any |an? )?(?:later|newer|higher|above|up(?:wards)?|greater|more recent|beyond)\\b| onwards?';
const AND_OTHERS = '(?:(?:,|,? and|,? or| to| through| ?[-–/]) ?v?\\d+(?:\\.\\d+)*)+';
const STATEMENTS = [
  `(?<![\\w./-])${RUNTIME}(?<filler>${FILLER})(?<least>(?:>=?|≥|\\^) ?)?${VERSION}(?<later>${OR_LATER})?(?<list>${AND_OTHERS})?`,
  `\\bversion ${VERSION}(?<later>${OR_LATER})? of (?:the )?${RUNTIME}`,
].map((pattern) => new RegExp(pattern, 'g'));
/** A badge whose text is written into its address, as in `/badge/python-3.8%2B-blue`. */
const BADGE =
  /shields\.io\/badge\/(?<text>(?:min\w*[ _])?(?<runtime>node(?:\.?js)?|python|rustc?|go|msrv)(?:[ _]version)?-(?:(?:>=|≥)[ _]?v?(?<least>[\d.]*\d)|v?(?<later>[\d.]*\d)(?:\+|[ _]?\||(?<=msrv-[\d.]+))))/i;

const REQUIRES =
  /\b(?:requir\w+|need(?:s|ed)?|must (?:have|be|use)|depends on|at least|minimum|minimal|oldest|lowest|prerequisites?|msrv)\b/i;
const SUPPORTS =
  /\b(?:support(?:s|ed)?|compatible|(?:works?|runs?|builds?|compiles?) (?:on|with)|tested|install(?:ed)?|make sure|ensure|targets|(?:available|written|built|designed) (?:for|on|in))\b|\b(?:library|framework|tool\w*|client|package) for $/i;
/** The sentence is about one case, one feature or the past, and so states no requirement of the project. */
const CONDITIONAL =
  /\b(?:since|as of|starting|beginning|introduced|added|if you(?:'re| are)? (?:us|run|on|hav|target)\w*|when (?:us|runn)ing|unless|only (?:in|on|with|available|works)|(?:this|these|that|which) (?!(?:project|package|library|crate|module|tool|plugin|action|program|app\w*|repo\w*|requires|needs|you)\b)\w+ (?:\w+ )?(?:requires?|needs?|is|are)|e\.g\.|example|your (?:project|package|library|code|app\w*)|not)\b|n['’]t\b|^\W*(?:on|in|for|with) $|\bonly $|^\W*if (?!you(?:'d| would)? (?:want|wish|like|plan|prefer|have))/i;
const FOR_ONE_PURPOSE = /^\W*(?:to use|for|if|when|with the) (?!build|install|compil|dev|this (?:pa|pr|lib|cr|mod|to))/;
const REQUIREMENT_HEADING =
  /requirement|prerequisite|install|dependenc|compatib|support|msrv|get(?:ting)? started|quick ?start|setup|build/i;

function runtimeOf(written: string): Runtime {
  const name = written.toLowerCase();
  if (name.startsWith('node')) return 'node';
  if (name.includes('python')) return 'python';
  return name.startsWith('go') ? 'go' : 'rust';
}

/** Whether the words around a runtime and its version make that version the project's minimum. */
function isMinimum(page: Page, { 0: written, index, groups = {} }: RegExpExecArray): boolean {
  const { runtime = '', filler = '', least, later, list } = groups;
  const [lead, rest] = [sentenceBefore(page, index), sentenceAfter(page, index + written.length)];
  // A second version of a runtime in one sentence is about something else, such as what is recommended.
  if (
    lead
      .split(runtime)
      .slice(1)
      .some((after) => /^\W*(?:version )?v?\d/.test(after))
  )
    return false;
  if (CONDITIONAL.test(lead) || FOR_ONE_PURPOSE.test(rest)) return false;
  if (REQUIRES.test(lead + runtime + filler) || /^\W*(?:is |are )?(?:required|needed|the minimum)/.test(rest))
    return true;
  const heading = page.headings.findLast(({ start }) => start <= index);
  const title = heading ? page.text.slice(heading.start, heading.end) : '';
  const isListItem = lead.trim().length < 3 && rest.trim().length < 30;
  if (least === undefined && later === undefined)
    return (
      (list !== undefined && lead.length < 45 && SUPPORTS.test(lead)) ||
      (isListItem && /requirement|prerequisite/i.test(title))
    );
  const isIntroduction = heading === undefined || heading === page.headings[0];
  if (SUPPORTS.test(lead.slice(-45)) || SUPPORTS.test(rest.slice(0, 30).replace(/^ supports\b/, ''))) return true;
  return lead.trim().length < 3
    ? isListItem && (isIntroduction || REQUIREMENT_HEADING.test(title))
    : REQUIREMENT_HEADING.test(title) && !lead.endsWith('(');
}

/** The minimum runtimes that a page states, in its prose and its badges. */
export function minimumsIn(page: Page): StatedMinimum[] {
  const isPast = pastTest(page);
  const inProse = STATEMENTS.flatMap((pattern) => [...page.text.matchAll(pattern)]).flatMap((match) => {
    const { 0: written, index, groups: { runtime = '', version = '', filler = '', list = '' } = {} } = match;
    const isInBlock = page.blocks.some(({ start, end }) => start <= index && index < end);
    if (isInBlock || isPast(index) || !isMinimum(page, match)) return [];
    const lead = sentenceBefore(page, index) + runtime + filler;
    const lowest = lowestVersion([version, ...(list.match(/[\d.]+/g) ?? [])]) ?? version;
    return { runtime: runtimeOf(runtime), version: lowest, text: oneLine(written), line: lineAt(page, index), lead };
  });
  const inBadges = page.links.flatMap(({ url, line }) => {
    const {
      text,
      runtime = '',
      least,
      later = '',
    } = (url.includes('/badge/') && BADGE.exec(decodeUrl(url))?.groups) || {};
    return text ? { runtime: runtimeOf(runtime), version: least ?? later, text, line, lead: '' } : [];
  });
  return [...inProse, ...inBadges];
}
