import { join } from 'node:path';
import { Refusal } from '../../refusal.ts';
import { type FileTree, readText } from '../files.ts';
import type { Outline } from '../read-file.ts';

/** The origin of a site whose address is not known. The name is reserved, so no real link leads to it. */
export const NOWHERE = 'https://site.invalid';

export const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

/** Undoes percent-encoding as a server does: a stray percent sign stays what it is. */
export { unescape as decodePath } from 'node:querystring';

export function parseUrl(url: string, base?: string | URL): URL | undefined {
  try {
    return new URL(url, base);
  } catch {
    return undefined;
  }
}

/** The address that the user gave: a URL, or the base path alone. */
export function givenAddress(siteUrl: string): URL {
  const url = /^(?:https?:\/)?\//i.test(siteUrl) ? parseUrl(siteUrl, NOWHERE) : undefined;
  if (!url)
    throw new Refusal(
      'bad-site-url',
      'the site URL is not a URL',
      'Write it as https://example.org/docs/ or as /docs/.',
    );
  return new URL(url.pathname.replace(/(?:\/index\.html|\/)?$/, '/'), url);
}

/** The address of the site, if this is the address of that page of it. */
function addressFrom(pageUrl: string, page: string): string | undefined {
  const url = /^https?:/i.test(pageUrl) ? parseUrl(pageUrl) : undefined;
  if (!url) return undefined;
  const bare = (path: string): string => path.replace(/(?:\/index)?(?:\.html?)?\/?$/, '');
  const [whole, tail] = [bare(url.pathname), bare(`/${encodePath(page)}`)];
  return whole.endsWith(tail) ? `${url.origin}${whole.slice(0, whole.length - tail.length)}/` : undefined;
}

function commonest(candidates: (string | undefined)[]): string | undefined {
  const votes = new Map<string, number>();
  for (const candidate of candidates) if (candidate) votes.set(candidate, (votes.get(candidate) ?? 0) + 1);
  return [...votes].sort(([a, forA], [b, forB]) => forB - forA || a.length - b.length)[0]?.[0];
}

/** Each way to cut a path into a base and the rest. */
function cutsOf(path: string): { base: string; rest: string }[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => ({
    base: path.slice(0, index + 1),
    rest: path.slice(index + 1),
  }));
}

function addressFromSitemap(tree: FileTree): string | undefined {
  if (tree.kindOf('sitemap.xml') !== 'file') return undefined;
  const sitemap = readText(join(tree.root, 'sitemap.xml'), { label: 'sitemap.xml' });
  const urls = Array.from(sitemap.matchAll(/<loc>\s*(https?:[^<\s]+)/g), ([, loc = '']) => parseUrl(loc)).slice(0, 200);
  const serves = (path: string): boolean =>
    Boolean(tree.kindOf(path.replace(/\/$/, '')) ?? tree.kindOf(`${path}.html`));
  return commonest(
    urls.flatMap((url) =>
      url ? cutsOf(url.pathname).flatMap(({ base, rest }) => (serves(rest) ? url.origin + base : [])) : [],
    ),
  );
}

/** The address that the site states for itself, in its canonical links or its sitemap. */
export function statedAddress(tree: FileTree, outlines: ReadonlyMap<string, Outline>): URL | undefined {
  const canonical = [...outlines].map(([page, { links, redirect }]) => {
    const link = links.find(({ role }) => role === 'canonical');
    // A page that redirects names its destination as canonical.
    return link && redirect === undefined ? addressFrom(link.url, page) : undefined;
  });
  const address = commonest(canonical) ?? addressFromSitemap(tree);
  return address === undefined ? undefined : new URL(address);
}

/** The base path under which the site's own scripts and stylesheets would be found. */
export function basePathOfAssets(tree: FileTree, outlines: ReadonlyMap<string, Outline>): string {
  const assets = [...outlines.values()].flatMap(({ links }) =>
    links.filter(({ role, url }) => role === 'asset' && /^\/[^/]/.test(url)),
  );
  const paths = new Set(assets.map(({ url }) => url.replace(/[?#].*/s, '')));
  return (
    commonest([...paths].map((path) => cutsOf(path).find(({ rest }) => tree.kindOf(rest) === 'file')?.base)) ?? '/'
  );
}
