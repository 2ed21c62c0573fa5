import { join, posix } from 'node:path';
import { isWithin, realPath } from '../io/write.ts';
import type { SiteFinding } from './finding.ts';
import { isHtml, isSourcePage } from './pages/page.ts';
import type { Project } from './project.ts';
import type { Site } from './site.ts';

/** `docs/01-guide/index.md` and `guide.html` both end in `guide`. */
const routeOf = (path: string): string =>
  `/${path.toLowerCase()}`.replace(/(?:\/(?:_?index|readme))?\.\w+$/, '').replace(/\/\d+[-_]/g, '/');

/** Maps the pages of a site to the files in the repository that they are, or were built from. */
export class PageSources {
  private readonly site: Site;
  private readonly project: Project;
  private readonly root: string;
  private readonly byName = new Map<string, string[]>();

  constructor(site: Site, project: Project) {
    this.site = site;
    this.project = project;
    this.root = realPath(site.tree.root);
    for (const path of project.files.filter(isSourcePage)) {
      const name = posix.basename(routeOf(path));
      this.byName.set(name, [...(this.byName.get(name) ?? []), path]);
    }
  }

  /** The source of a built page, if just one file has its route, or one lies nearer to the top than all others. */
  private builtFrom(page: string): string | undefined {
    const route = routeOf(page);
    const names = route === '' ? ['docs', 'doc', 'content', 'src'] : [posix.basename(route)];
    const depthOf = (path: string): number => routeOf(path).split('/').length;
    const [first, second] = names
      .flatMap((name) => this.byName.get(name) ?? [])
      .filter((path) => routeOf(path).endsWith(route) && !isWithin(join(this.project.tree.root, path), this.root))
      .sort((a, b) => depthOf(a) - depthOf(b));
    return first && (!second || depthOf(first) < depthOf(second)) ? first : undefined;
  }

  /** The path of a page's source from the top of the repository, or else the page's own. */
  sourceOf(page: string): string {
    if (isHtml(page) && !this.site.isWorkingCopy) return this.builtFrom(page) ?? page;
    return isWithin(this.root, this.project.tree.root) ? this.project.tree.pathOf(join(this.root, page)) : page;
  }

  /** Adds the source file to a finding in a built page, with the line if the finding's text stands there just once. */
  withSource(item: SiteFinding): SiteFinding {
    const { finding, names } = item;
    const path = isHtml(finding.path) && !this.site.isWorkingCopy ? this.builtFrom(finding.path) : undefined;
    if (path === undefined) return item;
    const lines = this.project.tree.read(path).split('\n');
    const holding = names.map((name) => lines.flatMap((text, index) => (text.includes(name) ? index + 1 : [])));
    const line = holding.find(({ length }) => length === 1)?.[0];
    const from = `from ${path}${line === undefined ? '' : `:${line}`}`;
    const location = finding.location ? `${finding.location}, ${from}` : from;
    return { ...item, finding: { ...finding, location, source: { path, line } } };
  }
}
