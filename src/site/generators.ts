import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isWithin } from '../io/write.ts';
import { kindOnDisk, readText } from './files.ts';
import type { Dialect } from './pages/dialects.ts';

/** A site generator, as its config sets it up. Folders are absolute. */
export interface Generator extends Dialect {
  /** The folder of its pages. */
  content: string;
  /** Folders whose files are published at the site's root. */
  statics: string[];
  /** The path under which its pages are served. */
  routeBase: string;
  /** The text of its config. That is often a program, which is never run: settings are found by pattern. */
  config: string;
}

type Settings = Partial<Omit<Generator, 'config'>> & Pick<Generator, 'name'>;

const setting = (config: string, key: string): string | undefined =>
  new RegExp(`(?:^|[\\s{,])["']?${key}["']?\\s*[:=]\\s*["'\`]?([^\\s"'\`,]*)`).exec(config)?.[1];

/** The text of the object under a key, without the objects nested in it, which may use the same keys. */
function settingsOf(config: string, key: string): string {
  const rest = config.split(new RegExp(`\\b${key}:\\s*\\{`))[1] ?? '';
  let [own, depth] = ['', 0];
  for (const part of rest.split(/([{}])/)) {
    depth += Number(part === '{') - Number(part === '}');
    if (depth < 0) break;
    if (depth === 0) own += part;
  }
  return own;
}

/** Each generator's config file, and its settings with folders relative to that file. */
const GENERATORS: { file: RegExp; read(config: string): Settings | Settings[] }[] = [
  {
    file: /^(?:mkdocs\.ya?ml|zensical\.toml)$/,
    read: (config) => ({
      name: 'mkdocs',
      content: setting(config, 'docs_dir') ?? 'docs',
      hasOwnSlugs: /slugify:|separator:|^INHERIT/m.test(config),
      hasTemplates: /macros|markdownextradata|include-markdown|^hooks:/m.test(config),
      hasGlobalReferences: /mkdocstrings|autorefs|auto_append/.test(config),
    }),
  },
  {
    file: /^\.vitepress$/,
    read(config) {
      const content = setting(config, 'srcDir') ?? '.';
      const name = /\brewrites\b/.test(config) ? 'other' : 'vitepress';
      const hasOwnSlugs = /\bslugify\b/.test(config);
      return { name, content, statics: [`${content}/public`, 'public'], hasOwnSlugs, hasTemplates: true };
    },
  },
  {
    file: /^docusaurus\.config\.\w+$/,
    read(config) {
      const docs = settingsOf(config, 'docs');
      const [content, routeBase] = [setting(docs, 'path') ?? 'docs', setting(docs, 'routeBasePath') ?? 'docs'];
      const shared = { statics: ['static', 'src/pages'], hasTemplates: true };
      const others = ['blog', 'versioned_docs', 'i18n', 'src/pages'];
      return [
        { ...shared, name: 'docusaurus', content, routeBase },
        ...others.map((content): Settings => ({ ...shared, name: 'other', content })),
      ];
    },
  },
  {
    file: /^book\.toml$/,
    read: (config) => ({ name: 'mdbook', content: setting(config, 'src') ?? 'src', hasTemplates: true }),
  },
  {
    file: /^(?:hugo|config)\.(?:toml|ya?ml|json)$/,
    read: (config) =>
      /\bbaseURL\b|^\[?(?:markup|module)\b/im.test(config)
        ? {
            name: 'hugo',
            content: setting(config, 'contentDir') ?? 'content',
            statics: ['static', 'assets'],
            hasTemplates: true,
          }
        : [],
  },
  { file: /^conf\.py$/, read: () => ({ name: 'sphinx', hasTemplates: true }) },
  {
    file: /^(?:_config\.yml|siteConfig\.js|\.?eleventy\.(?:config\.)?\w+|(?:astro|next|nuxt|rspress)\.config\.\w+|gatsby-config\.\w+|\.vuepress|(?:docs|mint|book)\.json|_sidebar\.md|_quarto\.yml)$/,
    read: () => ({ name: 'other', statics: ['public', 'static'], hasTemplates: true }),
  },
  // rustdoc takes in the Markdown that lies among a crate's code.
  { file: /^Cargo\.toml$/, read: () => ({ name: 'other', content: 'src' }) },
];

function configText(path: string): string {
  if (kindOnDisk(path) === 'file') return readText(path, { label: "the generator's config" });
  const names = kindOnDisk(path) === 'folder' ? readdirSync(path) : [];
  return names.flatMap((name) => (/^config\./.test(name) ? configText(join(path, name)) : [])).join('\n');
}

function generatorsIn(folder: string): Generator[] {
  const names = kindOnDisk(folder) === 'folder' ? readdirSync(folder) : [];
  return GENERATORS.flatMap(({ file, read }) => {
    const name = names.find((other) => file.test(other));
    if (name === undefined) return [];
    const config = configText(join(folder, name));
    return [read(config.replace(/^\s*(?:#|\/\/).*/gm, ''))].flat().map((settings) => {
      const { content = '.', statics = [], routeBase = '' } = settings;
      const folders = { content: resolve(folder, content), statics: statics.map((path) => resolve(folder, path)) };
      return { ...settings, ...folders, routeBase, config };
    });
  });
}

/** Finds the generator that builds a page, from the configs above it in its repository or in `source`. */
export function generatorFinder(bounds: readonly string[]): (file: string) => Generator | undefined {
  const known = new Map<string, Generator[]>();
  const above = (folder: string): Generator[] => {
    let generators = known.get(folder);
    if (generators) return generators;
    const parent = dirname(folder);
    const goesOn =
      parent !== folder && !existsSync(join(folder, '.git')) && bounds.some((top) => isWithin(parent, top));
    generators = [...generatorsIn(folder), ...generatorsIn(join(folder, 'website')), ...(goesOn ? above(parent) : [])];
    known.set(folder, generators);
    return generators;
  };
  return (file) => above(dirname(file)).find(({ content }) => isWithin(file, content));
}

export function dialectOf(
  { name, hasOwnSlugs, hasTemplates, hasGlobalReferences }: Dialect = { name: 'github' },
): Dialect {
  return { name, hasOwnSlugs, hasTemplates, hasGlobalReferences };
}
