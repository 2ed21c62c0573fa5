import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateKeys } from '../../src/certificate/keys.ts';
import { scan } from '../../src/commands/scan.ts';
import { folder, run } from '../support/files.ts';
import { REGISTRY } from '../support/scan.ts';

export const NAME = 'Halvorsen Maritime';
export const NAMES = /halvorsen|quillfinch/i;
export const BASE = { rules: { text: REGISTRY }, config: {}, threads: 0 };
export const OTHER_RULES = { text: REGISTRY, names: ['Tarnwick Holdings'] };
export const SITE = { 'index.html': '<p>Welcome</p>', 'docs/a.md': '# Alpha', 'docs/b.md': '# Beta and more' };

export const reasons = ({ gaps }) => gaps.map(({ reason }) => reason);
export const differences = ({ findings }) => findings.map(({ rule, path }) => `${rule} ${path}`.trim());
export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

export const cli = (args, options = {}) =>
  run('leak-sweep', args, { ...options, env: { LEAK_SWEEP_RULES: REGISTRY, ...options.env } });

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** A tree, with a path for its certificate outside it. */
export function site(files = SITE) {
  const [root, out] = [folder(files), folder()];
  const certificate = join(out, 'certificate.json');
  const sweep = (options = {}) => scan({ ...BASE, paths: [root], certificate, ...options });
  return { root, out, certificate, sweep };
}

export function keys() {
  const name = join(folder(), 'release');
  generateKeys(name);
  return { key: `${name}.key`, publicKey: `${name}.pub` };
}

/** Changes the statement in a certificate, signed or not, leaving any signature as it was. */
export function alter(file, change) {
  const outer = readJson(file);
  const statement = outer.payload ? JSON.parse(Buffer.from(outer.payload, 'base64')) : outer;
  change(statement);
  const payload = Buffer.from(JSON.stringify(statement)).toString('base64');
  writeFileSync(file, JSON.stringify(outer.payload ? { ...outer, payload } : statement));
}

/** Waivers for all that a report found. */
export const waiversFor = (report, more = {}) =>
  report.suggestedWaivers.map((waiver) => ({ ...waiver, reason: 'Agreed', ...more }));

/** A real repository with one commit, made without the user's own settings. */
export function repo(files = SITE, ...initArguments) {
  const root = folder();
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const feed = (input, ...args) =>
    execFileSync('git', ['-c', 'user.name=Tester', '-c', 'user.email=tester@example.org', ...args], {
      cwd: root,
      env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const git = (...args) => feed('', ...args);
  const commit = (changes, message = 'Change') => {
    write(root, changes);
    git('add', '-A');
    git('commit', '--allow-empty', '-m', message);
    return git('rev-parse', 'HEAD');
  };
  git('init', '-b', 'main', ...initArguments);
  const first = commit(files, 'Start');
  return { root, git, feed, commit, first, sweep: (options) => scan({ ...BASE, repository: root, ...options }) };
}
