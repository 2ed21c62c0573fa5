import { join, posix } from 'node:path';
import { count } from '../../report/numbers.ts';
import type { Gap } from '../../results/report.ts';
import { gapOfError } from '../../results/verdict.ts';
import { atLine, type SiteFinding } from '../finding.ts';
import { dialectOf } from '../generators.ts';
import { waiverAt } from '../inline-waivers.ts';
import { isHtml, isMarkdown, isPage, isSourcePage, type Link } from '../pages/page.ts';
import { readPage } from '../pages/read.ts';
import type { Project } from '../project.ts';
import { type Outline, outlineOf } from '../read-file.ts';
import { isIgnored } from '../repository.ts';
import type { Site } from '../site.ts';
import { withNearest } from '../words.ts';
import { basePathOfAssets, decodePath, givenAddress, NOWHERE, statedAddress } from './address.ts';
import { type Destination, Host } from './host.ts';
import { Labels } from './labels.ts';
import { followIntoRepository } from './own-repository.ts';
import { SourceLinks } from './sources.ts';

export interface LinkOptions {
  site: Site;
  project: Project;
  outlines: ReadonlyMap<string, Outline>;
  siteUrl: string | undefined;
  source: string;
}

/** Fragments that name no element: the top of the page, a script's route or state, and a text directive. */
const NAMES_NO_ELEMENT = /^(?:_?top)?$|^[/!]|=/i;
/** Fragments that a forge's viewer answers itself: a file's lines, and the README on a folder's page. */
const FORGE_FRAGMENT = /^(?:L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|readme)$/;

const OBJECT_NAME = /^#?\w+(?:\.\w+)+(?<!\.(?:md|rst|txt|html|py|ipynb|toml|png|jpg|gif|svg|pdf))$/;

/** Each "the nearest is" hint costs a pass over all candidates, which is too slow where every link is broken. */
const MOST_HINTS = 200;

function addressOf({ site: { tree }, outlines, siteUrl }: LinkOptions, gaps: Gap[]): URL {
  const address = siteUrl === undefined ? statedAddress(tree, outlines) : givenAddress(siteUrl);
  if (address) return address;
  const base = basePathOfAssets(tree, outlines);
  if (base !== '/') {
    const message = `the site seems to be built for the base path ${base}, and states no address`;
    gaps.push({ reason: 'site-url-unknown', message, remedy: `If it is served there, pass --site-url ${base}` });
  }
  return new URL(base, NOWHERE);
}

interface PageIds {
  ids: Set<string>;
  /** Only their letters and digits are certain. */
  isGuessed: boolean;
}

const lettersOf = (id: string): string => id.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

interface Problem {
  rule: 'link-broken' | 'anchor-broken';
  target: string;
  message: string;
  remedy: string;
}

class LinkChecker {
  readonly gaps: Gap[] = [];
  /** The pages that a link's fragment leads to, and whose ids only a build would show. */
  readonly unbuilt = new Set<string>();
  private readonly options: LinkOptions;
  private readonly host: Host;
  private readonly sources: SourceLinks;
  private knownLabels: Labels | undefined;
  private readonly destinations = new Map<string, Destination>();
  private readonly ids = new Map<string, PageIds | undefined>();
  private readonly messages = new Map<string, string>();

  constructor(options: LinkOptions) {
    this.options = options;
    const { site, outlines } = options;
    this.host = new Host(site.tree, addressOf(options, this.gaps), outlines);
    this.sources = new SourceLinks(options, this.host.address.pathname);
  }

  async checkPage(page: string, { links, base, waivers }: Outline): Promise<SiteFinding[]> {
    const findings = new Map<string, SiteFinding>();
    // The pages of one folder share their answers, unless a generator gives each page a route of its own.
    const group = this.options.site.generatorOf(page) ? page : `${isSourcePage(page)} ${posix.dirname(page)} ${base}`;
    for (const link of links) {
      const problem = await this.problemOf(page, link, group);
      if (!problem) continue;
      const { target, ...words } = problem;
      const key = `${waiverAt(waivers, link.line)?.line} ${target}`;
      const entry = findings.get(key) ?? {
        finding: { path: page, ...atLine(link.line), text: link.url, ...words },
        names: [target],
      };
      entry.names.push(link.url);
      findings.set(key, entry);
    }
    return [...findings.values()];
  }

