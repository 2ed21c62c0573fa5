import { lineAt, type Page, sentenceBefore } from '../pages/page.ts';
import { pastTest } from './page-kinds.ts';

export type Runtime = 'node' | 'python' | 'rust' | 'go';

/** A page says that a runtime must be at least this version. */
export interface MinimumStatement {
  runtime: Runtime;
  version: string;
  text: string;
  line: number;
  /** The words of its sentence before it, which show whose requirement it is. */
  lead: string;
}

/** A page tells its reader to install this version of a package or repository. */
export interface PinStatement {
  subject: string;
  version: string;
  text: string;
  line: number;
  /** It also admits later versions with the same major number, as Cargo's `"1.2"` does. */
  isRange: boolean;
}

export interface VersionStatements {
  minimums: MinimumStatement[];
  pins: PinStatement[];
}

const RUNTIME =
  '(?<runtime>[Nn]ode(?:\\.?[Jj][Ss])?|C?[Pp]ython|[Rr]ustc?|Go(?:lang)?|go(?:lang)?(?= (?:version |>=? ?)?v?1\\.)|MSRV)';
const VERSION = 'v?(?<version>\\d+(?:\\.\\d+){0,2})(?:\\.[x*])?(?![\\w-]*[a-z]|\\.\\d)';
const FILLER =
  '(?:[ :,(]+(?:\\(MSRV\\)|versions?|toolchain|compiler|runtime|interpreter|release|of|is|currently|now|required|supported|at least|for \\S+|\\)))*[ :(]*';
const OR_LATER =
  '(?: LTS)?\\)? ?\\+|,? \\(?(?:or|and) (?:any |a )?(?:later|newer|higher|above|up|greater|more recent|beyond)\\b| onwards?';
const AT_LEAST = '>=?|≥|\\^';
const AND_OTHERS = '(?:,| and| or| to| through| ?[-–]) ?v?\\d';
const STATEMENT = new RegExp(
  `(?<![\\w./-])${RUNTIME}(?<filler>${FILLER})(?<least>(?:${AT_LEAST}) ?)?${VERSION}(?<later>${OR_LATER})?(?<list>(?=${AND_OTHERS}))?`,
  'g',
);
/** "version 18 or later of Node". */
const TURNED = new RegExp(`\\bversion ${VERSION}(?<later>${OR_LATER})? of (?:the )?${RUNTIME}`, 'g');

const REQUIRES =
  /\b(?:requir\w+|needs?|must (?:have|be|use)|depends on|at least|minimum|minimal|oldest|lowest|prerequisites?|msrv)\b/i;
const SUPPORTS =
  /\b(?:supports?|supported|compatible|works (?:on|with)|runs on|tested|install(?:ed)?|make sure|ensure|available (?:for|on))\b/i;
