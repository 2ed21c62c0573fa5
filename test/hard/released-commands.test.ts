// The command lines that the docs of release 0.1.0 gave. Scripts rely on them, so none may be changed here.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pdf, shown } from '../extract/pdf-builder.ts';
import { repo, write } from '../gate/support.ts';
import { run } from '../support/files.ts';

const RULES = '--rules ../names.txt';

/** In order: later lines use what earlier ones wrote. */
const COMMANDS = [
  `leak-sweep report.pdf --name Quillfinch`,
  `leak-sweep site/ ${RULES} --certificate site.cert.json`,
  `leak-sweep verify site.cert.json site/`,
  `leak-sweep site/ ${RULES} --since site.cert.json --certificate site.cert.json`,
  `leak-sweep site/ ${RULES} --reveal --format html --output ../report.html`,
  `leak-sweep keygen --out ../release`,
  `leak-sweep site/ ${RULES} --certificate site.cert.json --key ../release.key`,
  `leak-sweep verify site.cert.json site/ --public-key ../release.pub`,
  `leak-sweep site/ ${RULES} --shard 1/2 --certificate 1.json --key ../release.key`,
  `leak-sweep site/ ${RULES} --shard 2/2 --certificate 2.json --key ../release.key`,
  `leak-sweep merge 1.json 2.json --certificate site.cert.json --key ../release.key`,
  `leak-sweep --staged ${RULES} --certificate ../site.cert.json`,
  `leak-sweep verify ../site.cert.json --git HEAD`,
  `leak-sweep --git HEAD --history origin/main..HEAD ${RULES}`,
  `leak-sweep --history=--all ${RULES}`,
  `leak-sweep --git HEAD ${RULES}`,
  `leak-sweep gate ${RULES}`,
  `leak-sweep gate ${RULES} --override Reviewed --hours 2`,
  `leak-sweep log`,
  `site-honesty site/ --no-claims`,
  `site-honesty suggest site --output claims.yaml`,
  `site-honesty site`,
  `site-honesty prove site`,
];

test('each still passes on clean content', () => {
  const { root, git, commit, first } = repo({});
  const cwd = join(root, 'project');
  write(root, { 'names.txt': 'Halvorsen Maritime\n', '.git/info/exclude': '/*\n!/project\n' });
  git('update-ref', 'refs/remotes/origin/main', first);
  commit({
    'project/leak-sweep.yaml': 'ledger: ../ledger.jsonl\n',
    'project/package.json': '{ "name": "demo", "version": "1.0.0", "license": "MIT" }',
    'project/LICENSE': 'MIT License',
    'project/report.pdf': pdf(shown('Nothing to hide')),
    'project/site/index.html': '<title>Demo</title><p>Demo is under the MIT license.</p>',
  });
  for (const line of COMMANDS) {
    const [command, ...args] = line.split(' ');
    const { status, stdout } = run(command, args, { cwd });
    expect(status, `${line}\n${stdout}`).toBe(0);
  }
});
