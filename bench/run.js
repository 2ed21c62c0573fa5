// Times whole processes beside the peers. Usage: npm run bench -- [--runs N] [WORK...]
import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { FOLDER, prepareInputs } from './inputs.js';
import { measure } from './measure.js';
import { countFinds } from './recall.js';
import * as tools from './tools.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '7' } },
});
const { site, text, small, manual, page, pictures, rules } = prepareInputs();

const scanners = (path, names) => [
  tools.leakSweep(path, names, '--no-ocr'),
  tools.betterleaks(path, names),
  tools.gitleaks(path, names),
  tools.trufflehog(path, names),
  tools.kingfisher(path, names, '--no-rule-cache'),
  tools.kingfisher(path, names),
  tools.ripgrep(path, names),
];

function unchangedSite() {
  const certificate = join(FOLDER, 'site.cert.json');
  const [program, ...words] = tools.leakSweep(site, rules[1000], '--no-ocr', '--certificate', certificate).command;
  spawnSync(program, words, { cwd: FOLDER });
  return [tools.leakSweep(site, rules[1000], '--no-ocr', '--since', certificate), tools.sha256sum(site)];
}

const withEngine = (engine, alone) => () => [
  // The site shows example credentials, which every engine reports.
  { ...tools.leakSweep(site, rules[1000], '--no-ocr', '--engine', engine), exits: [1] },
  alone(site),
];

/** By the word that selects it: its title, and its contenders with ours first. */
const WORK = {
  site: ['The site, 1,000 names', () => scanners(site, rules[1000])],
  names: ['The site, 10,000 names', () => scanners(site, rules[10_000])],
  text: ['234 MB of plain text, 1,000 names', () => scanners(text, rules[1000])],
  pdf: [
    'R-exts.pdf, defaults',
    () => [tools.leakSweep, tools.pdfTools, tools.pdftotext].map((tool) => tool(manual, rules[1000])),
  ],
  pictures: [
    "The corpus's clean PNGs, defaults",
    () => [tools.leakSweep(pictures, rules[1000]), tools.tesseract(pictures)],
  ],
  small: ['One small text file', () => [tools.leakSweep(small, rules[10]), tools.bareNode]],
  page: ['One PDF page', () => [tools.leakSweep(page, rules[10]), tools.bareNode]],
  since: ['The site unchanged, --since', unchangedSite],
  honesty: [
    'site-honesty on the site',
    () => [tools.siteHonesty, tools.lychee, tools.hyperlink].map((tool) => tool(site)),
  ],
  gitleaks: ['The site with --engine gitleaks', withEngine('gitleaks', tools.gitleaks)],
  betterleaks: ['The site with --engine betterleaks', withEngine('betterleaks', tools.betterleaks)],
  trufflehog: ['The site with --engine trufflehog', withEngine('trufflehog', tools.trufflehog)],
};

const chosen = positionals.length > 0 ? positionals : [...Object.keys(WORK), 'recall'];
const unknown = chosen.find((word) => !(word in WORK) && word !== 'recall');
if (unknown) throw new Error(`Choose from: ${Object.keys(WORK).join(', ')}, recall`);

console.log(
  `Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}, medians of ${values.runs} runs`,
);
for (const [program, ...words] of tools.VERSION_COMMANDS) {
  const { stdout, stderr, error } = spawnSync(program, words, { encoding: 'utf8' });
  console.log(error ? `${program}: not installed` : `${stdout}${stderr}`.split('\n')[0]);
}

console.log('\n| Work | Tool | Seconds | Ours ÷ theirs | Peak MB |\n| --- | --- | ---: | ---: | ---: |');
for (const [title, contenders] of chosen.filter((word) => word in WORK).map((word) => WORK[word])) {
  const results = measure(contenders(), Number(values.runs));
  if (results[0].failure) process.exitCode = 1;
  for (const [index, { name, seconds, megabytes, failure }] of results.entries()) {
    const ratio = index === 0 || failure ? '' : (results[0].seconds / seconds).toFixed(2);
    console.log(
      `| ${index === 0 ? title : ''} | ${name} | ${failure ?? seconds.toFixed(2)} | ${ratio} | ${megabytes?.toFixed(0) ?? ''} |`,
    );
  }
}

if (chosen.includes('recall')) {
  console.log('\n| Tool | Hidden names found |\n| --- | ---: |');
  for (const { name, found } of countFinds()) console.log(`| ${name} | ${found} |`);
}
