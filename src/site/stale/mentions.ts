import { type CodeBlock, isCode, lastUpTo, lineAt, type Page } from '../pages/page.ts';
import { ABOUT_THE_PAST, PAST_WORDS } from './source-files.ts';

/** How a page writes a name: `--flag`, `npm run script`, `make target`, `tool command`, `a/path`, `.member`, `key:` or bare. */
export type MentionKind = 'flag' | 'script' | 'target' | 'command' | 'path' | 'variable' | 'member' | 'key' | 'name';

export interface Mention {
  kind: MentionKind;
  name: string;
  /** As the page has it. */
  text: string;
  line: number;
  /** The words of its line. */
  context: string;
  /** The program that it is passed to, or the module that it is imported from, where the page shows that. */
  owner?: string;
  isInBlock: boolean;
}

type Found = Pick<Mention, 'kind' | 'name' | 'text' | 'owner'>;

const SHELL =
  /^(?:|text|txt|plain\w*|none|sh|bash|zsh|fish|shell\S*|console|terminal|powershell|ps1|bat|cmd|sh-session)$/;
const NOT_READ =
  /^(?:diff|patch|mermaid|math|md|markdown|rst|css|scss|sql|http|nginx|dockerfile|vim|lua|elisp|lisp|xml|html)$/;
const LAUNCHER =
  /^(?:(?:[$>%❯]|\w+=\S*|sudo|time|env|npx|bunx|uvx|node|python3?(?: -m)?|(?:uv|poetry|pipx|go) run|(?:pnpm|yarn|npm) (?:exec|dlx)) +)*/;
