import { join, posix } from 'node:path';
import type { Gap } from '../../results/report.ts';
import { gapOfError } from '../../results/verdict.ts';
import type { FileTree } from '../files.ts';
import { atLine, type SiteFinding } from '../finding.ts';
import { type Outline, outlineOf } from '../inspect.ts';
import { isMarkdown, isPage } from '../pages/page.ts';
import { readPage } from '../pages/read.ts';
import { withNearest } from '../words.ts';
import { basePathOfAssets, decodePath, givenAddress, NOWHERE, statedAddress } from './address.ts';
import { type Destination, Host } from './host.ts';

export interface LinkOptions {
  tree: FileTree;
  outlines: ReadonlyMap<string, Outline>;
  siteUrl: string | undefined;
  source: string;
}

/** Fragments that name no element: the top of the page, a script's route or state, and a text directive. */
const NAMES_NO_ELEMENT = /^(?:top)?$|^[/!]|=/i;

/** Looking for what was meant costs a pass over the candidates, which a site with everything broken cannot afford. */
const MOST_HINTS = 200;

function addressOf({ tree, outlines, siteUrl }: LinkOptions, gaps: Gap[]): URL {
  const address = siteUrl === undefined ? statedAddress(tree, outlines) : givenAddress(siteUrl);
  if (address) return address;
  const base = basePathOfAssets(tree, outlines);
  if (base !== '/') {
    const message = `the site seems to be built for the base path ${base}, and states no address`;
    gaps.push({ reason: 'site-url-unknown', message, remedy: `If it is served there, pass --site-url ${base}` });
  }
  return new URL(base, NOWHERE);
}

interface Fault {
  rule: 'link-broken' | 'anchor-broken';
  target: string;
  message: string;
  remedy: string;
}

class LinkChecker {
  readonly gaps: Gap[] = [];
  private readonly options: LinkOptions;
  private readonly host: Host;
  private readonly destinations = new Map<string, Destination>();
  private readonly ids = new Map<string, Set<string> | undefined>();
  private readonly messages = new Map<string, string>();

  constructor(options: LinkOptions) {
    this.options = options;
    this.host = new Host(options.tree, addressOf(options, this.gaps), options.outlines);
  }

  async checkPage(page: string, { links, base }: Outline): Promise<SiteFinding[]> {
    const findings = new Map<string, SiteFinding>();
    const folder = `${isMarkdown(page)} ${posix.dirname(page)} ${base}`;
    for (const { url, line } of links) {
      const cut = url.indexOf('#');
      const link = cut < 0 ? url : url.slice(0, cut);
      const destination = this.follow(page, link, folder);
      if (destination.kind === 'elsewhere' || (destination.kind === 'file' && cut < 0)) continue;
      if (destination.kind === 'file' && !this.ids.has(destination.path)) await this.learnIds(destination.path);
      const fault =
        destination.kind === 'file'
          ? this.fragmentFault(destination.path, url.slice(cut + 1))
          : this.pathFault(destination);
      if (!fault) continue;
      const { target, ...words } = fault;
      const entry = findings.get(target) ?? { finding: { path: page, ...atLine(line), ...words }, names: [target] };
      entry.names.push(url);
      findings.set(target, entry);
    }
    return [...findings.values()];
  }

  /** Pages of one folder share their answers, except for links that name no path. */
  private follow(page: string, link: string, folder: string): Destination {
    const key = `${/^\s*(?:\?|$)/.test(link) ? page : folder}\n${link}`;
    let destination = this.destinations.get(key);
    destination ??= isMarkdown(page)
      ? this.host.followInMarkdown(page, link, this.options.source)
      : this.host.follow(page, link);
    this.destinations.set(key, destination);
    return destination;
  }

  /** A page that was excluded, or lies outside the site, is read when a link names a place in it. */
  private async learnIds(path: string): Promise<void> {
    const { tree, outlines } = this.options;
    try {
      const outline =
        outlines.get(path) ?? (isPage(path) ? outlineOf(await readPage(join(tree.root, path))) : undefined);
      this.ids.set(path, outline && new Set(outline.ids));
    } catch (error) {
      this.ids.set(path, undefined);
      this.gaps.push({ ...gapOfError(error), path, location: 'as the target of a link' });
    }
  }

  private hinted(message: string, wanted: string, candidates: () => Iterable<string>): string {
    if (!this.messages.has(message) && this.messages.size < MOST_HINTS)
      this.messages.set(message, withNearest(message, wanted, candidates()));
    return this.messages.get(message) ?? message;
  }

  private fragmentFault(path: string, written: string): Fault | undefined {
    const ids = this.ids.get(path);
    if (!ids || ids.has(written)) return undefined;
    const fragment = decodePath(written.trim().replace(/:~:.*/s, ''));
    if (ids.has(fragment) || NAMES_NO_ELEMENT.test(fragment)) return undefined;
    // GitHub's viewer forgives case, and numbers the lines of a file.
    if (isMarkdown(path) && (ids.has(fragment.toLowerCase()) || /^L\d+(?:-L\d+)?$/.test(fragment))) return undefined;
    return {
      rule: 'anchor-broken',
      target: `${path}#${fragment}`,
      message: this.hinted(`links to #${fragment}, which is not in ${path}`, fragment, () => ids),
      remedy: 'Correct the link or restore the id. If a script adds the id, waive the finding.',
    };
  }

  private pathFault({ kind, path }: Exclude<Destination, { kind: 'file' | 'elsewhere' }>): Fault {
    const fault = { rule: 'link-broken', target: path || '/' } as const;
    if (kind === 'loop')
      return {
        ...fault,
        message: `links to ${fault.target}, which redirects without end`,
        remedy: 'Break the circle of redirects.',
      };
    if (kind === 'outside') {
      const message = `links to ${path}, outside the site's base path ${this.host.address.pathname}`;
      return { ...fault, message, remedy: 'Add the base path, or write the full URL if the link leaves this site.' };
    }
    const { tree } = this.options;
    const folder = posix.dirname(path).replace(/^\.$/, '');
    const siblings = (): Iterable<string> => (tree.kindOf(folder) === 'folder' ? tree.entries(folder).keys() : []);
    const bare = path.replace(/\/$/, '');
    const message =
      tree.kindOf(bare) === 'folder'
        ? `links to ${fault.target}, a folder with no index.html`
        : this.hinted(`links to ${path}, which is not there`, posix.basename(bare), siblings);
    return { ...fault, message, remedy: 'Correct the link, or publish the file.' };
  }
}

/** Checks every internal link and fragment. Nothing is fetched. */
export async function checkLinks(options: LinkOptions): Promise<{ findings: SiteFinding[]; gaps: Gap[] }> {
  const checker = new LinkChecker(options);
  const findings: SiteFinding[][] = [];
  for (const [page, outline] of options.outlines) findings.push(await checker.checkPage(page, outline));
  return { findings: findings.flat(), gaps: checker.gaps };
}
