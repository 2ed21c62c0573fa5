// Scans of real pictures on default settings, beside native Tesseract on all cores, and recall on hard pictures.
// They need the Debian packages named below, and pip, ImageMagick and img2pdf.
// BENCH_SCREENSHOTS, BENCH_PHOTOGRAPHS (folders), BENCH_SCAN (a PDF) and BENCH_GIF replace the usual inputs.
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { FOLDER, installed, manual, once, rules } from './inputs.js';
import { drawHardPictures } from './pictures-hard.js';
import * as tools from './tools.js';

const DOCS_WITH_SCREENSHOTS = ['python-notebook-doc', 'python-django-doc', 'mkdocs-doc', 'python-qtconsole-doc'];
const WALLPAPERS = ['lomiri-wallpapers-16.04', 'mate-backgrounds'];
const PIPX_VERSION = '1.4.3';

const run = (program, ...words) => execFileSync(program, words, { cwd: FOLDER, encoding: 'utf8' });
const given = (variable) => process.env[variable] && resolve(process.env[variable]);

/** A folder with the largest files of some Debian packages whose names match. */
const largestOf = (folder, packages, pattern, count) =>
  once(folder, (path) => {
    const listed = packages.flatMap((name) => {
      installed(`/usr/share/doc/${name}`, name);
      return run('dpkg', '--listfiles', name).split('\n');
    });
    const files = new Map(listed.filter((file) => pattern.test(file)).map((file) => [basename(file), file]));
    const largest = [...files].sort(([, a], [, b]) => statSync(b).size - statSync(a).size).slice(0, count);
    mkdirSync(path);
    for (const [name, file] of largest) copyFileSync(file, join(path, name));
  });

const screenshots = () => given('BENCH_SCREENSHOTS') ?? largestOf('screenshots', DOCS_WITH_SCREENSHOTS, /\.png$/, 41);
const photographs = () => given('BENCH_PHOTOGRAPHS') ?? largestOf('photographs', WALLPAPERS, /\.jpg$/, 30);

/** Pages of the manual as a scanner gives them: grey JPEGs at 300 dots an inch, a little askew and grainy. */
const scan = (pages) =>
  once(`scan-${pages}.pdf`, (path) => {
    const folder = once(`scan-${pages}`, (folder) => {
      mkdirSync(folder);
      run('pdftoppm', '-r', '300', '-gray', '-f', '20', '-l', String(19 + pages), manual(), join(folder, 'page'));
      const flaws = ['-rotate', '0.4', '-seed', '1', '-attenuate', '0.3', '+noise', 'Gaussian'];
      run('mogrify', ...flaws, '-format', 'jpg', '-quality', '70', join(folder, '*.pgm'));
    });
    const images = readdirSync(folder).filter((file) => file.endsWith('.jpg'));
    run('img2pdf', '--imgsize', '300dpi', '--output', path, ...images.sort().map((file) => join(folder, file)));
  });

/** The demonstration in the source package of pipx. */
const screencast = () =>
  given('BENCH_GIF') ??
  once('screencast.gif', (path) => {
    const folder = `pipx-${PIPX_VERSION}`;
    run('pip', 'download', '--quiet', '--no-deps', '--no-binary', 'pipx', `pipx==${PIPX_VERSION}`);
    run('tar', '-xzf', `${folder}.tar.gz`, `${folder}/pipx_demo.gif`);
    copyFileSync(join(FOLDER, folder, 'pipx_demo.gif'), path);
  });

const EACH_FILE = `find "$1" -type f -print0 | OMP_THREAD_LIMIT=1 xargs -0 -P ${availableParallelism()} -I {} tesseract {} -`;
const tesseract = (folder) => ({ name: 'tesseract, all cores', command: ['sh', '-c', EACH_FILE, 'sh', folder] });
const tesseractOnPdf = (file) => ({
  name: 'pdfimages, tesseract, all cores',
  command: [
    'sh',
    '-c',
    `rm -rf "$1" && mkdir "$1" && pdfimages -all "$2" "$1/page" && ${EACH_FILE}`,
    'sh',
    'pages.tmp',
    file,
  ],
});

const ours = (path) => tools.leakSweep(path, rules(1000));
const scanRow = (title, input) => ({ title, contenders: () => [ours(input()), tesseractOnPdf(input())] });

/** How many of the names drawn into hard pictures are found whole. BENCH_SEED draws another set. */
async function recallByKind() {
  const names = readFileSync(rules(1000).list, 'utf8').trim().split('\n');
  const grounds = readdirSync(photographs()).map((file) => join(photographs(), file));
  const folder = join(FOLDER, 'hard-pictures');
  const drawn = await drawHardPictures(folder, { names, photographs: grounds, seed: process.env.BENCH_SEED ?? '1' });
  const list = join(FOLDER, 'hard-pictures.yaml');
  writeFileSync(list, JSON.stringify({ rules: drawn.map(({ name }, id) => ({ id: `n${id}`, name, match: 'full' })) }));
  const [program, ...words] = tools.leakSweep(folder, { list }, '--format', 'json').command;
  const { findings } = JSON.parse(spawnSync(program, words, { cwd: FOLDER, encoding: 'utf8' }).stdout);
  const found = new Set(findings.map(({ rule }) => drawn[Number(rule.slice(1))]));
  const rows = [...new Set(drawn.map(({ kind }) => kind))].map((kind) => {
    const texts = drawn.filter((text) => text.kind === kind);
    return [kind, `${texts.filter((text) => found.has(text)).length} of ${texts.length}`];
  });
  return [['Hard pictures', 'Names found'], ...rows];
}

export const ROWS = {
  screenshots: { title: '41 screenshots', contenders: () => [ours(screenshots()), tesseract(screenshots())] },
  'scan-6': scanRow('A scanned PDF, 6 pages', () => given('BENCH_SCAN') ?? scan(6)),
  'scan-30': scanRow('A scanned PDF, 30 pages', () => scan(30)),
  photographs: {
    title: '30 photographs',
    // One has unknown bytes after its end, which are a gap.
    contenders: () => [
      { ...ours(photographs()), exits: [0, 2] },
      { ...tesseract(photographs()), isExtra: true },
    ],
  },
  screencast: { title: 'A terminal screencast, GIF, 448 frames', contenders: () => [ours(screencast())] },
  'hard-pictures': { isExtra: true, table: recallByKind },
};
