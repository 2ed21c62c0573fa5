import { join, posix } from 'node:path';
import fastGlob from 'fast-glob';
import { FileTree, foldersAbove, kindOnDisk, readText } from '../files.ts';
import type { Generator } from '../generators.ts';
import type { Project } from '../project.ts';
import type { Site } from '../site.ts';
import { escapeRegExp } from '../words.ts';
import { decodePath } from './address.ts';
import { type Destination, ELSEWHERE, filesFor, hasHost, sourcesFor } from './host.ts';
import { readRedirects, redirected } from './redirects.ts';

const FORGE_PAGE =
  /^(?:\.\.\/){2,}(?:issues|pulls?|releases|wiki|actions|discussions|security|tags|commits?|graphs|labels|milestones|compare|blob|tree|raw|fork)(?:\/|$)/;
/** Routes that a generator makes with no page of the docs behind them. */
const GENERATED_ROUTE =
  /^(?:blog|search|print|genindex|modindex|py-modindex|next|dev|latest|stable|v?\d[\w.]*)(?:\/|$)|(?:^|\/)(?:category|categories|tags)(?:\/|$)|\.(?:xml|rss|atom)$|^llms/;

const bareRoute = (path: string): string =>
  posix
    .join('/', path)
    .replace(/(?:\/index)?(?:\.html)?\/?$/, '')
    .slice(1);