  private async problemOf(page: string, { url, role }: Link, group: string): Promise<Problem | undefined> {
    if (role === 'label') return this.labelProblem(page, url);
    if (role === 'undefined') {
      const remedy = `Add a line "[${url}]: ADDRESS", or escape the brackets.`;
      return { rule: 'link-broken', target: url, message: `refers to [${url}], which no line defines`, remedy };
    }
    if (role === 'misread') {
      const message = `the definition of [${url}] is read as text, so the links that use it are too`;
      const remedy = 'Put a blank line before the definitions, and keep brackets out of their labels.';
      return { rule: 'link-broken', target: url, message, remedy };
    }
    const cut = url.indexOf('#');
    const destination =
      role === 'document'
        ? this.sources.followDocument(page, url)
        : this.follow(page, cut < 0 ? url : url.slice(0, cut), group);
    if (destination.kind === 'elsewhere') return undefined;
    const problem =
      destination.kind === 'file'
        ? cut >= 0 && this.fragmentProblem(destination.path, await this.idsOf(destination), url.slice(cut + 1))
        : !(await this.isBuiltLater(page, destination)) && this.pathProblem(destination);
    return problem && !this.isMystTarget(page, url) && !(destination.kind === 'missing' && this.mayBeRoute(page, url))
      ? problem
      : undefined;
  }

