/** Finds the names in one line of a command or of code, as a page shows it. */
import type { CodeBlock } from '../pages/page.ts';
import { definitionsIn } from './definitions.ts';

/** How a page writes a name: `--flag`, `npm run script`, `make target`, `tool command`, `a/path`, `.member`, `key:` or bare. */
export type NameKind = 'flag' | 'script' | 'target' | 'command' | 'path' | 'variable' | 'member' | 'key' | 'name';

export interface CodeName {
  kind: NameKind;
  name: string;
  /** As the page has it. */
  text: string;
  /** The program that it is passed to, or the module that it comes from, where the page shows that. */
  owner?: string;
  /** What its chain starts with: `a` in `a.b.c`, and `A` in `A_B`. */
  root?: string;
}

/** The module that each name of a page's examples comes from. */
export type Imports = ReadonlyMap<string, string>;

export const SHELL_LANGUAGE =
  /^(?:|text|txt|plain\w*|none|sh|bash|zsh|fish|shell\S*|console|terminal|powershell|ps1|bat|cmd|sh-session)$/;
const PROGRAMMING_LANGUAGE = /^(?:py\w*|[cm]?[jt]sx?|javascript|typescript|rust|rs|go|golang)$/;

/** A prompt, and the words that can stand before the program that is meant. */
const LAUNCHER =
  /^(?:(?:[$>%❯]|\w+=\S*|sudo|time|env|npx|bunx|uvx|node|python3?(?: -m)?|(?:cargo run|npm start).* --|go run \.|(?:uv|poetry|pipx|go) run|(?:pnpm|yarn|npm) (?:exec|dlx)) +)*/;
