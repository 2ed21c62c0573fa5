// How each tool is run: offline, and at its best.
import { join, resolve } from 'node:path';
import { FOLDER } from './inputs.js';

const ours = (command) => [process.execPath, resolve(`dist/${command}.js`)];
const shell = (script, ...words) => ['sh', '-c', script, 'sh', ...words];

export const leakSweep = (path, rules, ...flags) => ({
  name: 'leak-sweep',
  command: [...ours('leak-sweep'), path, '--rules', rules.list, ...flags],
});

export const siteHonesty = (path, ...flags) => ({
  name: 'site-honesty',
  command: [...ours('site-honesty'), path, '--no-claims', ...flags],
  exits: [0, 1],
});

const gitleaksLike =
  (name, program) =>
  (path, rules, ...flags) => ({
    name,
    command: [
      program,
      'dir',
      path,
      '--no-banner',
      ...(rules ? ['--config', rules.toml] : []),
      '--exit-code',
      '42',
      ...flags,
    ],
    exits: [0, 42],
  });
export const gitleaks = gitleaksLike('Gitleaks', 'gitleaks');
export const betterleaks = gitleaksLike('Betterleaks', 'betterleaks');

export const trufflehog = (path, rules, ...flags) => ({
  name: 'TruffleHog',
  command: [
    ...['trufflehog', 'filesystem', path, '--no-update', '--no-verification', '--local-dev'],
    ...(rules ? ['--config', rules.trufflehog, '--include-detectors=CustomRegex'] : []),
    ...flags,
  ],
});

export const kingfisher = (path, rules, ...flags) => ({
  name: flags.includes('--no-rule-cache') ? 'Kingfisher' : 'Kingfisher, rules cached',
  command: [
    ...['kingfisher', 'scan', path, '--no-validate', '--no-update-check', '--git-history', 'none'],
    ...['--rules-path', rules.kingfisher, '--load-builtins=false'],
    ...(flags.includes('--no-rule-cache') ? flags : ['--rule-cache-dir', join(FOLDER, 'kingfisher'), ...flags]),
  ],
  exits: [0, 200],
});

export const ripgrep = (path, rules, ...flags) => ({
  name: 'ripgrep',
  command: ['rg', '-uuu', '-i', '-F', '-f', rules.list, ...flags, path],
  exits: [0, 1],
});

const PDF_TEXT = 'pdftotext "$1" text.tmp && { rg -i -F -f "$2" text.tmp; [ $? = 1 ]; }';
const PDF_OBJECTS = 'qpdf --qdf "$1" qdf.tmp && { rg -a -i -F -f "$2" qdf.tmp; [ $? = 1 ]; }';

export const pdftotext = (path, rules) => ({ name: 'pdftotext, ripgrep', command: shell(PDF_TEXT, path, rules.list) });

export const pdfTools = (path, rules) => ({
  name: 'pdftotext, qpdf, ripgrep, x-ray',
  command: shell(`${PDF_TEXT} && ${PDF_OBJECTS} && xray "$1"`, path, rules.list),
});

export const bareNode = { name: 'node -e 0', command: [process.execPath, '-e', '0'] };

export const sha256sum = (folder) => ({
  name: 'sha256sum',
  command: ['find', folder, '-type', 'f', '-exec', 'sha256sum', '{}', '+'],
});

export const lychee = (folder) => ({
  name: 'lychee',
  command: ['lychee', '--offline', '--include-fragments', '--no-progress', '--root-dir', folder, `${folder}/**/*.html`],
  exits: [0, 2],
});

export const hyperlink = (folder) => ({
  name: 'hyperlink',
  command: ['hyperlink', '--check-anchors', folder],
  exits: [0, 1, 2],
});

export const VERSION_COMMANDS = [
  ['rg', '--version'],
  ['kingfisher', '--no-update-check', '--version'],
  ['pdftotext', '-v'],
  ['qpdf', '--version'],
  ['tesseract', '--version'],
  ['lychee', '--version'],
  ['hyperlink', '--version'],
];
