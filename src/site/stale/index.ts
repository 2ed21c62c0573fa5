import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../refusal.ts';
import { count } from '../../report/words.ts';
import type { Gap } from '../../results/report.ts';
import type { SiteFinding } from '../finding.ts';
import { ownNames, type Project } from '../project.ts';
import type { FileResult } from '../read-file.ts';
import { isIgnored } from '../repository.ts';
import { listed } from '../words.ts';
import { CurrentNames } from './current-names.ts';
import type { PageMentions } from './evidence.ts';
import { MOST_COMMITS, openHistory } from './history.ts';
import { ABOUT_THE_PAST } from './page-kinds.ts';
import { findStaleReferences } from './references.ts';
import { isCodeFile, isSource } from './source-files.ts';
import { findStaleVersions } from './versions.ts';

export interface StaleResult {
  findings: SiteFinding[];
  gaps: Gap[];
  notAsked: string[];
}

const QUESTION = 'whether the docs name things that the source';
const GET_HISTORY = 'run git fetch --unshallow, or set fetch-depth: 0 in actions/checkout';
/** A larger file that is not code is data, and defines no names. */
const LARGEST_DATA_FILE = 2 ** 19;

function* sourceFiles({ tree, files }: Project): Generator<{ path: string; text: string }> {
  for (const path of files.filter(isSource)) {
    if (!isCodeFile(path) && statSync(join(tree.root, path)).size > LARGEST_DATA_FILE) continue;
    const text = tree.read(path);
    if (isCodeFile(path) || !text.includes('\0')) yield { path, text };
  }
}

async function checkReferences(pages: PageMentions[], project: Project, names: Set<string>): Promise<StaleResult> {
  const result: StaleResult = { findings: [], gaps: [], notAsked: [] };
  if (project.history === 'none')
    return {
      ...result,
      notAsked: [`${QUESTION} has lost (that needs git history: run it in a clone, or give one as --source)`],
    };
  if (project.history === 'shallow')
    result.notAsked.push(`${QUESTION} lost before this shallow clone's history begins (${GET_HISTORY})`);
  if (pages.every(({ mentions }) => mentions.length === 0)) return result;
  const { tree, files } = project;
  try {
    const history = await openHistory(tree.root);
    if (history.isCut) result.notAsked.push(`${QUESTION} lost more than ${count(MOST_COMMITS, 'commits')} ago`);
    const isGenerated = async (path: string): Promise<boolean> =>
      tree.kindOf(path) !== undefined || isIgnored(tree.root, path);
    const current = new CurrentNames(sourceFiles(project));
    const read = (path: string): string => tree.read(path);
    result.findings = await findStaleReferences(pages, { history, current, files, read, ownNames: names, isGenerated });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.reason === 'git-failed' && project.history === 'partial')
      result.notAsked.push(`${QUESTION} has lost (this partial clone lacks the old files: clone it without --filter)`);
    else
      result.gaps.push({
        reason: error.reason,
        message: `stale references were not sought: ${error.message}`,
        remedy: error.remedy,
      });
  }
  return result;
}

/** Runs the checks that need no claim: `reference-stale` and `version-stale`. */
export async function checkStaleness(
  results: readonly FileResult[],
  project: Project,
  sourceOf: (page: string) => string,
): Promise<StaleResult> {
  const pages = results.flatMap(({ path, mentions = [], versions }) => {
    const source = sourceOf(path);
    return versions && !ABOUT_THE_PAST.test(source) ? { path, source, mentions, ...versions } : [];
  });
  const names = ownNames(project);
  const [references, versions] = await Promise.all([
    checkReferences(pages, project, names),
    findStaleVersions(pages, project, names),
  ]);
  if (project.unreadManifests.length > 0)
    references.notAsked.push(`whether versions agree with ${listed(project.unreadManifests)} (it does not parse)`);
  return { ...references, findings: [...references.findings, ...versions] };
}
