// Scans of text and PDF, start-up, and the external engines.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { FOLDER, manual, once, plainText, rules, site } from './inputs.js';
import * as tools from './tools.js';

const extra = (contender) => ({ ...contender, isExtra: true });

const scanners = (path, names) => [
  tools.leakSweep(path, names, '--no-ocr'),
  tools.betterleaks(path, names),
  tools.gitleaks(path, names),
  extra(tools.trufflehog(path, names)),
  extra(tools.kingfisher(path, names, '--no-rule-cache')),
  extra(tools.kingfisher(path, names)),
  extra(tools.ripgrep(path, names)),
];

const smallText = () =>
  once('small.txt', (path) => writeFileSync(path, 'Release notes\n\nExports keep their column order.\n'));

function unchangedSite() {
  const scan = (...flags) => tools.leakSweep(site(), rules(1000), '--no-ocr', ...flags);
  const certificate = join(FOLDER, 'site.cert.json');
  const [program, ...words] = scan('--certificate', certificate).command;
  spawnSync(program, words, { cwd: FOLDER });
  return [scan('--since', certificate), tools.sha256sum(site())];
}

const withEngine = (engine, alone) => ({
  title: `The site with --engine ${engine}`,
  contenders: () => [
    // The site shows example credentials, which every engine reports.
    { ...tools.leakSweep(site(), rules(1000), '--no-ocr', '--engine', engine), exits: [1] },
    alone(site()),
  ],
});

export const ROWS = {
  site: { title: 'The site, 1,000 names', contenders: () => scanners(site(), rules(1000)) },
  'site-10000': {
    title: 'The site, 10,000 names',
    contenders() {
      // Among so many invented names, a few are a word of the site or one slip away from one.
      const [ours, ...peers] = scanners(site(), rules(10_000));
      return [{ ...ours, exits: [0, 1] }, ...peers];
    },
  },
  text: { title: '234 MB of plain text, 1,000 names', contenders: () => scanners(plainText(), rules(1000)) },
  pdf: {
    title: 'R-exts.pdf, defaults',
    contenders: () => [tools.leakSweep, tools.pdfTools, tools.pdftotext].map((tool) => tool(manual(), rules(1000))),
  },
  small: { title: 'One small text file', contenders: () => [tools.leakSweep(smallText(), rules(10)), tools.bareNode] },
  page: {
    title: 'One PDF page',
    contenders: () => [
      tools.leakSweep(resolve('fixtures/corpus/pdf/clean-libreoffice.pdf'), rules(10)),
      tools.bareNode,
    ],
  },
  since: { title: 'The site unchanged, --since', contenders: unchangedSite },
  honesty: {
    title: 'site-honesty on the site',
    // This project's history says nothing of that site, so its source is an empty folder.
    contenders: () => [
      tools.siteHonesty(site(), '--source', mkdtempSync(join(tmpdir(), 'source-'))),
      tools.lychee(site()),
      tools.hyperlink(site()),
    ],
  },
  gitleaks: withEngine('gitleaks', tools.gitleaks),
  betterleaks: withEngine('betterleaks', tools.betterleaks),
  trufflehog: extra(withEngine('trufflehog', tools.trufflehog)),
};
