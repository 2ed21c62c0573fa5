import { join } from 'node:path';
import type { Gap } from '../results/report.ts';
import { gapOfError } from '../results/verdict.ts';
import { readText } from './files.ts';
import type { SiteFinding } from './finding.ts';
import { waiverAt } from './inline-waivers.ts';
import { type Check, checkContent, checkPage } from './packs/checks.ts';
import type { Dialect } from './pages/dialects.ts';
import { type IdCertainty, type InlineWaiver, isPage, type Link, type Page } from './pages/page.ts';
import { readPage } from './pages/read.ts';
import { type Mention, mentionsIn } from './stale/mentions.ts';
import { minimumsIn, type StatedMinimum } from './stale/stated-minimums.ts';
import { pinsIn, type StatedPin } from './stale/stated-pins.ts';

/** What is kept of every page, for checking the links between them. */
export interface Outline {
  ids: string[];
  links: Link[];
  base?: string;
  /** Where the page sends its reader on to. */
  redirect?: string;
  /** It has a script and no text: whatever it shows is made in the browser. */
  isShell: boolean;
  idCertainty?: IdCertainty;
  waivers: InlineWaiver[];
}

export interface FileResult {
  path: string;
  findings: SiteFinding[];
  gap?: Gap;
  outline?: Outline;
  /** What the stale checks need of a page. */
  mentions?: Mention[];
  versions?: { minimums: StatedMinimum[]; pins: StatedPin[] };
  /** The whole page, where it was asked for. */
  page?: Page;
}

export interface Job {
  root: string;
  checks: readonly Check[];
  /** Which of the stale checks will run. */
  gathers?: { mentions: boolean; versions: boolean };
  files: { path: string; keepsPage: boolean; dialect: Dialect }[];
}

/** Links that the site itself could answer. */
const MAY_BE_INTERNAL = /^(?!\s*[a-z][a-z\d+.-]*:)|^\s*https?:/i;

export function outlineOf({ anchors, links, base, hasScript, text, idCertainty, waivers }: Page): Outline {
  const ids = new Set(anchors.map(({ id }) => id));
  const distinct = new Map<string, Link>();
  for (const { url, line, role } of links) {
    // Most links lead to a heading of the same page, and need not be sent back from the thread.
    if (base === undefined && url.startsWith('#') && ids.has(url.slice(1))) continue;
    const key = role === 'link' && waivers.length === 0 ? url : `${role} ${waiverAt(waivers, line)?.line} ${url}`;
    if (!distinct.has(key) && MAY_BE_INTERNAL.test(url)) distinct.set(key, { url, line, role });
  }
  const redirect = links.find(({ role }) => role === 'redirect')?.url;
  return {
    ids: [...ids],
    links: [...distinct.values()],
    base,
    redirect,
    idCertainty,
    waivers,
    isShell: hasScript && redirect === undefined && text.trim() === '',
  };
}

async function readFile(
  { root, checks, gathers }: Omit<Job, 'files'>,
  { path, keepsPage, dialect }: Job['files'][number],
): Promise<FileResult> {
  const file = join(root, path);
  try {
    if (!isPage(path)) return { path, findings: checkContent(checks, path, readText(file, { label: 'the file' })) };
    const page = await readPage(file, dialect);
    return {
      path,
      findings: checkPage(checks, path, page),
      gap:
        page.unclosed === undefined
          ? undefined
          : {
              reason: 'malformed',
              path,
              message: `the page ends inside ${page.unclosed}`,
              remedy: 'Close it, or build the page again.',
            },
      outline: outlineOf(page),
      mentions: gathers?.mentions ? mentionsIn(page) : undefined,
      versions: gathers?.versions ? { minimums: minimumsIn(page), pins: pinsIn(page) } : undefined,
      page: keepsPage ? page : undefined,
    };
  } catch (error) {
    return { path, findings: [], gap: { ...gapOfError(error), path } };
  }
}

/** What each thread does with a file of the job. */
export function readerFor(job: Omit<Job, 'files'>): (file: Job['files'][number]) => Promise<FileResult> {
  return (file) => readFile(job, file);
}