  /** Whether a generator that we found no config for may answer this link. Only a plain path to a file is certain then. */
  private mayBeRoute(page: string, url: string): boolean {
    const { site, outlines } = this.options;
    const isGenerated = isMarkdown(page) && outlines.get(page)?.idCertainty !== 'exact';
    return isGenerated && !site.generatorOf(page) && !/^[\w.][\w./%-]*\.(?!html)\w+(?:#|$)/.test(url);
  }

  /** In Sphinx's Markdown, the target of a link may be a label of any page, or the dotted name of an object. */
  private isMystTarget(page: string, url: string): boolean {
    const isMyst = isMarkdown(page) && this.options.site.generatorOf(page)?.name === 'sphinx';
    return isMyst && (OBJECT_NAME.test(url) || this.labels().names.has(url.replace(/^#/, '').toLowerCase()));
  }

  private labels(): Labels {
    this.knownLabels ??= new Labels(this.options.site, this.options.project);
    return this.knownLabels;
  }

  private follow(page: string, link: string, group: string): Destination {
    const key = `${/^\s*(?:\?|$)/.test(link) ? page : group}\n${link}`;
    const destination =
      this.destinations.get(key) ??
      followIntoRepository(link, this.options.project, this.options.site.tree) ??
      (isSourcePage(page) ? this.sources.follow(page, link) : this.followFromHtml(page, link));
    this.destinations.set(key, destination);
    return destination;
  }

  /** In a working copy, the root from which a page is served may be any folder above it. */
  private followFromHtml(page: string, link: string): Destination {
    const served = this.host.follow(page, link);
    const mayHaveOtherRoot = served.kind === 'missing' && this.options.site.isWorkingCopy && link.startsWith('/');
    return mayHaveOtherRoot ? this.sources.follow(page, link) : served;
  }

  /** A page that is built or served later may link to what the build writes: an ignored file, or a symbolic link to one. */
  private async isBuiltLater(page: string, { kind, path }: { kind: string; path: string }): Promise<boolean> {
    const { site } = this.options;
    const isBuilt = site.generatorOf(page) !== undefined || (site.isWorkingCopy && isHtml(page));
    if (kind !== 'missing' || !isBuilt) return false;
    const bare = path.replace(/\/$/, '');
    return site.tree.kindOf(bare) === 'other' || isIgnored(site.tree.root, bare);
  }

  /** The ids of a page, if they can all be known. A page that was not read with the site is read now. */
  private async idsOf({ path, isOnForge }: { path: string; isOnForge?: boolean }): Promise<PageIds | undefined> {
    const key = isOnForge ? `forge:${path}` : path;
    if (this.ids.has(key)) return this.ids.get(key);
    const { site, outlines } = this.options;
    const generator = site.generatorOf(path);
    try {
      // A forge shows the code of an HTML file, and renders Markdown by its own rules.
      let outline = isOnForge && (generator || !isMarkdown(path)) ? undefined : outlines.get(path);
      if (!outline && (isOnForge ? isMarkdown(path) : isPage(path)))
        outline = outlineOf(await readPage(join(site.tree.root, path), dialectOf(isOnForge ? undefined : generator)));
      this.ids.set(
        key,
        outline && outline.idCertainty !== 'incomplete'
          ? { ids: new Set(outline.ids), isGuessed: outline.idCertainty === 'guessed' }
          : undefined,
      );
      if (outline?.idCertainty === 'incomplete') this.unbuilt.add(path);
    } catch (error) {
      this.ids.set(key, undefined);
      this.gaps.push({ ...gapOfError(error), path, location: 'as the target of a link' });
    }
    return this.ids.get(key);
  }

  private async labelProblem(page: string, label: string): Promise<Problem | undefined> {
    const labels = this.labels();
    if (!(await labels.isMissing(page, label))) return undefined;
    const message = this.hinted(`refers to the label ${label}, which no page defines`, label, () => labels.names);
    return { rule: 'anchor-broken', target: label, message, remedy: 'Correct the reference, or restore the label.' };
  }

  private hinted(message: string, wanted: string, candidates: () => Iterable<string>): string {
    if (!this.messages.has(message) && this.messages.size < MOST_HINTS)
      this.messages.set(message, withNearest(message, wanted, candidates()));
    return this.messages.get(message) ?? message;
  }

  private fragmentProblem(path: string, page: PageIds | undefined, written: string): Problem | undefined {
    if (!page) return undefined;
    const { ids, isGuessed } = page;
    if (ids.has(written)) return undefined;
    const fragment = decodePath(written.trim().replace(/:~:.*/s, ''));
    if (ids.has(fragment) || NAMES_NO_ELEMENT.test(fragment)) return undefined;
    if (isGuessed && [...ids].some((id) => lettersOf(id) === lettersOf(fragment))) return undefined;
    // rustdoc's script marks a range of lines, each of which has its number for an id.
    if (/^\d+-\d+$/.test(fragment) && fragment.split('-').every((line) => ids.has(line))) return undefined;
    // GitHub's viewer continuesOnError case, and puts a prefix before each id.
    const onGitHub = fragment.toLowerCase().replace(/^user-content-/, '');
    if (isMarkdown(path) && (ids.has(onGitHub) || FORGE_FRAGMENT.test(fragment))) return undefined;
    return {
      rule: 'anchor-broken',
      target: `${path}#${fragment}`,
      message: this.hinted(`links to #${fragment}, which is not in ${path}`, fragment, () => ids),
      remedy: 'Correct the link or restore the id. If a script adds the id, waive the finding.',
    };
  }

  private pathProblem({ kind, path }: Exclude<Destination, { kind: 'file' | 'elsewhere' }>): Problem {
    const problem = { rule: 'link-broken', target: path || '/' } as const;
    if (kind === 'loop')
      return {
        ...problem,
        message: `links to ${problem.target}, which redirects without end`,
        remedy: 'Break the circle of redirects.',
      };
    if (kind === 'not-in-repository') {
      const message = this.hinted(
        `links to ${path} in this repository, which is not there`,
        path,
        () => this.options.project.files,
      );
      return { ...problem, message, remedy: 'Correct the link, or link to a tag or commit that has the file.' };
    }
    if (kind === 'outside') {
      const message = `links to ${path}, outside the site's base path ${this.host.address.pathname}`;
      return { ...problem, message, remedy: 'Add the base path, or write the full URL if the link leaves this site.' };
    }
    const { tree } = this.options.site;
    const folder = posix.dirname(path).replace(/^\.$/, '');
    const siblings = (): Iterable<string> => (tree.kindOf(folder) === 'folder' ? tree.entries(folder).keys() : []);
    const bare = path.replace(/\/$/, '');
    const message =
      tree.kindOf(bare) === 'folder'
        ? `links to ${problem.target}, a folder with no index.html`
        : this.hinted(`links to ${path}, which is not there`, posix.basename(bare), siblings);
    return { ...problem, message, remedy: 'Correct the link, or publish the file.' };
  }
}

/** Checks every internal link and fragment. Nothing is fetched. */
export async function checkLinks(
  options: LinkOptions,
): Promise<{ findings: SiteFinding[]; gaps: Gap[]; notAsked: string[] }> {
  const checker = new LinkChecker(options);
  const findings: SiteFinding[][] = [];
  for (const [page, outline] of options.outlines) findings.push(await checker.checkPage(page, outline));
  const unbuilt = count(checker.unbuilt.size, 'pages');
  const notAsked =
    checker.unbuilt.size > 0
      ? [`whether links find their anchors in ${unbuilt} that the build adds to (check the built site)`]
      : [];
  return { findings: findings.flat(), gaps: checker.gaps, notAsked };
}
