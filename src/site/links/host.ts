import { posix } from 'node:path';
import type { FileTree } from '../files.ts';
import type { Outline } from '../read-file.ts';
import { decodePath, encodePath, parseUrl } from './address.ts';
import { type Redirect, readRedirects, redirected } from './redirects.ts';

export type Destination =
  | { kind: 'file'; path: string; isOnForge?: boolean }
  /** Another site, or a place whose fragments we cannot know. */
  | { kind: 'elsewhere' }
  | { kind: 'missing' | 'outside' | 'loop' | 'not-in-repository'; path: string };

export const ELSEWHERE: Destination = { kind: 'elsewhere' };
const MOST_REDIRECTS = 20;

/** `other.example/page` is a relative link, and `//other.example/page` is not. */
export const hasHost = (url: string): boolean => /^\s*(?:[a-z][a-z\d+.-]*:|[/\\]{2})/i.test(url);

/** The files that a host would try for a path. As on GitHub Pages, `guide` finds guide.html, and `guide/` does not. */
export function filesFor(path: string): string[] {
  if (path === '' || path.endsWith('/')) return [`${path}index.html`, `${path}index.htm`];
  return [path, `${path}.html`, ...filesFor(`${path}/`)];
}

/** The Markdown files that a path can mean, in a repository's viewer or to a generator. */
export function sourcesFor(path: string): string[] {
  const stem = path.replace(/(?:\.html|\/)$/, '');
  return [`${stem}.md`, `${stem}.mdx`, posix.join(stem, 'index.md'), posix.join(stem, 'README.md')];
}

/** Answers links as a static host would. */
export class Host {
  readonly address: URL;
  private readonly tree: FileTree;
  private readonly outlines: ReadonlyMap<string, Outline>;
  private readonly redirects: Redirect[];

  constructor(tree: FileTree, address: URL, outlines: ReadonlyMap<string, Outline>) {
    this.tree = tree;
    this.address = address;
    this.outlines = outlines;
    this.redirects = readRedirects(tree);
  }

  /** Where a link on a built page leads. */
  follow(page: string, link: string, redirects = 0): Destination {
    const pageUrl = new URL(encodePath(page), this.address);
    const base = this.outlines.get(page)?.base;
    const url = parseUrl(link, base === undefined ? pageUrl : (parseUrl(base, pageUrl) ?? pageUrl));
    // Only a link with a host can fail to parse. Examples such as http://host:port/ are no concern of this site.
    return url ? this.serve(url, { isFullUrl: hasHost(link), redirects }) : ELSEWHERE;
  }

  private serve(url: URL, { isFullUrl, redirects }: { isFullUrl: boolean; redirects: number }): Destination {
    if (url.host !== this.address.host) return ELSEWHERE;
    const whole = decodePath(url.pathname).replace(/\/{2,}/g, '/');
    const base = decodePath(this.address.pathname);
    if (!`${whole}/`.startsWith(base)) return isFullUrl ? ELSEWHERE : { kind: 'outside', path: whole };
    const path = whole.slice(base.length);
    if (redirects > MOST_REDIRECTS) return { kind: 'loop', path };

    const file = path.split('/').includes('..') ? undefined : this.firstFile(filesFor(path));
    if (file === undefined) {
      const target = redirected(this.redirects, whole);
      const next = target === undefined ? undefined : parseUrl(target, url);
      return next ? this.serve(next, { isFullUrl: true, redirects: redirects + 1 }) : { kind: 'missing', path };
    }
    const refresh = this.outlines.get(file)?.redirect;
    if (refresh === undefined) return { kind: 'file', path: file };
    const onward = this.follow(file, refresh, redirects + 1);
    // A broken redirect is reported once, on the page that holds it.
    return onward.kind === 'loop' || (onward.kind === 'file' && !refresh.includes('#')) ? onward : ELSEWHERE;
  }

  private firstFile(paths: string[]): string | undefined {
    return paths.find((path) => this.tree.kindOf(path) === 'file');
  }
}
