import { slug as githubSlug } from 'github-slugger';
import type { IdCertainty } from './page.ts';

export type DialectName = 'github' | 'mkdocs' | 'vitepress' | 'docusaurus' | 'mdbook' | 'hugo' | 'sphinx' | 'other';

/** How a generator reads Markdown. It is plain data, so that it can be sent to a thread. */
export interface Dialect {
  name: DialectName;
  /** The config replaces the generator's own rule for heading ids. */
  hasOwnSlugs?: boolean;
  /** Tags such as `{{ version }}` are filled in when the site is built. */
  hasTemplates?: boolean;
  /** A plugin resolves `[words][name]` across pages. */
  hasGlobalReferences?: boolean;
}

const withoutAccents = (text: string): string => text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');

const SLUGS: Partial<Record<DialectName, (heading: string) => string>> = {
  mkdocs: (heading) =>
    withoutAccents(heading)
      .replace(/[^\w\s-]/g, '')
      .trim()
      .toLowerCase()
      .replace(/[-\s]+/g, '-'),
  vitepress: (heading) =>
    withoutAccents(heading)
      .replace(/[\s~`!@#$%^&*()\-_+=[\]{}|\\;:"'“”‘’<>,.?/]+/g, '-')
      .replace(/^-|-$/g, '')
      .replace(/^\d/, '_$&')
      .toLowerCase(),
  mdbook: (heading) =>
    heading
      .trim()
      .replace(/[^\p{L}\p{N}\s_-]/gu, '')
      .replace(/\s/g, '-')
      .toLowerCase(),
  sphinx: (heading) =>
    withoutAccents(heading)
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '-')
      .replace(/^[-\d]+|-$/g, ''),
};

const hasUnknownSlugs = ({ name, hasOwnSlugs }: Dialect): boolean =>
  Boolean(hasOwnSlugs) || name === 'other' || name === 'sphinx';

/** Gives each heading of one page its ids: one where the rule is known, and the likely ones where it is not. */
export function headingIds(dialect: Dialect): (heading: string) => string[] {
  const { name } = dialect;
  const rules = hasUnknownSlugs(dialect) ? [githubSlug, ...Object.values(SLUGS)] : [SLUGS[name] ?? githubSlug];
  const uses = new Map<string, number>();
  return (heading) =>
    [...new Set(rules.map((rule) => rule(heading)))].map((slug) => {
      let id = slug;
      while (uses.has(id)) {
        uses.set(slug, (uses.get(slug) ?? 0) + 1);
        id = `${slug}${name === 'mkdocs' ? '_' : '-'}${uses.get(slug)}`;
      }
      uses.set(id, 0);
      return id;
    });
}

/** The bodies of MkDocs' admonitions and tabs are indented, and would otherwise be read as code. */
function unindentAdmonitions(source: string): string {
  let depth = 0;
  const lines = source.split('\n').map((line) => {
    if (line.trim() === '') return line;
    const spaced = line.replace(/^\t+/, (tabs) => '    '.repeat(tabs.length));
    depth = Math.min(depth, Math.floor(spaced.search(/\S/) / 4));
    const rest = spaced.slice(depth * 4);
    if (!/^(?:!!!|\?\?\?\+?|===\+?) +\S/.test(rest)) return rest;
    depth++;
    return '';
  });
  return lines.join('\n');
}

/** The table that the all-contributors bot writes. It links an emoji to a fragment only to give it a tooltip. */
const ALL_CONTRIBUTORS = /<!-- ALL-CONTRIBUTORS-LIST:START[\s\S]*?LIST:END/;

/** Turns a generator's own syntax into plain Markdown. Every line stays where it is. */
export function toPlainMarkdown(source: string, { name }: Dialect): string {
  if (name === 'mkdocs') return unindentAdmonitions(source);
  if (name === 'hugo') return source.replace(/\{\{[<%] *(?:rel)?ref +"([^"\s]*)" *[>%]\}\}/g, '$1');
  return source.replace(ALL_CONTRIBUTORS, (table) => table.replace(/ href="#[^"\n]*"/g, ''));
}

/** Syntax by which a page takes in other files or generated reference, and with them ids that its source does not show. */
const INCLUDES =
  /^\s*(?:-+8<-+|\{[!*] ?\S|<!--\s*@include|[`:]{3,}\{(?:include|eval-rst|auto\w+)\}|import .*\.mdx?['"]|\{\{[<%](?! *(?:\/|hint|callout|alert|note|tip|info|warning|details|tab|figure|highlight))|\{%-? *include)|\{\{ *#(?:rustdoc_)?include [^}]*\.md/m;
/** A directive of a MkDocs plugin such as mkdocstrings. Elsewhere, three colons only open a box. */
const MKDOCS_DIRECTIVE = /^\s*::: +[\w.-]+\s*$/m;

export function idCertaintyOf(source: string, dialect: Dialect): IdCertainty {
  const { name } = dialect;
  if (name !== 'github' && (INCLUDES.test(source) || (name === 'mkdocs' && MKDOCS_DIRECTIVE.test(source))))
    return 'incomplete';
  return hasUnknownSlugs(dialect) ? 'guessed' : 'exact';
}
