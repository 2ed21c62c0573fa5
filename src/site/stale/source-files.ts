/** What counts as the project's own source: the files that define its names. */

const FOLDERS =
  `test tests __tests__ testdata test-data testsuite spec specs e2e fixture fixtures __fixtures__ __snapshots__
  __mocks__ example examples sample samples demo demos playground bench benches benchmark benchmarks doc docs docs_src
  website vendor third_party node_modules dist typings @types`.split(/\s+/);

const FILES =
  `*_test.* *.test.* *.test-d.* *.spec.* test_*.py conftest.py tests.rs test.js *.d.ts *.d.mts *.d.cts *.min.js
  *-lock.* *.lock.*`.split(/\s+/);

/** Languages in which a definition is recognised. */
const CODE =
  'js jsx mjs cjs ts tsx mts cts vue svelte py pyx rs go rb java kt swift cs php c h cc cpp hpp sh bash lua ex'.split(
    ' ',
  );
const TASK_FILES = [
  'package.json',
  'Makefile',
  'GNUmakefile',
  'justfile',
  'Justfile',
  'Taskfile.yml',
  'Taskfile.yaml',
  '*.mk',
];
const SETTINGS_FILES = ['action.yml', '*schema*.json'];

const namePattern = (globs: string[]): string =>
  globs.map((glob) => glob.replaceAll('.', '\\.').replaceAll('*', '[^/]*')).join('|');
const NOT_SOURCE = new RegExp(`(?:^|/)(?:(?:${FOLDERS.join('|')})/|(?:${namePattern(FILES)})$)`);
const DEFINING_FILES = [...CODE.map((ending) => `*.${ending}`), ...TASK_FILES, ...SETTINGS_FILES];
const NOT_TEXT_OR_PROSE =
  /\.(?:mdx?|markdown|rst|adoc|txt|pyi|lock|sum|snap|map|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|zip|gz|wasm|mp4|\d)$|(?:^|\/)(?:change|history|news|release)[^/.]*$/i;

export const isSource = (path: string): boolean => !NOT_SOURCE.test(path) && !NOT_TEXT_OR_PROSE.test(path);
export const isCodeFile = (path: string): boolean => CODE.includes(path.slice(path.lastIndexOf('.') + 1));
export const isTaskFile = (path: string): boolean => new RegExp(`(?:^|/)(?:${namePattern(TASK_FILES)})$`).test(path);

/** The source files that can define a name, as git selects them. */
export const DEFINING_PATHSPEC = [
  ...DEFINING_FILES.map((glob) => `:(glob)**/${glob}`),
  ...FOLDERS.map((folder) => `:(glob,exclude)**/${folder}/**`),
  ...FILES.map((glob) => `:(glob,exclude)**/${glob}`),
];

/** Pages that speak of the past or of plans, by their path or by a heading. */
export const ABOUT_THE_PAST =
  /change[-_ ]?(?:log|s\b)|history|release[-_ ]?notes|what'?s[-_ ]?new|migrat|upgrad|deprecat|breaking|legacy|removed|\b(?:blogs?|news|_?posts|releases|announcements?|archived?|adrs?|rfcs?|proposals?|decisions|versioned_\w+|v\d+(?:\.\w+)*)\/|(?:^|\/)(?:news|releases|roadmap|todo|v?\d+(?:\.\w+)+)\.\w+$|[-_]versions\./i;

/** Words by which a sentence speaks of the past. */
export const PAST_WORDS =
  /\b(?:removed|deprecat\w+|renamed|formerly|previous(?:ly)?|no longer|used to be|legacy|obsolete|superseded|replaced (?:by|with)|dropped|prior to|old(?:er)?|earlier|originally|historical\w*|(?:before|until|up to) (?:\S+ )?v?\d|(?:was|were) (?:called|named|known))\b/i;

/** Pages for those who work on the project itself. Elsewhere, scripts and usual paths are the reader's own. */
export const FOR_CONTRIBUTORS =
  /contribut|develop|hacking|architect|internals|releas|maintain|agents\.md|claude\.md|copilot|(?:^|\/)(?:scripts|tools|\.github)\//i;
