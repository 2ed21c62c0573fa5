import { normalName } from '../project.ts';
import { holdsWord } from '../words.ts';
import { definitionsIn } from './definitions.ts';
import type { Mention } from './mentions.ts';
import { codeOf, isTaskFile } from './source-files.ts';

/** The ways in which a source can use a name, as bits. */
const ANYHOW = 1;
const AS_MEMBER = 2;
const AS_FLAG = 4;

const TOKEN = /[\w$]+(?:-\w+)*/g;
const QUOTED_OR_KEY = '(?<=["\'`])[\\w$-]+["\'`,]|[\\w$-]+(?::[^:]|[?=])';
/** Matches at a name that stands anywhere but as a local variable. */
const MEMBER_USE = new RegExp(
  `${QUOTED_OR_KEY}|[\\w$-]+\\(|[\\w$]*[A-Z]|(?<=[.:\\t]|^ {0,4}|\\b(?:fn|class|const|let|var|static|mod|function|get) )`,
  'my',
);
/** Matches at a name that could make a flag: after dashes, alone in quotes, or as the field of an options type. */
const FLAG_USE = new RegExp(`${QUOTED_OR_KEY}|(?<=[-\\]\\t]|(?:[oO]pt(?:ion)?|[aA]rg|[fF]lag|[cC]onfig)[sv]?\\.)`, 'y');

function matchesAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

/** Signs that `--no-color` is derived from `--color`. */
const NEGATES_FLAGS = /\[no-\]|no-["'{$%]|BooleanOptionalAction|"(?:yargs|minimist|meow|cac|mri|nopt)[\w-]*":/;
const IMPORTED_MODULE =
  /^[ \t]*(?:from (\w+)\S* import|import (\w+)[\w.]*$|use (\w+)::)|(?:from |require\()["'](?:node:)?([\w-]+)/gm;
const MANIFEST = /(?:Cargo|pyproject)\.toml$|package\.json$/;

/** The names that the source holds now. Any use outside a comment counts, since a doubt must not become a finding. */
export class CurrentNames {
  private readonly uses = new Map<string, number>();
  /** The same by normal name, since a config key `max-size` may be the field `MaxSize`. */
  private readonly looseUses = new Map<string, number>();
  private readonly tasks = new Set<string>();
  private readonly modules = new Set<string>();
  private readonly texts: string[] = [];
  private negatesFlags = false;

  constructor(files: Iterable<{ path: string; text: string }>) {
    for (const { path, text } of files) this.add(path, codeOf(path, text));
    for (const [name, use] of this.uses)
      this.looseUses.set(normalName(name), use | (this.looseUses.get(normalName(name)) ?? 0));
  }

  private add(path: string, code: string): void {
    this.texts.push(code);
    for (const match of code.matchAll(IMPORTED_MODULE)) this.modules.add(normalName(match.slice(1).join('')));
    this.negatesFlags ||= NEGATES_FLAGS.test(code);
    if (isTaskFile(path)) {
      for (const line of code.split('\n')) for (const { name } of definitionsIn(line, path)) this.tasks.add(name);
      // `yarn eslint` runs a dependency's command as readily as a script.
      for (const [, name = ''] of code.matchAll(/"(?:@[\w-]+\/)?([\w:.-]+)":/g)) this.tasks.add(name);
    }
    const mayDefineFlags = !MANIFEST.test(path);
    for (const { 0: name, index } of code.matchAll(TOKEN)) {
      const known = this.uses.get(name) ?? 0;
      let use = known | ANYHOW;
      if (!(known & AS_MEMBER) && matchesAt(MEMBER_USE, code, index)) use |= AS_MEMBER;
      if (!(known & AS_FLAG) && mayDefineFlags && matchesAt(FLAG_USE, code, index)) use |= AS_FLAG;
      if (use !== known) this.uses.set(name, use);
    }
  }

  private isUsed(name: string, use: number): boolean {
    return ((this.uses.get(name) ?? 0) & use) !== 0;
  }

  /** Whether the source holds the name in any spelling, as it would a key that is read into a field. */
  hasInAnySpelling(name: string, use = AS_MEMBER): boolean {
    return ((this.looseUses.get(normalName(name)) ?? 0) & use) !== 0;
  }

  private flagForms(flag: string): string[] {
    return this.negatesFlags ? [flag, flag.replace(/^no-/, '')] : [flag];
  }

  /** Whether the source has a field or a key from which a library could make this flag, as `max_size` gives `--max-size`. */
  mayDerive(flag: string): boolean {
    return this.flagForms(flag).some((form) => this.hasInAnySpelling(form, AS_FLAG));
  }

  imports(module: string): boolean {
    return this.modules.has(normalName(module));
  }

  hasText(text: string): boolean {
    return this.texts.some((code) => holdsWord(code, text));
  }

  has({ kind, name }: Pick<Mention, 'kind' | 'name'>): boolean {
    if (kind === 'script' || kind === 'target') return this.tasks.has(name);
    if (kind === 'command') return this.hasInAnySpelling(name);
    if (kind === 'flag') {
      return this.flagForms(name).some((form) => this.isUsed(form, AS_FLAG));
    }
    if (this.isUsed(name, kind === 'member' ? AS_MEMBER : ANYHOW)) return true;
    if (name.startsWith('$')) return this.isUsed(name.slice(1), ANYHOW);
    // `Context` may be what the docs call the object `context`.
    if (kind === 'name' && /^[A-Z][a-z]+$/.test(name)) return this.isUsed(name.toLowerCase(), AS_MEMBER);
    // TOOL_CACHE_DIR may be put together from a prefix and the name of a setting.
    const [, prefix, rest = ''] = /^([A-Z\d]+)_(\w+)$/.exec(name) ?? [];
    if (prefix === undefined) return false;
    return (this.isUsed(`${prefix}_`, ANYHOW) || this.isUsed(prefix, AS_FLAG)) && this.hasInAnySpelling(rest);
  }
}
