import { isCode, lastUpTo, lineAt, type Page } from '../pages/page.ts';
import {
  type CodeName,
  CodeReader,
  definedByExamples,
  flagsOfExamples,
  importsOf,
  SHELL_LANGUAGE,
} from './code-names.ts';
import { PAST_WORDS, pastTest } from './page-kinds.ts';

/** A name at one place of a page. */
export interface Mention extends CodeName {
  line: number;
  /** The words of its line. */
  context: string;
  isInBlock: boolean;
  /** It is the whole of a code span or heading, give or take a receiver and arguments. */
  isAlone: boolean;
}

type Place = Pick<Mention, 'line' | 'context' | 'isInBlock'>;

/** Blocks in these languages hold no names of the project, or show old ones on purpose. */
const SKIPPED_LANGUAGE =
  /^(?:diff|patch|mermaid|math|md|markdown|rst|css|scss|sql|http|nginx|dockerfile|vim|lua|elisp|lisp|xml|html)$/;
/** Shows that a block with no language is a program. */
const PROGRAM_LINE = /^\s*(?:>>>|import |from \S+ import|const |def |class )/m;
const SETTING_OR_CALL = /^\s*["']?[\w.-]+["']? ?[:=] |^\s*[\w.]+\(/;
/** A heading, list item or cell that holds only a flag, a name or a signature. */
const LONE_NAME = /^ *((?:-\w, )?--\w.{0,60}|[\w.]{4,60}(?:\(.{0,80}\))?)[ ¶#]*$/gm;

/** In a signature such as `parse(text, [done])` or `[key: string]`, the page chooses the name. */
const PLACEHOLDER = /(?<=[(,] ?\[)\w+(?=\][,)])|(?<=\[)\w+(?=: \w+\])/g;
const SOLE_NAME = /^(?:(?:def|class|new|await|async) |["'@])*(?:\w*(?:\.|::|#))?([\w$]+)(?:\(.*\)|["']| ?[:=] ?\S*)?$/;
/** A flag or a call that is not marked as code. */
const NAME_IN_PROSE = /(?<![\w.-])(?:--[a-z][\w-]+|[\w.]{4,60}\(\))/g;

/** A name of several words, such as `maxSize` or `max-size`, is unlikely to be shared by chance. */
export const isCompound = (name: string): boolean => /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[^\W_][_-][^\W_]/.test(name);

/** The text that stands on the same line of the file, within its paragraph. */
function lineAround({ text, lines }: Page, offset: number): string {
  const at = lastUpTo(lines.length / 2, (index) => lines[index * 2], offset) * 2;
  const [from, to] = [Math.max(lines[at] ?? 0, offset - 300), Math.min(lines[at + 2] ?? text.length, offset + 300)];
  return (text.slice(from, offset).split('\n').at(-1) ?? '') + text.slice(offset, to).split('\n')[0];
}

/** The names in a page's code spans and blocks, and those outside them that can be nothing else. */
export function mentionsIn(page: Page): Mention[] {
  const { text, blocks, code } = page;
  const imports = importsOf(blocks);
  const defined = definedByExamples(blocks);
  for (const [name] of text.matchAll(PLACEHOLDER)) defined.add(name);
  const flags = flagsOfExamples(blocks);
  const isPast = pastTest(page);
  const mentions = new Map<string, Mention>();
  const add = (names: Iterable<CodeName>, place: Place, soleName?: string): void => {
    for (const found of names) {
      const isExamplesOwn =
        found.kind === 'flag'
          ? flags.has(found.name)
          : ['name', 'member', 'key'].includes(found.kind) && defined.has(found.name);
      const key = `${found.kind} ${found.name} ${found.owner} ${place.line}`;
      if (!isExamplesOwn && !mentions.has(key))
        mentions.set(key, { ...found, ...place, isAlone: found.name === soleName });
    }
  };
  const addSpan = (span: string, offset: number): void => {
    if (span.length >= 200 || isPast(offset)) return;
    const place = { line: lineAt(page, offset), context: lineAround(page, offset), isInBlock: false };
    add(new CodeReader(imports).span(span), place, SOLE_NAME.exec(span)?.[1]);
  };

  for (const block of blocks) {
    if (SKIPPED_LANGUAGE.test(block.language) || isPast(block.start, true)) continue;
    const reader = new CodeReader(imports);
    const isShell = SHELL_LANGUAGE.test(block.language) && !PROGRAM_LINE.test(block.text);
    const isSession = /^\s*>>> /m.test(block.text);
    for (const [index, line] of block.text.split('\n').entries()) {
      const isOutput = isSession && !/^\s*(?:>>>|\.\.\.)/.test(line);
      if (isOutput || line.length > 400 || PAST_WORDS.test(line)) continue;
      const place = { line: block.line + index, context: line, isInBlock: true };
      add(reader.variables(line), place);
      if (isShell) add(reader.commands(line), place);
      if (!isShell || SETTING_OR_CALL.test(line)) add(reader.code(line), place);
    }
  }
  for (const { start, end } of code) {
    const block = blocks[lastUpTo(blocks.length, (index) => blocks[index]?.start, start)];
    if (!block || block.end <= start) addSpan(text.slice(start, end).trim(), start);
  }
  for (const { 1: whole = '', index } of text.matchAll(LONE_NAME)) {
    // In a table's cell, `PageUp` may as well be the name of a key or a product.
    const mayBeProse = text[index] === ' ' && /^[A-Z][a-z]\w*$/.test(whole);
    const isName = whole.startsWith('-') || whole.endsWith(')') || (isCompound(whole) && !mayBeProse);
    if (isName && !isCode(page, index)) addSpan(whole, index);
  }
  for (const { 0: name, index } of text.matchAll(NAME_IN_PROSE)) if (!isCode(page, index)) addSpan(name, index);
  return [...mentions.values()];
}
