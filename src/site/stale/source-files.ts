/** What counts as the project's own source: the files that define its names. */

const anyOf = (words: string): string => words.trim().split(/\s+/).join('|');

const TEST_FOLDERS = anyOf('tests? __tests__ test-?suite specs? e2e');
const OTHER_FOLDERS = anyOf(`
  test-?data _*fixtures?_* __snapshots__ __mocks__ _?examples? samples? demos? playground bench(?:es|marks?)?
  docs? docs_src website _?vendor(?:ed)? third[-_]?party node_modules dist typings @types`);
const TEST_FILE = /(?:^|\/)(?:[^/]*(?:_test|\.test|\.spec)\.\w+|test_[^/]*\.py|conftest\.py|tests\.rs|test\.js)$/;
const OTHER_FILE = /(?:\.(?:test-)?d\.[cm]?ts|\.min\.js|[-.]lock\.\w+)$/;
const IN_TEST_FOLDER = new RegExp(`(?:^|/)(?:${TEST_FOLDERS})/`);
const FOLDER_OUTSIDE_SOURCE = new RegExp(`^(?:[^/]*/)*?(?:${TEST_FOLDERS}|${OTHER_FOLDERS})(?=/)`);

const PROSE_OR_BINARY =
  /\.(?:mdx?|markdown|rst|adoc|txt|pyi|lock|sum|snap|map|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|zip|gz|wasm|mp4|\d)$|(?:^|\/)(?:change|history|news|release)[^/.]*$/i;
const CODE_FILE =
  /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|pyx?|rs|go|rb|java|kt|swift|cs|php|[ch](?:pp)?|cc|(?:ba)?sh|lua|ex)$/;
const PROGRAM = /^(?:bin|scripts?)\/[\w-]+$/;
const TASK_FILE = /(?:^|\/)(?:package\.json|(?:GNUm|M)akefile|[Jj]ustfile|Taskfile\.ya?ml)$|\.mk$/;
const SETTINGS_FILE = /(?:^|\/)(?:action\.yml|[^/]*schema[^/]*\.json|defaults?\.(?:ya?ml|toml|json))$/;
/** These are programs, but the names in them belong to the build tools that they configure. */
const TOOL_CONFIG = /(?:^|\/)(?:setup\.py|conf\.py|\.\w+rc\.\w+)$|^[^/]+\.conf(?:ig)?\.\w+$/;

/** The outermost folder of a path that holds tests, examples, docs or other projects' code. */
export function folderOutsideSource(path: string): string | undefined {
  const folder = FOLDER_OUTSIDE_SOURCE.exec(path)?.[0];
  // In Go, `doc` is a usual name for a package.
  return folder === 'doc' && path.endsWith('.go') ? undefined : folder;
}

export const isSource = (path: string): boolean =>
  folderOutsideSource(path) === undefined && ![TEST_FILE, OTHER_FILE, PROSE_OR_BINARY].some((kind) => kind.test(path));

export const isCodeFile = (path: string): boolean => CODE_FILE.test(path);
export const isTaskFile = (path: string): boolean => TASK_FILE.test(path);

export const isTestCode = (path: string): boolean =>
  isCodeFile(path) && !OTHER_FILE.test(path) && (TEST_FILE.test(path) || IN_TEST_FOLDER.test(path));

/** Whether definitions are looked for in this file. */
export const definesNames = (path: string): boolean =>
  [CODE_FILE, PROGRAM, TASK_FILE, SETTINGS_FILE].some((kind) => kind.test(path)) &&
  isSource(path) &&
  !TOOL_CONFIG.test(path);

const TRIPLE_QUOTED = /^[ \t]*[ru]?("""|''')[\s\S]*?\1|(("""|''')[\s\S]*?\3)/gm;
const BLOCK_COMMENT = /^[ \t]*\/\*[\s\S]*?\*\//gm;
const LINE_COMMENT = /^[ \t]*(?:\/\/|#(?=[\s#])).*/gm;
const SAYS_IT_IS_GONE = /no longer|(?:was|been|is) (?:removed|renamed)|not \w+ anymore/;

/** A file without its docstrings, its comments, and the messages that only say that something is gone. */
export function codeOf(path: string, text: string): string {
  const code = (
    /\.pyx?$/.test(path) ? text.replace(TRIPLE_QUOTED, '$2') : isCodeFile(path) ? text.replace(BLOCK_COMMENT, '') : text
  ).replace(LINE_COMMENT, '');
  return SAYS_IT_IS_GONE.test(code) ? code.replace(/.+/g, (line) => (SAYS_IT_IS_GONE.test(line) ? '' : line)) : code;
}