/** The sentence is about one case, one feature or the past, and so is no requirement of the project. */
const CONDITIONAL =
  /\b(?:since|as of|starting|beginning|introduced|added|if you(?:'re| are)? (?:us|run|on|hav|target)\w*|when (?:us|runn)ing|unless|only (?:in|on|with|available|works)|(?:this|these|that|which) (?!(?:project|package|library|crate|module|tool|plugin|repo\w*|requires|needs)\b)\w+ (?:\w+ )?(?:requires?|needs?|is|are)|e\.g\.|example|your (?:project|package|library|code|app\w*)|not|n't)\b/i;
const REQUIREMENT_HEADING = /requirement|prerequisite|install|dependenc|compatib|support|msrv|getting started|build/i;

function runtimeOf(written: string): Runtime {
  const name = written.toLowerCase();
  return name.startsWith('node') ? 'node' : name.includes('python') ? 'python' : name.startsWith('go') ? 'go' : 'rust';
}

function minimumsIn(page: Page, isPast: (offset: number) => boolean): MinimumStatement[] {
  const { text, blocks, headings } = page;
  return [...text.matchAll(STATEMENT), ...text.matchAll(TURNED)].flatMap(({ 0: written, index, groups = {} }) => {
    const { runtime = '', version = '', filler = '', least, later, list } = groups;
    if (blocks.some(({ start, end }) => start <= index && index < end) || isPast(index)) return [];
    const lead = sentenceBefore(page, index);
    const rest = text.slice(index + written.length, index + written.length + 200).split(/\n|[.!?;] /)[0] ?? '';
    const heading = headings.findLast(({ start }) => start <= index);
    const isUnderHeading = heading !== undefined && REQUIREMENT_HEADING.test(text.slice(heading.start, heading.end));
    const isRequired =
      REQUIRES.test(lead + runtime + filler) || /^\W*(?:is |are )?(?:required|needed|the minimum)/.test(rest);
    const isOpenEnded = least !== undefined || later !== undefined;
    const isListed = isUnderHeading && lead.trim().length < 3;
    const isSupported =
      SUPPORTS.test(lead + rest.slice(0, 30)) || /\b(?:library|framework|tool\w*|client|package) for $/.test(lead);
    const isMinimum =
      isRequired || (isOpenEnded && (isSupported || isListed)) || (list !== undefined && /\bsupports? $/i.test(lead));
    if (
      !isMinimum ||
      CONDITIONAL.test(lead) ||
      /^\W*(?:to use|for|if|when|with the) (?!build|install|compil|dev)/.test(rest)
    )
      return [];
    return {
      runtime: runtimeOf(runtime),
      version,
      text: written.trim(),
      line: lineAt(page, index),
      lead: lead + runtime + filler,
    };
  });
}

const PIN = 'v?(?<version>\\d+(?:\\.\\d+){0,2})(?![\\w.]*\\d|-(?:alpha|beta|rc|next|dev))';
const REPOSITORY = '(?<subject>[\\w.-]+/[\\w.-]+?)(?:\\.git)?';
const PINS = [
  // npm, go install, GitHub Actions, CDNs, pip and container images.
  `(?<![\\w@./-])(?<subject>@?[\\w./-]*[a-z\\d])(?:\\[[\\w,]+\\])?(?:@(?<range>[\\^~])?|==|(?<range2>~=)|:(?=v?\\d+\\.\\d))${PIN}`,
  `(?:/npm/|unpkg\\.com/|esm\\.sh/|npm:)(?<subject>(?:@[\\w-]+/)?[\\w.-]+)@${PIN}`,
  `github\\.com/${REPOSITORY}/(?:releases/download|archive(?:/refs/tags)?)/${PIN}`,
  `\\brepo: *\\S*?${REPOSITORY}['"]?[ \\t]*\\n(?:\\s*#.*\\n)*\\s*(?:rev|sha): *['"]?${PIN}`,
  `^\\s*(?<subject>[\\w-]+) *= *(?:\\{.*?version *= *)?(?<range>")${PIN}"`,
  `^\\s*"(?<subject>[@\\w/.-]+)": *"(?<range>[\\^~])?${PIN}"`,
  `\\bcargo install (?<subject>[\\w-]+) .*--vers(?:ion)?[ =]["']?(?<range>\\^)?${PIN}`,
].map((pattern) => new RegExp(pattern, 'dgm'));

/** Such a page shows how to choose a version, and any number will do for that. */
const ANY_VERSION =
  /\b(?:specific|particular|certain|exact|given|desired|another|different|downgrad\w+|substitut\w+|replac\w+|pin(?:ned|ning)? (?:to|a|the))\b/i;

function pinsIn(page: Page, isPast: (offset: number, isBlock?: boolean) => boolean): PinStatement[] {
  const { text, blocks, code, links } = page;
  const starts = new Set(blocks.map(({ start }) => start));
  const spans = code.filter(
    ({ start, end }) => !starts.has(start) && /install|add |npx |uses:/.test(text.slice(start, end)),
  );
  const places = [
    ...blocks.map(({ start, line, text }) => ({ start, line, text, isBlock: true })),
    ...spans.map(({ start, end }) => ({
      start,
      line: lineAt(page, start),
      text: text.slice(start, end),
      isBlock: false,
    })),
    ...links.flatMap(({ url, line, words }) =>
      words && url.includes('/releases/download/') ? { start: words.start, line, text: url, isBlock: false } : [],
    ),
  ];
  return places.flatMap(({ start, line, text: written, isBlock }) => {
    if (!/\d\.\d|@v?\d/.test(written) || isPast(start, isBlock)) return [];
    const before = text
      .slice(Math.max(0, start - 300), start)
      .split('\n')
      .slice(isBlock ? -2 : -1)
      .join(' ');
    return PINS.flatMap((pattern) => [...written.matchAll(pattern)]).flatMap(({ groups = {}, indices }) => {
      const { subject = '', version = '', range, range2 } = groups;
      const lines = written.slice(0, indices?.groups?.version?.[0]).split('\n');
      const whole = written.split('\n', lines.length).at(-1) ?? '';
      if (ANY_VERSION.test(`${before} ${lines.at(-2) ?? ''} ${whole}`)) return [];
      const word = whole.split(/\s+/).find((other) => other.includes(version)) ?? version;
      return {
        subject,
        version,
        text: word.replace(/^["'[(]+|["'\]),]+$/g, ''),
        line: line + lines.length - 1,
        isRange: Boolean(range ?? range2),
      };
    });
  });
}

export function versionStatementsIn(page: Page): VersionStatements {
  const isPast = pastTest(page);
  return { minimums: minimumsIn(page, isPast), pins: pinsIn(page, isPast) };
}