/** The routes under which a generator serves a page: its own first, then those that redirect to it. */
function routesOf(path: string, { name, content, routeBase }: Generator): string[] {
  const front = /^(---|\+\+\+)\r?\n[\s\S]*?\n\1/.exec(readText(join(content, path), { label: path }))?.[0] ?? '';
  const field = (key: string): string | undefined =>
    new RegExp(`^${key} *[:=] *["']?([^\\s"']+)`, 'm').exec(front)?.[1];
  let route = path.replace(/\.\w+$/, '');
  if (name === 'docusaurus')
    route = route.replace(/(^|\/)\d+[-_.] ?(?=\D)/g, '$1').replace(/(^|\/)([^/]+)\/\2$/, '$1$2/index');
  const own =
    name === 'docusaurus'
      ? (field('slug') ?? field('id'))
      : name === 'hugo'
        ? (field('url') ?? field('slug'))
        : field('permalink');
  if (own !== undefined) route = own.startsWith('/') ? own : posix.join(posix.dirname(route), own);
  const aliases =
    /^(?:aliases|redirect_from) *[:=]((?:.*)(?:\n\s*- .*)*)/m.exec(front)?.[1]?.match(/\/[^\s"',\]]*/g) ?? [];
  return [route.replace(/(^|\/)(?:README|_index)$/i, '$1index'), ...aliases].map((other) =>
    bareRoute(posix.join(routeBase, name === 'hugo' ? other.toLowerCase() : other)),
  );
}

/** Answers the links of Markdown and reStructuredText, as a repository's viewer or the page's generator would. */
export class SourceLinks {
  private readonly site: Site;
  private readonly project: Project;
  private readonly basePath: string;
  /** The folders from which a path that starts with a slash may count, relative to the site. */
  private readonly roots: string[];
  private guessedRoutes: Map<string, string> | undefined;
  private readonly routes = new Map<Generator, Map<string, string>>();

  constructor({ site, project, source }: { site: Site; project: Project; source: string }, basePath: string) {
    this.site = site;
    this.project = project;
    this.basePath = basePath;
    const roots = new Set(['', ...[source, project.tree.root].map((folder) => site.tree.pathOf(folder))]);
    // Generators publish the files of public/ or static/ at the site's root.
    this.roots = [...roots].flatMap((root) => [root, posix.join(root, 'public'), posix.join(root, 'static')]);
  }

  follow(page: string, link: string): Destination {
    // `a::b` is one of rustdoc's links to an item.
    if (hasHost(link) || link.includes('::')) return ELSEWHERE;
    // Zola writes the root as `@/`, and Docusaurus as `@site/`.
    const written = decodePath(link.trim().replace(/\?.*|^@(?:site)?(?=\/)/gs, ''));
    if (written === '') return { kind: 'file', path: page };
    const { tree } = this.site;
    const generator = this.site.generatorOf(page);
    const own = generator ? [generator.content, ...generator.statics].map((folder) => tree.pathOf(folder)) : [];
    const fromRoot = written.startsWith(this.basePath) ? written.slice(this.basePath.length) : written;
    const beside = posix.join(posix.dirname(page), written);
    // Docusaurus and Hugo also look for a page's file from the top of the docs.
    const mayBeFromTop = /docusaurus|hugo/.test(generator?.name ?? '') && !written.startsWith('.');
    const paths = written.startsWith('/')
      ? [...own, ...this.roots].map((root) => posix.join(root || '.', fromRoot))
      : [beside, ...(mayBeFromTop ? [posix.join(own[0] || '.', written)] : [])];
    const routed = generator
      ? this.followRoute(page, written.startsWith('/') ? `/${fromRoot}` : written, generator)
      : undefined;
    // In a folder of docs, `/` is its own front page before it is the repository's.
    if (written === '/' && !generator) return this.guessRoute(page, written) ?? ELSEWHERE;
    for (const path of paths.map((path) => tree.pathOf(join(tree.root, path)) + (path.endsWith('/') ? '/' : ''))) {
      const bare = path.replace(/\/$/, '');
      const found = [...filesFor(path), ...sourcesFor(path), bare].find((file) => tree.kindOf(file) === 'file');
      if (found !== undefined) return { kind: 'file', path: found };
      if (tree.kindOf(bare) === 'folder' || (!generator && this.isForgePage(path))) return routed ?? ELSEWHERE;
    }
    return (
      routed ??
      (generator ? undefined : this.guessRoute(page, written)) ?? { kind: 'missing', path: paths[0] ?? written }
    );
  }

  /** Docs may be built by a script that we do not know. Its routes may then count from any folder above the page, in any case. */
  private guessRoute(page: string, written: string): Destination | undefined {
    const isFromRoot = written.startsWith('/');
    if (!isFromRoot && posix.extname(written) !== '') return undefined;
    const bases = isFromRoot ? foldersAbove(page) : [page.replace(/\.\w+$/, '')];
    const file = bases
      .map((base) => posix.join(base, written).replace(/\/$/, ''))
      .find((path) => this.site.tree.kindOf(path) === 'file');
    if (file !== undefined) return { kind: 'file', path: file };
    const routeOf = (path: string): string => bareRoute(path.toLowerCase());
    this.guessedRoutes ??= new Map(this.site.pages.map((path) => [routeOf(path.replace(/\.\w+$/, '')), path]));
    const found = bases.map((base) => this.guessedRoutes?.get(routeOf(posix.join(base, written)))).find(Boolean);
    return found === undefined ? undefined : { kind: 'file', path: found };
  }

  /** On a forge, `../name/` above the repository's top is another branch, and `../../issues` one of its own pages. */
  private isForgePage(path: string): boolean {
    const { tree, addresses } = this.project;
    const fromTop = tree.pathOf(join(this.site.tree.root, path));
    if (FORGE_PAGE.test(fromTop)) return true;
    const branch = /^\.\.\/([\w-]+)\/./.exec(fromTop)?.[1];
    return branch !== undefined && addresses.length > 0 && tree.kindOf(branch) === undefined;
  }

  /** Sphinx names a page without its ending, from the page's folder or from the top of the docs. */
  followDocument(page: string, name: string): Destination {
    const { tree } = this.site;
    const generator = this.site.generatorOf(page);
    const folder = name.startsWith('/') ? tree.pathOf(generator?.content ?? tree.root) : posix.dirname(page);
    const path = posix.join(folder || '.', name);
    const found = ['.rst', '.md', '.ipynb', '.txt', ''].some((ending) => tree.kindOf(path + ending) === 'file');
    const isGenerated =
      GENERATED_ROUTE.test(name) ||
      (/autosummary|apidoc|autoapi|gallery/.test(generator?.config ?? '') && name.includes('/'));
    // A page outside Sphinx's folder is included from within it, and its names count from there.
    const isIncluded = !generator && this.project.files.some((file) => posix.basename(file) === 'conf.py');
    return found || isGenerated || isIncluded ? ELSEWHERE : { kind: 'missing', path };
  }

  /** Follows a link as a URL of the built site. */
  private followRoute(page: string, written: string, generator: Generator): Destination | undefined {
    const { name, content, statics, config } = generator;
    const isFile = /\.(?:mdx?|rst)$/.test(written);
    const path = new FileTree(content).pathOf(join(this.site.tree.root, page));
    const [own = ''] = routesOf(path, generator);
    // A page is served as a folder, or as a file beside its siblings.
    const bases = written.startsWith('/')
      ? ['']
      : name === 'vitepress' || name === 'mdbook'
        ? [posix.dirname(path)]
        : [own, posix.dirname(own)];
    const routes = bases.map((base) => bareRoute(posix.join(base, written)));
    const base =
      /\b(?:base(?:URL|Url)?|site_url|site-url)\s*[:=]\s*["']?(?:https?:\/\/[^/\s"']+)?\/([\w./-]+?)\/?["'\s]/.exec(
        config,
      )?.[1];
    for (const route of routes.map((route) =>
      base && route.startsWith(`${base}/`) ? route.slice(base.length + 1) : route,
    )) {
      const found = this.routesIn(generator).get(name === 'hugo' ? route.toLowerCase() : route);
      if (found !== undefined) return { kind: 'file', path: found };
      const folders = [content, ...statics].filter((folder) => kindOnDisk(folder) === 'folder');
      const isServed = folders.some((folder) =>
        ['', '.js', '.jsx', '.tsx'].some((ending) => kindOnDisk(join(folder, route + ending)) === 'file'),
      );
      const isRedirected =
        new RegExp(
          `from:[\\s[]*["']/?${escapeRegExp(route)}/?["']|["'\\s]/?${escapeRegExp(route.replace(/\.md$/, ''))}(?:\\.md|\\.html)["']? *[:=]`,
        ).test(config) ||
        folders.some((folder) => redirected(readRedirects(new FileTree(folder)), `/${route}`) !== undefined);
      if (isServed || isRedirected || (!isFile && GENERATED_ROUTE.test(route))) return ELSEWHERE;
    }
    // Hugo finds the page of a `ref` by its name alone, and the routes of other generators are not known.
    if (name === 'hugo' && !written.includes('/'))
      return [...this.routesIn(generator).values()].some((file) => `/${file}`.includes(`/${written}`))
        ? ELSEWHERE
        : undefined;
    return name === 'other' && !isFile ? ELSEWHERE : undefined;
  }

  private routesIn(generator: Generator): Map<string, string> {
    let routes = this.routes.get(generator);
    if (routes) return routes;
    const files = fastGlob.sync('**/*.{md,mdx,markdown}', {
      cwd: generator.content,
      ignore: ['**/node_modules'],
      followSymbolicLinks: false,
    });
    routes = new Map(
      files.flatMap((file) =>
        routesOf(file, generator).map(
          (route) => [route, this.site.tree.pathOf(join(generator.content, file))] as const,
        ),
      ),
    );
    this.routes.set(generator, routes);
    return routes;
  }
}
