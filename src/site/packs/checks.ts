import { atLine, type SiteFinding } from '../finding.ts';
import { isCode, lineAt, type Page } from '../pages/page.ts';
import { escapeRegExp, oneLine, quoted, userPattern } from '../words.ts';
import type { Pack } from './schema.ts';

/** One entry of a pack, ready to run. It is plain data, so that it can be sent to a thread. */
export interface Check {
  rule: Pack['rule'];
  subject: 'prose' | 'link' | 'path' | 'content';
  expression: RegExp;
  unlessAfter?: RegExp;
  message: string;
  remedy: string;
  samples: string[];
  counterSamples: string[];
}

function phrasePattern(phrase: string): string {
  const words = phrase.split(/[\s-]+/).map((word) => escapeRegExp(word).replace(/['’]/g, "['’]"));
  return `${/^\w/.test(phrase) ? '\\b' : ''}${words.join('[ \\u2010-\\u2013-]+')}${/\w$/.test(phrase) ? '\\b' : ''}`;
}

export function compilePack({ rule, message, remedy, unlessAfter, checks }: Pack): Check[] {
  return checks.map(
    ({ phrase = '', pattern, link, path, content, matchCase, samples, counterSamples = [], ...own }) => ({
      rule,
      subject: link ? 'link' : path ? 'path' : content ? 'content' : 'prose',
      expression: userPattern(pattern ?? link ?? path ?? content ?? phrasePattern(phrase), matchCase ? '' : 'i'),
      unlessAfter: unlessAfter === undefined ? undefined : userPattern(`(?:${unlessAfter})$`, 'i'),
      message: own.message ?? message,
      remedy: own.remedy ?? remedy,
      samples,
      counterSamples,
    }),
  );
}

function hit({ rule, message, remedy }: Check, path: string, line: number, words: string): SiteFinding {
  const finding = { rule, path, ...atLine(line), message: `${quoted(words)} ${message}`, remedy };
  return { finding, names: [oneLine(words)] };
}

function* matchesInProse({ expression, unlessAfter }: Check, text: string): Generator<RegExpExecArray> {
  if (text.search(expression) < 0) return;
  for (const match of text.matchAll(expression)) {
    const before = text.slice(Math.max(0, match.index - 80), match.index);
    if (!unlessAfter || before.slice(before.lastIndexOf('\n') + 1).search(unlessAfter) < 0) yield match;
  }
}

function* checkProse(check: Check, path: string, page: Page): Generator<SiteFinding> {
  for (const { 0: words, index: start } of matchesInProse(check, page.text)) {
    const end = start + words.length;
    if (!isCode(page, start) && !isCode(page, end - 1))
      yield { ...hit(check, path, lineAt(page, start), words), span: { start, end } };
  }
  for (const { text, line } of page.labels)
    for (const [words] of matchesInProse(check, text)) yield hit(check, path, line, words);
}

function* checkLinks(check: Check, path: string, page: Page): Generator<SiteFinding> {
  for (const { url, line, words } of page.links) {
    if (url.search(check.expression) < 0) continue;
    const [match = ''] = url.match(check.expression) ?? [];
    // A link that shows its own address is an instruction, such as a tutorial's "open http://localhost:3000".
    if (words && page.text.slice(words.start, words.end).includes(match.replace(/^\s*\w*:?\/\/(?=\w|\[)/, '')))
      continue;
    const { finding, names } = hit(check, path, line, match);
    yield { finding, names: [...names, url] };
  }
}

export function checkPage(checks: readonly Check[], path: string, page: Page): SiteFinding[] {
  return checks.flatMap((check) => {
    if (check.subject === 'prose') return [...checkProse(check, path, page)];
    return check.subject === 'link' ? [...checkLinks(check, path, page)] : [];
  });
}

/** A folder's path ends in a slash. */
export function checkPath(checks: readonly Check[], path: string): SiteFinding[] {
  const check = checks.find(({ subject, expression }) => subject === 'path' && path.search(expression) >= 0);
  if (!check) return [];
  const { rule, message, remedy } = check;
  const bare = path.replace(/\/$/, '');
  return [{ finding: { rule, path: bare, location: '', message, remedy }, names: [bare, bare.replace(/.*\//s, '')] }];
}

export function checkContent(checks: readonly Check[], path: string, content: string): SiteFinding[] {
  return checks.flatMap((check) => {
    const index = check.subject === 'content' ? content.search(check.expression) : -1;
    if (index < 0) return [];
    return hit(check, path, content.slice(0, index).split('\n').length, content.match(check.expression)?.[0] ?? '');
  });
}
