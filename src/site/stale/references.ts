import { atLine, type SiteFinding } from '../finding.ts';
import { quoted } from '../words.ts';
import type { Evidence, PageMentions, Suspect } from './evidence.ts';
import type { Mention } from './mentions.ts';
import { staleNames } from './stale-names.ts';
import { stalePaths } from './stale-paths.ts';

const wordsOf = (line: string): string[] => line.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Whether the mention's line is one of these, give or take markup, wrapping and a few words. */
function isAmong(lines: readonly string[], { name, context }: Mention): boolean {
  const words = wordsOf(context);
  return lines.some((line) => {
    const old = new Set(
      line.includes(name) ? wordsOf(line.replace(/\]\([^)]*\)|\b(?:href|id|class)="[^"]*"/g, ' ')) : [],
    );
    // A name that stands alone, as in a heading, is in every line that uses it.
    if (words.length <= 2 && old.size > words.length + 6) return false;
    const shared = words.filter((word) => old.has(word));
    return wordsOf(name).every((word) => old.has(word)) && shared.length * 2 >= words.length;
  });
}

async function findingOf({ page, mention, commit, path, successor }: Suspect): Promise<SiteFinding> {
  const newName = await successor();
  const { text, line, kind, name } = mention;
  const what = kind === 'path' ? `${path} was deleted` : `it was removed from ${path}`;
  const message = `${quoted(text)} is no longer in the source: ${what} by ${commit.label}`;
  const remedy = newName
    ? `It is probably ${quoted(newName)} now: correct the page.`
    : 'Correct the page, or say there that it was removed.';
  return {
    finding: { rule: 'reference-stale', path: page.path, ...atLine(line), text, message, remedy },
    names: [text, name],
  };
}

/**
 * Finds the names that the source defined when a line of the docs was written, and has no longer. Three things must hold:
 * the source does not use the name now, a commit removed a definition of it, and the docs had this line before that commit.
 */
export async function findStaleReferences(pages: readonly PageMentions[], evidence: Evidence): Promise<SiteFinding[]> {
  const suspects = (await Promise.all([staleNames(pages, evidence), stalePaths(pages, evidence)])).flat();
  const findings = new Map<string, SiteFinding>();
  for (const commit of new Set(suspects.map((suspect) => suspect.commit))) {
    const own = suspects.filter((suspect) => suspect.commit === commit);
    const names = [...new Set(own.map(({ mention }) => mention.name))];
    const lines = await evidence.history.docLinesBefore(commit, names);
    for (const name of names) {
      const places = new Map(
        own
          .filter(({ mention }) => mention.name === name)
          .map((suspect) => [`${suspect.page.source} ${suspect.mention.line}`, suspect]),
      );
      const old = [...places].filter(([, { mention }]) => isAmong(lines, mention));
      // If most of its lines were written after the removal, the name lives on in some way that we cannot see.
      if (old.length * 2 < places.size) continue;
      for (const [place, suspect] of old) findings.set(`${place} ${name}`, await findingOf(suspect));
    }
  }
  return [...findings.values()];
}
