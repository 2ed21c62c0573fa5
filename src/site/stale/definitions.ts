/**
 * `declaration` is a function, class, type or constant. `field` is an attribute, parameter or config key. `variable` is an
 * environment variable, `script` one of package.json, and `target` one of make, just or task.
 */
export type DefinitionKind = 'declaration' | 'field' | 'flag' | 'variable' | 'command' | 'script' | 'target';

export interface Definition {
  name: string;
  kind: DefinitionKind;
}

interface Pattern {
  kind: DefinitionKind;
  /** Its first group that matched is the name. */
  names: RegExp;
  files?: RegExp;
  /** Something else that the line must hold. */
  line?: RegExp;
}

const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const PYTHON = /\.pyx?$/;

/** Each pattern reads one line, since history comes as changed lines. They are broad, and `stale-names.ts` narrows what they find. */
const PATTERNS: Pattern[] = [
  {
    kind: 'declaration',
    names:
      /\b(?:def|class|function\*?|fn|fun|func(?: \([^)]*\))?|struct|enum|trait|interface|macro_rules!) +(?:self\.)?([\w$]+)/g,
  },
  {
    kind: 'declaration',
    names: /^(?:\s*(?:export|pub(?:\(\w+\))?) +)?(?:const|let|var|type|static|mod) +([\w$]+)(?!.*\brequire\()/g,
  },
  { kind: 'declaration', names: /^([A-Za-z_]\w*) *(?::[^=]+)?=[^=]/g, files: PYTHON },
  { kind: 'declaration', names: /\b(?:prototype|exports)\.([\w$]+) *=[^=]/g },
  {
    kind: 'declaration',
    names:
      /^\s+(?:(?:async|static|get|set|public|protected|override) +)*\*?([\w$]+)(?:<.*>)? ?\((?:[^()'"`]*\)(?::.*)? *\{|)$/g,
    files: SCRIPT,
  },
  { kind: 'declaration', names: /^\s*(?:public|protected)\b[^=(]*?(\w+) *[({=;]/g },
  { kind: 'declaration', names: /^ {4}([A-Z]\w+)(?:,| \{|\(.*\),)$/g, files: /\.rs$/ },
  { kind: 'field', names: /\b(?:self|this|cls)\.([\w$]+) *(?::[^=]+)?=[^=]/g },
  {
    kind: 'field',
    names: /^\s+(?:(?:pub(?:\(\w+\))?|readonly|public) +)?["']?([\w$-]+)["']?\??: *[^\s=]/g,
    files: /(?<!package\.json|Taskfile\.ya?ml)$/,
  },
  { kind: 'field', names: /^ {2}([\w-]+):$/g, files: /action\.yml$/ },
  { kind: 'field', names: /^ {4}(\w+) = /g, files: PYTHON, line: /= (?:[\w.]*[A-Z]\w*\(|True|False|None|["'\d])/ },
  { kind: 'field', names: /^\s+(\w+)=(?:None|True|False),$/g, files: PYTHON },
  { kind: 'field', names: /[(,] *(\w+) *(?=[:=,)])/g, files: PYTHON, line: /^\s*(?:(?:async )?def |self, )/ },
  { kind: 'field', names: /^\t+([A-Z]\w*)(?: +[\w*[\].{}]+(?: +`.*`)?(?: *\/\/.*)?$| +func\(| += )/g, files: /\.go$/ },
  { kind: 'field', names: /\b(?:yaml|json|toml|mapstructure|koanf):"([\w-]+)|\b(?:rename|alias) *= *"([\w-]+)"/g },
  {
    kind: 'field',
    names:
      /\b\w*(?:[oO]pt(?:ion)?s|[cC]onfig|[sS]ettings|kwargs|argv)(?:\??\.(?:get|pop|setdefault)\(["']([\w.-]+)["']|\[["']([\w.-]+)["']\]|\??\.([\w$]+)\b(?!\())/g,
  },
  // A name in quotes that is listed, compared or looked up: an option, a key or an event.
  { kind: 'field', names: /(?:^\s+(?=\S+,$)|\bcase |==+ |\.(?:get|emit)\(|\w\[)["']([a-z]+[A-Z_-]\w[\w-]*)["']/g },
  {
    kind: 'flag',
    names: /(?<![\w-])--(?:\[no-\])?([a-z\d][\w-]*)/gi,
    line: /option|argument|flag|\b(?:arg|opt|case|usage)\b|^\s*["'`]?(?:-\w["']?,? *["']?)?--[\w-]+(?:[ =][<[A-Z]| {2}|\)|["'], *["']-\w["'])|==/i,
  },
  { kind: 'flag', names: /^\s*["']--([a-z\d][\w-]*)(?:\/--[\w-]+)?["'],$/gi, files: PYTHON },
  {
    kind: 'flag',
    names:
      /(?:\blong(?:\(| *= *)|\b(?:[oO]ption|flag|arg|switch|optflag|optopt|Arg::\w+)\((?:"\w?", *)?|[fF]lags?(?:et|Set)?(?:\(\))?\.[A-Z]\w+\((?:&?[\w.]+, *)?|\bfs\.[A-Z]\w+\((?:&?[\w.]+, *)?)["']([a-z][\w-]+)["']/g,
  },
  { kind: 'variable', names: /(?:["'`]|\benv\.|\$\{?)([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)\b/g },
  {
    kind: 'command',
    names:
      /(?:\b(?:command|add_parser|Command::new|SubCommand::with_name)\((?:name=)?|\b(?:Use|Name): +|^ {4}name = )["']([a-z][\w-]+)/g,
  },
  {
    kind: 'script',
    names: /"([\w:.-]+)": *"(?![\^~<>=*\d]|(?:workspace|npm|catalog|file|link):)/g,
    files: /package\.json$/,
  },
  { kind: 'target', names: /^@?([\w][\w./-]*)(?: [^:=]*)?:(?!=)/g, files: /(?:akefile|ustfile|\.mk)$/ },
  { kind: 'target', names: /^ {2}([\w:-]+):/g, files: /Taskfile\.ya?ml$/ },
];

/** The names that one line of a source file defines. */
export function definitionsIn(line: string, path: string): Definition[] {
  if (line.length > 400) return [];
  return PATTERNS.flatMap(({ kind, names, files, line: needed }) => {
    if (files?.test(path) === false || needed?.test(line) === false) return [];
    return Array.from(line.trimEnd().matchAll(names), (match) => ({ kind, name: match.slice(1).find(Boolean) ?? '' }));
  });
}