const TASK = /^(?:(?:npm|pnpm|yarn|bun) run(?:-script)?|yarn|pnpm|(make|just|task)) +([a-z][\w:.-]*\w)/;
const FLAG = /(?<![\w-])--([a-z\d][\w-]*\w)/gi;
const VARIABLE = /(?<![\w/.-])[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b(?![/.]\w)/g;
const PATH = /^(?:\.\/)?((?:[\w.@-]+\/)+[\w.-]*|[\w.-]+\.[a-z]{1,4})$/;
const IMPORT =
  /^\W*(?:from +(\S+) +import +(\([^)]*\)|.*)|import +([^'";]+?) +from +['"](.+?)['"]|(?:const|let|var) +([^=]+)= *require\(['"](.+?)['"]|(?:import|use) +([\w.]+)(.*))/gm;
const DECLARED =
  /\b(?:def|class|function|fn|func|struct|enum|interface|type|const|let|var|as|for) +(?:mut )?([\w$]+)|^[\s>.]*(?:(?:self|this)\.)?([\w$]+) +:?= /gm;
const PROGRAMMING = /^(?:py\w*|[cm]?[jt]sx?|javascript|typescript|rust|rs|go|golang)$/;

export const isCompound = (name: string): boolean => /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^\W_][_-][^\W_]/.test(name);

/** What the page's own examples import, with the module, and what they define for themselves. */
function namesOfExamples(blocks: readonly CodeBlock[]): { imported: Map<string, string>; defined: Set<string> } {
  const imported = new Map<string, string>();
  const defined = new Set<string>();
  for (const { text, language } of blocks) {
    for (const [, python, a, b, script, c, required, whole, rest = ''] of text.matchAll(IMPORT)) {
      const module = python ?? script ?? required ?? whole ?? '';
      for (const name of (a ?? b ?? c ?? `${whole} ${rest}`).match(/[\w$]+/g) ?? []) imported.set(name, module);
    }
    if (!PROGRAMMING.test(language) && !SHELL.test(language)) continue;
    for (const [, declared, assigned] of text.matchAll(DECLARED)) defined.add(declared ?? assigned ?? '');
  }
  return { imported, defined };
}

function* inCommands(line: string, carried: { program?: string }): Generator<Found> {
  for (const part of line.replace(/(?:^|\s)#.*/, '').split(/\|\|?|&&|;|\$\(/)) {
    const command = part.trim().replace(LAUNCHER, '');
    const [first = '', second = '', ...rest] = command.split(/\s+/);
    // A line of a help text, or one that continues a command, belongs to the program before it.
    if (/^[\w./]/.test(first) && !first.endsWith(':') && !/^[A-Z]/.test(first))
      carried.program = first.replace(/.*\//, '');
    const [task, runner, name] = TASK.exec(command) ?? [];
    if (task && name) yield { kind: runner ? 'target' : 'script', name, text: task, owner: first };
    if (/^[a-z][a-z-]+$/.test(second))
      yield { kind: 'command', name: second, text: `${first} ${second}`, owner: first };
    for (const [text, flag = ''] of command.replace(/ -- .*/, '').matchAll(FLAG))
      yield { kind: 'flag', name: flag, text, owner: carried.program };
    for (const word of [part.trim().split(/\s+/)[0] ?? '', first, second, ...rest]) {
      const path = word.includes('/') ? PATH.exec(word)?.[1] : undefined;
      if (path) yield { kind: 'path', name: path, text: word };
    }
  }
}

function* inCode(line: string, imported: ReadonlyMap<string, string>): Generator<Found> {
  // Strings and comments hold prose. A quoted key is kept.
  const code = line.replace(/(["'`])(?:([\w-]+)\1(?=\s*:)|.*?\1)|(?:^|\s)(?:#|\/\/)\s.*/g, (_, __, key = '""') => key);
  for (const [chain, isKey] of Array.from(
    code.matchAll(/(?<![\w$/@-])\.?[A-Za-z_$][\w$-]*(?:(?:\.|::|#)[A-Za-z_$][\w$-]*)*(?=(\s*(?::(?!:)|=(?![=>])))?)/g),
    (match) => [match[0], match[1] !== undefined] as const,
  )) {
    const names = chain.split(/\.|::|#/);
    const owner = imported.get(names[0] ?? '');
    for (const [index, name] of names.entries()) {
      const kind = index > 0 ? 'member' : isKey && names.length === 1 ? 'key' : 'name';
      if (name.length > 2)
        yield {
          kind,
          name,
          text: names.slice(0, index + 1).join('.') === chain || index === names.length - 1 ? chain : name,
          owner,
        };
    }
  }
}

function* variablesIn(line: string): Generator<Found> {
  for (const [name] of line.matchAll(VARIABLE)) yield { kind: 'variable', name, text: name };
}

function* inSpan(span: string, imported: ReadonlyMap<string, string>): Generator<Found> {
  const path = PATH.exec(span)?.[1];
  if (path) yield { kind: 'path', name: path, text: span };
  if (path?.includes('/') || /^\S+\.(?:[cm]?[jt]sx?|py|rs|go|json|ya?ml|toml|md|txt|html|cfg|ini|sh|lock)$/.test(span))
    return;
  yield* variablesIn(span);
  if (/^-|^[\w./$-]+ +[\w./-]/.test(span) && !/^(?:def|class|new|await|async|function|from|import) /.test(span))
    yield* inCommands(span, {});
  else yield* inCode(span.replace(/^(["'])([\w-]+)\1$/, '$2'), imported);
}

/** The names in a page's code spans and blocks, and those that make up a whole heading or list item. */
export function mentionsIn(page: Page): Mention[] {
  const { text, blocks, code } = page;
  const { imported, defined } = namesOfExamples(blocks);
  const isPast = pastTest(page);
  const mentions = new Map<string, Mention>();
  const add = (all: Iterable<Found>, place: Pick<Mention, 'line' | 'context' | 'isInBlock'>): void => {
    for (const found of all) {
      const isExamples = ['name', 'member', 'key'].includes(found.kind) && defined.has(found.name);
      const key = `${found.kind} ${found.name} ${found.owner} ${place.line}`;
      if (!isExamples && !mentions.has(key)) mentions.set(key, { ...found, ...place });
    }
  };

  for (const block of blocks) {
    if (NOT_READ.test(block.language) || isPast(block.start, true)) continue;
    const carried = {};
    const isShell =
      SHELL.test(block.language) && !/^\s*(?:>>>|import |from \S+ import|const |def |class )/m.test(block.text);
    for (const [index, line] of block.text.split('\n').entries()) {
      if (line.length > 400 || PAST_WORDS.test(line)) continue;
      const place = { line: block.line + index, context: line, isInBlock: true };
      add(variablesIn(line), place);
      if (isShell) add(inCommands(line, carried), place);
      if (!isShell || /^\s*["']?[\w.-]+["']? ?[:=] |^\s*[\w.]+\(/.test(line)) add(inCode(line, imported), place);
    }
  }
  const placeAt = (offset: number) => ({
    line: lineAt(page, offset),
    context: lineAround(page, offset),
    isInBlock: false,
  });
  for (const { start, end } of code) {
    const isBlock = start <= (blocks[lastUpTo(blocks.length, (index) => blocks[index]?.start, start)]?.end ?? 0) - 1;
    if (!isBlock && end - start < 200 && !isPast(start))
      add(inSpan(text.slice(start, end).trim(), imported), placeAt(start));
  }
  for (const { 1: whole = '', index } of text.matchAll(
    /^ *((?:-\w, )?--\w.{0,60}|[\w.]{4,60}(?:\(.{0,80}\))?)[ ¶#]*$/gm,
  )) {
    const isName = whole.startsWith('-') || whole.endsWith(')') || isCompound(whole);
    if (isName && !isCode(page, index) && !isPast(index)) add(inSpan(whole, imported), placeAt(index));
  }
  return [...mentions.values()];
}

/** The text that stands on the same line of the file, within its block. */
function lineAround({ text, lines }: Page, offset: number): string {
  const at = lastUpTo(lines.length / 2, (index) => lines[index * 2], offset) * 2;
  const [from, to] = [Math.max(lines[at] ?? 0, offset - 300), Math.min(lines[at + 2] ?? text.length, offset + 300)];
  return (text.slice(from, offset).split('\n').at(-1) ?? '') + text.slice(offset, to).split('\n')[0];
}

/** Tells whether a place speaks of the past, by its paragraph or the headings above it. Code goes with the paragraph before it. */
export function pastTest({ text, headings }: Page): (offset: number, isBlock?: boolean) => boolean {
  let pastLevel = 7;
  const sections = headings.map(({ level, start, end }) => {
    const words = text.slice(start, end);
    if (level <= pastLevel)
      pastLevel = ABOUT_THE_PAST.test(words) || /^\W*(?:version )?v?\d+\.\d+\.\d/i.test(words) ? level : 7;
    return pastLevel < 7;
  });
  return (offset, isBlock = false) => {
    if (sections[lastUpTo(headings.length, (index) => headings[index]?.start, offset)]) return true;
    const before = text.slice(Math.max(0, offset - 400), offset).split('\n');
    const words = isBlock ? before.at(-2) : before.at(-1) + (text.slice(offset, offset + 400).split('\n')[0] ?? '');
    return PAST_WORDS.test(words ?? '');
  };
}
