// Prepares the benchmark's inputs, once, in the git-ignored .cache folder.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const FOLDER = resolve('.cache/bench');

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

/** The path of an input in the cache. If it is not there yet, `make` writes it at the path that it is given. */
export function once(name, make) {
  const path = join(FOLDER, name);
  if (existsSync(path)) return path;
  const unfinished = join(FOLDER, 'unfinished', name);
  rmSync(unfinished, { recursive: true, force: true });
  mkdirSync(dirname(unfinished), { recursive: true });
  make(unfinished);
  renameSync(unfinished, path);
  return path;
}

/** A file that a Debian package installs. */
export function installed(path, debianPackage) {
  if (!existsSync(path)) throw new Error(`${path} is missing: install ${debianPackage}`);
  return path;
}

export const site = () =>
  once('site', (path) => cpSync(installed(SITE, 'python3.11-doc'), path, { recursive: true, dereference: true }));

export const manual = () => installed(MANUAL, 'r-doc-pdf');

/** The site's reStructuredText sources, repeated: each copy is one file. */
export const plainText = () =>
  once('text', (path) => {
    const folder = join(site(), '_sources');
    const sources = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.txt'));
    const copy = Buffer.concat(sources.sort().map((file) => readFileSync(join(folder, file))));
    mkdirSync(path);
    for (let index = 0; index * copy.length < PLAIN_TEXT_BYTES - copy.length / 2; index++) {
      writeFileSync(join(path, `${index}.txt`), `Copy ${index}\n${copy}`);
    }
  });

/** The rule files for so many invented names. */
export const rules = (count) => writeRules(`names-${count}`, inventNames(10_000).slice(0, count));
