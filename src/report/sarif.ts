import { hash } from 'node:crypto';
import type { Log, Notification, ReportingDescriptor, Result } from 'sarif';
import { groupBy } from '../results/group-by.ts';
import type { Report } from '../results/report.ts';
import {
  clipped,
  leftOut,
  linesOf,
  notesOf,
  type Problem,
  problemsOf,
  repositoryPath,
  ruleIdOf,
  titleOf,
  withinRoom,
} from './problems.ts';
import { verdictLine } from './words.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

/** GitHub's code scanning keeps no more results of a run. */
const MAX_RESULTS = 5000;

/** The digest that a bundler puts into a file's name: `app.3f9a1c0b.js`, `index-BdK3x_aQ.js`. */
const BUILD_HASH = /(?<=^|[/.~-])(?:[\da-f]{8,64}|(?=[\w-]{0,7}[A-Z\d])[\w-]{8})(?=[./])/g;

/** In a SARIF message, braces mark a placeholder (§3.11.5) and `[text](target)` is a link (§3.11.6). */
const literal = (text: string): string => text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (');

/** The round trip through bytes replaces lone surrogates, on which encodeURIComponent throws. */
const uriOf = (path: string): string => encodeURIComponent(Buffer.from(path).toString()).replaceAll('%2F', '/') || '.';

/**
 * Tells problems apart by what a rebuild leaves alone: no line or page number, no build hash. It reads only fields that
 * the log shows anyway and never the excerpt, so there is nothing to guess from it.
 */
function fingerprinter(): (problem: Problem) => string {
  const seen = new Map<string, number>();
  return ({ kind, rule, claim, path, location, message }) => {
    const place = [path.replace(BUILD_HASH, ''), location.replace(BUILD_HASH, '').replace(/\d+/g, '')];
    const identity = JSON.stringify([kind, rule, claim ?? message, place]);
    const occurrence = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, occurrence);
    return `${hash('sha256', identity).slice(0, 32)}:${occurrence}`;
  };
}

function descriptorOf(problem: Problem): ReportingDescriptor {
  const title = { text: literal(clipped(titleOf(problem))) };
  return {
    id: ruleIdOf(problem),
    shortDescription: title,
    fullDescription: title,
    help: { text: literal(clipped(problem.remedy)) },
    defaultConfiguration: { level: 'error' },
    properties: { tags: [problem.kind] },
  };
}

function notificationsOf(report: Report): Notification[] {
  return Object.entries(notesOf(report)).flatMap(([label, notes]) =>
    notes.map(
      (note): Notification => ({
        level: label === 'Not asked' || label === 'Note' ? 'note' : 'warning',
        message: { text: literal(`${label}: ${clipped(note)}`) },
      }),
    ),
  );
}

function shownProblems(report: Report): readonly Problem[] {
  const all = problemsOf(report);
  if (all.length <= MAX_RESULTS) return all;
  const shown = withinRoom(all, MAX_RESULTS - 1);
  const message = leftOut(all.length - shown.length);
  const remedy = 'Mend those that are shown, and run again.';
  return [...shown, { kind: 'finding', rule: 'more-results', path: '', location: '', message, remedy }];
}

/** SARIF 2.1.0. Gaps and missing controls are results too: a viewer takes an empty list for a pass. */
export function renderSarif(report: Report): string {
  const problems = shownProblems(report);
  const fingerprintOf = fingerprinter();
  const resultOf = (problem: Problem): Result => ({
    ruleId: ruleIdOf(problem),
    level: 'error',
    message: { text: literal(linesOf(problem).join('\n')) },
    // GitHub requires a file and a line, also of a result that has none.
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(repositoryPath(report, problem.path)), uriBaseId: '%SRCROOT%' },
          region: { startLine: problem.line || 1 },
        },
      },
    ],
    // GitHub reads this key alone. Left out, its uploader fills it with a fast hash of the text that holds the name.
    partialFingerprints: { primaryLocationLineHash: fingerprintOf(problem) },
  });
  const rules = [...groupBy(problems, ruleIdOf).values()].flatMap((group) => group.slice(0, 1).map(descriptorOf));
  const { tool, version, verdict, byRule, coverage, controls, engines } = report;
  const log: Log = {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: tool, semanticVersion: version, rules } },
        invocations: [
          { executionSuccessful: verdict !== 'unavailable', toolExecutionNotifications: notificationsOf(report) },
        ],
        results: problems.map(resultOf),
        properties: { verdict, summary: verdictLine(report), byRule, coverage, controls, engines },
      },
    ],
  };
  return `${JSON.stringify(log)}\n`;
}
