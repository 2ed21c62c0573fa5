// What reading history adds to site-honesty, on an invented project with 5,000 commits and 100 pages.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FOLDER } from './inputs.js';
import { siteHonesty } from './tools.js';

const COMMITS = 5000;
const PAGES = 100;
const MODULES = 200;
const FUNCTIONS = 30;
/** Every so many commits, one renames a function that the docs go on naming. */
const COMMITS_PER_RENAME = 250;

const functionText = ({ name, revision }) => `export function ${name}(rows, options) {
  const limit${revision} = options.limit ?? ${revision};
  const kept = rows.slice(0, limit${revision}).filter((row) => row.revision !== ${revision});
  return kept.length > ${revision % 97} ? kept : rows;
}
`;

const sectionText = ({ name }) => `## ${name}

Call \`${name}(rows)\` to keep the first rows. It takes \`limit\`, as [the first page](page0.md) explains.

\`\`\`js
const result = ${name}(await fetchRows_${name}(), { limit: 10 });
\`\`\`
`;

/** The history, as input for `git fast-import`. Each commit edits two modules and a test. */
function* commits() {
  const modules = Array.from({ length: MODULES }, (_, module) =>
    Array.from({ length: FUNCTIONS }, (_, index) => ({ name: `keepRows${module}x${index}`, revision: 0 })),
  );
  const file = (path, text) => `M 644 inline ${path}\ndata ${text.length}\n${text}\n`;
  const source = (index) => file(`src/part${index % 10}/m${index}.js`, modules[index].map(functionText).join('\n'));
  const header = (number) =>
    `commit refs/heads/main\ncommitter A <a@example.org> ${1.6e9 + number * 3600} +0000\ndata 4\nEdit\n`;

  yield header(0);
  yield* modules.map((_, index) => source(index));
  for (let page = 0; page < PAGES; page++) yield file(`docs/page${page}.md`, modules[page].map(sectionText).join('\n'));
  for (let number = 1; number < COMMITS; number++) {
    const edited = [number % MODULES, (number * 7 + 1) % MODULES];
    for (const index of edited)
      for (const step of [0, 11, 23]) modules[index][(number + step) % FUNCTIONS].revision = number;
    if (number % COMMITS_PER_RENAME === 0) {
      edited.push(number / COMMITS_PER_RENAME);
      modules[edited[2]][0].name += 'Now';
    }
    yield header(number);
    yield* edited.map(source);
    yield file(`test/m${edited[0]}.test.js`, `test(${modules[edited[0]][1].name}, ${number});\n`);
  }
}

/** The project, and the same files in a repository with no commit. */
function projects() {
  const folder = join(FOLDER, 'history');
  if (!existsSync(folder)) {
    const draft = `${folder}.new`;
    const git = (name, args, input) => execFileSync('git', ['-C', join(draft, name), ...args], { input });
    rmSync(draft, { recursive: true, force: true });
    execFileSync('git', ['init', '-q', '-b', 'main', join(draft, 'whole')]);
    git('whole', ['fast-import', '--quiet'], [...commits()].join(''));
    git('whole', ['repack', '-adfq']);
    git('whole', ['checkout', '-qf']);
    cpSync(join(draft, 'whole'), join(draft, 'none'), { recursive: true, filter: (path) => !path.endsWith('.git') });
    git('none', ['init', '-q']);
    renameSync(draft, folder);
  }
  return [
    // Only a run that finds the renamed functions counts.
    { ...siteHonesty('docs'), cwd: join(folder, 'whole'), exits: [1] },
    { ...siteHonesty('docs'), name: 'site-honesty, without history', cwd: join(folder, 'none'), exits: [0] },
  ];
}

export const ROWS = {
  'site-history': { title: '5,000 commits, 100 pages', contenders: projects },
};
