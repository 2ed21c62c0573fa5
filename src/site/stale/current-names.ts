import { normalName } from '../project.ts';
import { escapeRegExp } from '../words.ts';
import { definitionsIn, NOT_CODE } from './definitions.ts';
import type { Mention } from './mentions.ts';
import { isTaskFile } from './source-files.ts';

const TOKEN = /[\w$]+(?:-\w+)*/g;
const DOCSTRING = /^\s*r?("""|''')[\s\S]*?\1/gm;

/** The ways in which a source can use a name, as bits. */
const USED = 1;
/** After a dot, in quotes, or before a colon or a bracket: anywhere but as a local variable. */
const EXPOSED = 2;
/** After two dashes, alone in quotes, or as a field: the ways in which a flag gets its name. */
const AS_FLAG = 4;

/** The names that the source holds now. Any use outside a comment counts, since a doubt must not become a finding. */
export class CurrentNames {
  private readonly uses = new Map<string, number>();
  /** The same by normal name, since a config key `max-size` may be the field `MaxSize`. */
  private readonly looseUses = new Map<string, number>();
  private readonly tasks = new Set<string>();
  private readonly texts: string[] = [];
  private hasNegatedFlags = false;

  constructor(files: Iterable<{ path: string; text: string }>) {
    for (const { path, text } of files) this.add(path, text);
    for (const [name, use] of this.uses)
      this.looseUses.set(normalName(name), use | (this.looseUses.get(normalName(name)) ?? 0));
  }

  private add(path: string, text: string): void {
    const lines = (/\.pyi?$/.test(path) ? text.replace(DOCSTRING, '') : text)
      .split('\n')
      .filter((line) => !NOT_CODE.test(line));
    if (isTaskFile(path)) {
      for (const line of lines) for (const { name } of definitionsIn(line, path)) this.tasks.add(name);
      // `yarn eslint` runs a dependency's command as readily as a script.
      for (const [, name = ''] of text.matchAll(/^\s*"(?:@[\w-]+\/)?([\w:.-]+)":/gm)) this.tasks.add(name);
    }
    const code = lines.join('\n');
    this.texts.push(code);
    const isManifest = /(?:Cargo|pyproject)\.toml$|package\.json$/.test(path);
    this.hasNegatedFlags ||=
      /\[no-\]|no-["'{$%]|BooleanOptionalAction|"(?:yargs|minimist|meow|cac|mri|nopt)[\w-]*":/.test(code);
    for (const { 0: token, index } of code.matchAll(TOKEN)) {
      const [left = '', right = ''] = [code[index - 1], code[index + token.length]];
      const isQuoted = '"\'`'.includes(left) && (left === right || right === ',');
      const isField = (right === ':' && code[index + token.length + 1] !== ':') || right === '?' || left === '\t';
      let use = USED;
      if (
        isQuoted ||
        isField ||
        left === '.' ||
        left === ':' ||
        right === '(' ||
        right === '=' ||
        token !== token.toLowerCase() ||
        code[index - 2] === '\n' ||
        /^(?:\n {4}|\n {2}|\n)$|(?:fn|class|const|let|var|static|mod|function|get) $/.test(
          code.slice(Math.max(0, index - 9), index).replace(/^[\s\S]*(?=\n)/, ''),
        )
      )
        use |= EXPOSED;
      if (
        !isManifest &&
        (isQuoted ||
          isField ||
          left === '-' ||
          left === ']' ||
          right === '=' ||
          (left === '.' && /(?:opt|arg|flag|config)\w*\.$/i.test(code.slice(Math.max(0, index - 12), index))))
      )
        use |= AS_FLAG;
      this.uses.set(token, use | (this.uses.get(token) ?? 0));
    }
  }

  private isUsed(name: string, use: number, isLoose = false): boolean {
    return (((isLoose ? this.looseUses.get(normalName(name)) : this.uses.get(name)) ?? 0) & use) !== 0;
  }

  /** Whether the source holds the name in any spelling, as a key that is read from a field would be. */
  hasLoosely(name: string): boolean {
    return this.isUsed(name, EXPOSED, true);
  }

  mentionsText(text: string): boolean {
    const whole = new RegExp(`(?<![\\w-])${escapeRegExp(text)}(?![\\w-])`);
    return this.texts.some((code) => code.includes(text) && whole.test(code));
  }

  has({ kind, name }: Pick<Mention, 'kind' | 'name'>): boolean {
    if (kind === 'script' || kind === 'target') return this.tasks.has(name);
    if (kind === 'command') return this.isUsed(name, EXPOSED, true);
    if (kind === 'flag')
      return (
        this.isUsed(name, AS_FLAG, true) ||
        (this.hasNegatedFlags && name.startsWith('no-') && this.has({ kind, name: name.slice(3) }))
      );
    if (this.isUsed(name, kind === 'member' ? EXPOSED : USED)) return true;
    // TOOL_CACHE_DIR may be put together from a prefix and the name of a setting.
    const [, prefix, rest = ''] = /^([A-Z\d]+)_(\w+)$/.exec(name) ?? [];
    if (prefix === undefined) return false;
    return (this.isUsed(`${prefix}_`, USED) || this.isUsed(prefix, AS_FLAG)) && this.isUsed(rest, EXPOSED, true);
  }
}