const TASK = /^(?:(?:npm|pnpm|yarn|bun) run(?:-script)?|yarn|pnpm|(make|just|task)) +([a-z][\w:.-]*\w)/;
const FLAG = /(?<![\w-])--([a-z\d][\w-]*\w)/gi;
const VARIABLE = /(?<![\w/.-])[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b(?![/.]\w)/g;
const PATH = /^(?:\.\/)?((?:[\w.@-]+\/)+[\w.-]*|[\w.-]+\.[a-z]{1,4})$/;
const FILE_NAME = /^\S+\.(?:[cm]?[jt]sx?|py|rs|go|json|ya?ml|toml|md|txt|html|cfg|ini|sh|lock)$/;
/** Strings and comments hold prose. A quoted key is captured, to be kept. */
const STRING_OR_COMMENT = /(["'`])(?:([\w-]+)\1(?=\s*:)|.*?\1)|(?:^|\s)(?:#|\/\/)\s.*/g;
/** A bracket, or a chain such as `a.b::c` with the `:` or `=` that makes it a key. */
const CHAIN_OR_BRACKET =
  /(?<![\w$/@-])(?<chain>\.?[A-Za-z_$][\w$-]*(?:(?:\.|::|#)[A-Za-z_$][\w$-]*)*)(?:(?<call>\()|(?=(?<key>\s*(?::(?!:)|=(?![=>]))))|)|[()]/g;

const IMPORTS = [
  /^\W*from +(?<module>\S+) +import +(?<names>\([^)]*\)|.*)/gm,
  /^\W*import +(?<names>[^'";]{1,400}?) +from +['"](?<module>.+?)['"]/gm,
  /\b(?:const|let|var) +(?<names>[^=]{1,400})= *require\(['"](?<module>.+?)['"]/g,
  /^\W*(?:import|use) +(?<names>(?<module>[\w.]+)(?!.*\bfrom\b).*)/gm,
];
/** `client = other.Client()` makes `client` a name of that module. */
const ASSIGNED_FROM = /([\w$]+) +:?= +(?:(?:new|await) +)?([\w$]+)[.(]/g;
const DECLARED =
  /\b(?:def|class|function|fn|func|struct|enum|interface|type|const|let|var|as|for) +(?:mut )?([\w$]+)|^[\s>.]*(?:(?:self|this)\.)?([\w$]+) +:?= /gm;
/** The field of a Go struct, or the attribute of a Python class. */
const TYPED_FIELD = /^[ \t]+(\w+)(?: +(?:string|bool|int)\b| +\S+ +`|: (?:str|bool|int)\b)/gm;
const PARAMETERS = /\b(?:def|function|fn|func) +[\w$]*\(([^()]*)\).*[:{]$/gm;

const wordsIn = (text = ''): string[] => text.match(/[\w$]+/g) ?? [];

export function importsOf(blocks: readonly CodeBlock[]): Imports {
  const imports = new Map<string, string>();
  for (const { text } of blocks) {
    for (const { groups } of IMPORTS.flatMap((pattern) => [...text.matchAll(pattern)]))
      for (const name of wordsIn(groups?.names)) imports.set(name, groups?.module ?? '');
    for (const [, name = '', origin = ''] of text.matchAll(ASSIGNED_FROM))
      if (imports.has(origin)) imports.set(name, imports.get(origin) ?? '');
  }
  return imports;
}

/** The names that a page's examples define for themselves. */
export function definedByExamples(blocks: readonly CodeBlock[]): Set<string> {
  const programs = blocks.filter(
    ({ language }) => PROGRAMMING_LANGUAGE.test(language) || SHELL_LANGUAGE.test(language),
  );
  return new Set(
    programs.flatMap(({ text }) =>
      [DECLARED, TYPED_FIELD, PARAMETERS]
        .flatMap((pattern) => [...text.matchAll(pattern)])
        .flatMap((match) => wordsIn(match.slice(1).join(''))),
    ),
  );
}

/** The flags that a page's examples define, as those of a library for command lines do. */
export function flagsOfExamples(blocks: readonly CodeBlock[]): Set<string> {
  const lines = blocks.flatMap(({ language, text }) => (PROGRAMMING_LANGUAGE.test(language) ? text.split('\n') : []));
  const definitions = lines.flatMap((line) => (/flag|opt|arg/i.test(line) ? definitionsIn(line, '') : []));
  return new Set(definitions.flatMap(({ kind, name }) => (kind === 'flag' ? name : [])));
}

/** Reads the lines of one code block or span in order, since a command or a call can go on over several. */
export class CodeReader {
  private readonly imports: Imports;
  /** A line of a help text, or one that continues a command, belongs to the program before it. */
  private program: string | undefined;
  /** The modules of the calls that are still open. */
  private readonly calls: (string | undefined)[] = [];

  constructor(imports: Imports) {
    this.imports = imports;
  }

  *variables(line: string): Generator<CodeName> {
    for (const [name] of line.matchAll(VARIABLE))
      yield { kind: 'variable', name, text: name, root: name.split('_')[0] };
  }

  *commands(line: string): Generator<CodeName> {
    for (const part of line.replace(/(?:^|\s)#.*/, '').split(/\|\|?|&&|;|\$\(/)) {
      const command = part.trim().replace(LAUNCHER, '');
      const [first = '', second = ''] = command.split(/\s+/);
      if (/^(?:[a-z\d_.]|[^-]*\/).*(?<!:)$/.test(first)) this.program = first.replace(/.*\//, '');
      const [task, runner, name] = TASK.exec(command) ?? [];
      if (task && name) yield { kind: runner ? 'target' : 'script', name, text: task, owner: first };
      if (/^[a-z][a-z-]+$/.test(second))
        yield { kind: 'command', name: second, text: `${first} ${second}`, owner: first };
      for (const [text, flag = ''] of command.replace(/ -- .*/, '').matchAll(FLAG))
        yield { kind: 'flag', name: flag, text, owner: this.program };
      for (const word of command.split(/\s+/)) {
        const path = word.includes('/') ? PATH.exec(word)?.[1] : undefined;
        if (path) yield { kind: 'path', name: path, text: word };
      }
    }
  }

  *code(line: string): Generator<CodeName> {
    const code = line.replace(STRING_OR_COMMENT, (_, _quote, key = '""') => key);
    for (const { 0: match, groups: { chain = '', call, key } = {} } of code.matchAll(CHAIN_OR_BRACKET)) {
      const names = chain.split(/\.|::|#/);
      const isKey = key !== undefined && names.length === 1;
      const owner = isKey ? this.calls.at(-1) : this.imports.get(names[0] ?? '');
      if (call || match === '(') this.calls.push(owner);
      else if (match === ')') this.calls.pop();
      for (const [index, name] of names.entries()) {
        const kind = isKey ? 'key' : index > 0 ? 'member' : 'name';
        const isLast = index === names.length - 1;
        // A plain word inside a chain is a step on the way, such as a module.
        if (name.length > 2 && !/[a-z]_$/.test(name) && (isLast || /[A-Z_]/.test(name)))
          yield { kind, name, text: isLast ? chain : name, owner, root: names[0]?.replace(/(?<=^[A-Z]+)_.*/, '') };
      }
    }
  }

  /** A code span in prose holds a path, a command or an expression. */
  *span(span: string): Generator<CodeName> {
    const path = PATH.exec(span)?.[1];
    if (path) yield { kind: 'path', name: path, text: span };
    if (path?.includes('/') || FILE_NAME.test(span)) return;
    yield* this.variables(span);
    const isCommand = /^-|^(?!(?:def|class|new|await|async|function|from|import) )[\w./$-]+ +[\w./-]/.test(span);
    yield* isCommand ? this.commands(span) : this.code(span.replace(/^(["'])([\w-]+)\1$/, '$2'));
  }
}
