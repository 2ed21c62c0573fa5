import { isTaskFile } from './source-files.ts';

/**
 * `declaration` is a function, class, type or constant. `field` is an attribute, parameter or config key. `argument` is any
 * `--flag`, which may also be one that the source passes to another program. `variable` is an environment variable,
 * `script` one of package.json, and `target` one of make, just or task.
 */
export type DefinitionKind =
  'declaration' | 'field' | 'flag' | 'argument' | 'variable' | 'command' | 'script' | 'target';

export interface Definition {
  name: string;
  kind: DefinitionKind;
}

interface Pattern {
  /** The one group that matched is the name. */
  names: RegExp;
  files?: RegExp;
  /** Something else that the line must hold. */
  line?: RegExp;
}

const SCRIPT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;
const PYTHON = /\.pyx?$/;
const COMPOUND = '[A-Za-z][a-z\\d]+[A-Z_-]\\w[\\w-]*';

const DECLARATIONS: Pattern[] = [
  {
    names:
      /\b(?:def|class|function\*?|fn|fun|func(?: \([^)]*\))?|struct|enum|trait|interface|macro_rules!) +(?:self\.)?([\w$]+)/g,
  },
  { names: /^(?:\s*(?:export|pub(?:\(\w+\))?) +)?(?:const|let|var|type|static|mod) +([\w$]+)(?!.*\brequire\()/g },
  { names: /^([A-Za-z_]\w*) *(?::[^=]+)?=[^=]/g, files: PYTHON },
  { names: /\b(?:prototype|exports)\.([\w$]+) *=[^=]/g },
  // A list of exports.
  { names: /(?<=[{,] *|\bas )([\w$]+)(?= *[,}:;])/g, line: /^(?:export \{|module\.exports = \{|pub use )/ },
  // A method, whose parameters may go on in the next line.
  {
    names:
      /(?:^\s+|[{}] )(?:(?:async|static|get|set|override) +)*\*?([\w$]+)(?:<.*>)? ?\((?:[^()'"`]*\)(?::[^{]*)? *\{|$)/g,
    files: SCRIPT,
  },
  { names: /^\s*(?:public|protected)\b[^=(]*?(\w+) *[({=;]/g },
  // A variant of an enum.
  { names: /^ {4}([A-Z]\w+)(?:,| \{|\(.*\),)$/g, files: /\.rs$/ },
];

const FIELDS: Pattern[] = [
  { names: /\b(?:self|this|cls)\.([\w$]+) *(?::[^=]+)?=[^=]/g },
  // The key of an object, a struct or a type: on a line of its own, or among others.
  {
    names: /^\s+(?:(?:pub(?:\(\w+\))?|readonly|public) +)?["']?([\w$-]+)["']?\??: *[^\s=]/g,
  },
  {
    names: new RegExp(`[{,] *(?:pub )?["']?(${COMPOUND})["']?\\??: `, 'g'),
  },
  // An input of a GitHub Action, or a key in a file of defaults.
  { names: /^ {2}([\w-]+):$/g, files: /action\.yml$/ },
  { names: /^\s*([\w-]+) *[:=]/g, files: /defaults?\.\w+$/ },
  // An option that is taken out of an object.
  {
    names: /[{,] *([\w$]+)(?= *(?:=[^=>]|[,}]))/g,
    files: SCRIPT,
    line: /\(\{.*\}(?: = \{\})?\)(?: =>| \{)|\} = \w*(?:[oO]pt|[cC]onf)/,
  },
  // A class's attribute, and a function's parameter on a line of its own or among others.
  { names: /^ {4}(\w+) = /g, files: PYTHON, line: /= (?:[\w.]*[A-Z]\w*\(|True|False|None|["'\d])/ },
  { names: /^\s+(\w+)=(?:None|True|False),$/g, files: PYTHON },
  { names: /[(,] *(\w+) *(?=[:=,)])/g, files: PYTHON, line: /^\s*(?:(?:async )?def |self, )/ },
  // A struct's field or a constant, and the name under which a field is read from a file.
  { names: /^\t+([A-Z]\w*)(?: +[\w*[\].{}]+(?: +`.*`)?(?: *\/\/.*)?$| +func\(| += )/g, files: /\.go$/ },
  { names: /\b(?:yaml|json|toml|mapstructure|koanf):"([\w-]+)|\b(?:rename|alias) *= *"([\w-]+)"/g },
  // A setting that is read.
  {
    names:
      /\b\w*(?:[oO]pt(?:ion)?s|[cC]onfig|cfg|[sS]ettings|kwargs|argv|viper)(?:\??\.(?:[gG]et\w*|pop|setdefault)\(["']([\w.-]+)["']|\[["']([\w.-]+)["']\]|\??\.([\w$]+)\b(?!\())/g,
  },
  // A name in quotes that is listed, compared or looked up: an option, a key or an event.
  { names: new RegExp(`(?:^\\s+(?=\\S+,$)|\\bcase |==+ |\\.(?:get|emit)\\(|\\w\\[)["'](${COMPOUND})["']`, 'g') },
];

const DASHED = /(?<![\w-])--(?:\[no-\])?([a-z\d][\w-]*)/gi;
const FLAGS: Pattern[] = [
  // In a parser's call or a comparison; in a line of help; and alone on a line, as a long call has it.
  {
    names: DASHED,
    line: /option|argument|argv|flag|\b(?:arg|opt|case|usage)\b|args\.(?:includes|contains|index)| in args|==|" =>/i,
  },
  { names: DASHED, line: /^\s*["'`]?(?:-\w["']?[,|]? *["']?)?--[\w-]+(?:[ =][<[A-Z]| {2}|\)|["'], *["']-\w["'])/ },
  { names: /^\s*["']--([a-z\d][\w-]*)(?:\/--[\w-]+)?["'],(?:$| \w+=)/gi, files: PYTHON },
  // Without its dashes, as clap, yargs, getopts, Go's flag packages and Node's parseArgs take it.
  {
    names:
      /(?:\blong(?:\(| *= *)|\b(?:[oO]ption|flag|arg|switch|optflag|optopt|Arg::\w+)\((?:"\w?", *)?|(?:[fF]lags?(?:et|Set)?(?:\(\))?|\bfs)\.[A-Z]\w+\((?:&?[\w.]+, *)?)["']([a-z][\w-]+)["']/g,
  },
  { names: /([\w-]+)["']?: *\{ *type: *["'](?:boolean|string|number)/g, files: SCRIPT },
];

/** Each pattern reads one line, since history comes as changed lines. They are broad, and `stale-names.ts` narrows what they find. */
const PATTERNS: Record<DefinitionKind, Pattern[]> = {
  declaration: DECLARATIONS,
  field: FIELDS,
  flag: FLAGS,
  argument: [{ names: DASHED }],
  variable: [{ names: /(?:["'`]|\benv\.|\$\{?)([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)\b/g }],
  command: [
    {
      names:
        /(?:\b(?:command|add_parser|Command::new|SubCommand::with_name)\((?:name=)?|\b(?:Use|Name): +|^ {4}name = )["']([a-z][\w-]+)/g,
    },
  ],
  // A value that looks like a version belongs to a dependency.
  script: [{ names: /"([\w:.-]+)": *"(?![\^~<>=*\d]|(?:workspace|npm|catalog|file|link):)/g, files: /package\.json$/ }],
  target: [
    // One rule of make may have several targets. In just, the words after the first are parameters.
    { names: /(?<=^|^\w[^:=]* )(\w[\w./-]*)(?=(?: [^:=]*)?:(?!=))/g, files: /(?:akefile|\.mk)$/ },
    { names: /^(?:@|alias )?(\w[\w-]*)(?:(?: [^:]*)?:(?!=)|(?<=^alias \S+) :=)/g, files: /ustfile$/ },
    { names: /^ {2}([\w:-]+):/g, files: /Taskfile\.ya?ml$/ },
  ],
};

const KINDS = Object.keys(PATTERNS) as DefinitionKind[];
/** The flags and keys in package.json or a Makefile are those of other programs. */
const IN_TASK_FILES: DefinitionKind[] = ['script', 'target', 'variable'];

/** The names that one line of a source file defines. */
export function definitionsIn(line: string, path: string): Definition[] {
  if (line.length > 400) return [];
  const definitions: Definition[] = [];
  for (const kind of isTaskFile(path) ? IN_TASK_FILES : KINDS) {
    for (const { names, files, line: needed } of PATTERNS[kind]) {
      if (files?.test(path) === false || needed?.test(line) === false) continue;
      for (const match of line.trimEnd().matchAll(names)) definitions.push({ kind, name: match.slice(1).join('') });
    }
  }
  return definitions;
}
