import type { Project } from '../project.ts';
import { askGit } from '../repository.ts';
import type { Site } from '../site.ts';
import { MOST_COMMITS } from '../stale/history.ts';

const LABEL = /^[ \t]*(?:\.\. +_`?([^:`\n]+)`?:|\((\S+)\)=|:(?:name|label): +(.+))/gm;
const BUILT_IN = ['genindex', 'modindex', 'py-modindex', 'search'];

const labelsIn = (text: string): string[] =>
  Array.from(text.matchAll(LABEL), (match) => match.slice(1).join('').trim().toLowerCase());

/** The labels that Sphinx's `:ref:` can name. They may stand in any page, included file or docstring. */
export class Labels {
  readonly names = new Set(BUILT_IN);
  private readonly site: Site;
  private readonly project: Project;
  private removed: Promise<Set<string>> | undefined;

  constructor(site: Site, project: Project) {
    this.site = site;
    this.project = project;
    const others = project.files.filter((path) => /\.(?:rst|md|txt|inc|py)$/.test(path));
    const texts = [
      ...site.pages.map((page) => site.tree.readIfThere(page)),
      ...others.map((path) => project.tree.read(path)),
    ];
    for (const label of texts.flatMap(labelsIn)) this.names.add(label);
  }

  async isMissing(page: string, label: string): Promise<boolean> {
    if (this.names.has(label.toLowerCase())) return false;
    const config = this.site.generatorOf(page)?.config ?? '';
    if (!/intersphinx|autosectionlabel|sphinx_click|gallery/.test(config)) return true;
    // An extension may supply the label, so it is known to be lost only if this project once defined it.
    this.removed ??= this.findRemoved();
    return (await this.removed).has(label.toLowerCase());
  }

  private async findRemoved(): Promise<Set<string>> {
    const log = ['log', '--format=', '-p', '-U0', '--diff-filter=MD', '--no-renames', `--max-count=${MOST_COMMITS}`];
    const plain = ['--no-color', '--no-textconv', '--no-ext-diff', '--no-show-signature'];
    const patches = (await askGit(this.project.tree.root, [...log, ...plain, '--', '*.rst', '*.md'])) ?? '';
    return new Set(labelsIn((patches.match(/(?<=^-).*/gm) ?? []).join('\n')));
  }
}
