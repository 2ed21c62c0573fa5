// Prepares the benchmark's inputs, once, in the git-ignored .cache folder.
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const FOLDER = resolve('.cache/bench');

/** From Debian's python3.11-doc and r-doc-pdf. */
const SITE = process.env.BENCH_SITE ?? '/usr/share/doc/python3.11/html';
const MANUAL = process.env.BENCH_PDF ?? '/usr/share/R/doc/manual/R-exts.pdf';

const PLAIN_TEXT_BYTES = 234e6;

/** Pronounceable company names that occur in no text, the same on every run. */
function inventNames(count) {
  const dice = createHash('shake256', { outputLength: count * 64 })
    .update('names')
    .digest()
    .values();
  const pick = (choices) => choices[dice.next().value % choices.length];
  const onsets = 'b br c d dr f g gr h j k kl l m n p qu r s sk t tr v w z'.split(' ');
  const vowels = 'a e i o u ae ou y'.split(' ');
  const codas = 'l m n r s th x nd rk lv    '.split(' ');
  const trades = 'Systems Holdings Labs Partners Maritime Capital Logistics Foods Energy Group Health Media'.split(' ');
  const word = (syllables) =>
    Array.from({ length: syllables }, () => pick(onsets) + pick(vowels) + pick(codas))
      .join('')
      .replace(/^./, (letter) => letter.toUpperCase());
  const names = new Set();
  while (names.size < count) {
    const name = pick([() => word(3), () => `${word(2)} ${pick(trades)}`, () => `${word(2)} ${word(2)}`])();
    if (name.length >= 8) names.add(name);
  }
  return [...names];
}

/** The same names for each tool: one rule and one keyword a name, as the peers run fastest. */
export function writeRules(stem, names, patterns = []) {
  const rules = names.map((name, index) => ({
    id: `n${index}`,
    regex: `(?i)${name.replaceAll(' ', '[^a-z0-9]{0,8}')}`,
    keyword: name.split(' ')[0].toLowerCase(),
  }));
  for (const [index, regex] of patterns.entries())
    rules.push({ id: `p${index}`, regex, keyword: /^\w+/.exec(regex)[0].toLowerCase() });
  const quote = JSON.stringify;
  const files = {
    list: names.join('\n'),
    expressions: rules.map(({ regex }) => regex).join('\n'),
    toml: rules
      .map(
        ({ id, regex, keyword }) => `[[rules]]\nid = "${id}"\nregex = ${quote(regex)}\nkeywords = [${quote(keyword)}]`,
      )
      .join('\n'),
    trufflehog: quote({
      detectors: rules.map(({ id, regex, keyword }) => ({ name: id, keywords: [keyword], regex: { name: regex } })),
    }),
    kingfisher: quote({
      rules: rules.map(({ id, regex }) => ({ name: id, id: `bench.${id}`, pattern: `(${regex})`, confidence: 'high' })),
    }),
  };
  const endings = {
    list: 'txt',
    expressions: 'regex',
    toml: 'toml',
    trufflehog: 'trufflehog.yaml',
    kingfisher: 'kingfisher.yaml',
  };
  return Object.fromEntries(
    Object.entries(files).map(([kind, text]) => {
      const file = join(FOLDER, `${stem}.${endings[kind]}`);
      writeFileSync(file, `${text}\n`);
      return [kind, file];
    }),
  );
}

function once(name, make) {
  const path = join(FOLDER, name);
  if (!existsSync(path)) make(path);
  return path;
}

export function prepareInputs() {
  for (const path of [SITE, MANUAL]) {
    if (!existsSync(path)) throw new Error(`${path} is missing: install python3.11-doc and r-doc-pdf`);
  }
  mkdirSync(FOLDER, { recursive: true });
  const site = once('site', (path) => cpSync(SITE, path, { recursive: true, dereference: true }));
  const text = once('text', (path) => {
    // The site's reStructuredText sources, repeated: each copy is one file.
    const sources = readdirSync(join(site, '_sources'), { recursive: true }).filter((file) => file.endsWith('.txt'));
    const copy = Buffer.concat(sources.sort().map((file) => readFileSync(join(site, '_sources', file))));
    mkdirSync(path);
    for (let index = 0; index * copy.length < PLAIN_TEXT_BYTES - copy.length / 2; index++) {
      appendFileSync(join(path, `${index}.txt`), `Copy ${index}\n${copy}`);
    }
  });
  const small = once('small.txt', (path) => writeFileSync(path, 'Release notes\n\nExports keep their column order.\n'));
  const pictures = once('pictures', (path) =>
    cpSync('fixtures/corpus/image', path, { recursive: true, filter: (file) => /image$|clean-.*\.png$/.test(file) }),
  );
  const page = resolve('fixtures/corpus/pdf/clean-libreoffice.pdf');
  const names = inventNames(10_000);
  const rules = Object.fromEntries(
    [10, 1000, 10_000].map((count) => [count, writeRules(`names-${count}`, names.slice(0, count))]),
  );
  return { site, text, small, page, pictures, manual: MANUAL, rules };
}
