import type { Project } from '../project.ts';
import { askGit } from '../repository.ts';
import type { Site } from '../site.ts';

const LABEL = /^\s*(?:\.\. +_`?([^:`\n]+)`?:|\((\S+)\)=|:(?:name|label): +(.+))/gm;
const BUILT_IN = ['genindex', 'modindex', 'py-modindex', 'search'];

/** The labels that Sphinx's `:ref:` can name. They may stand in any page, included file or docstring. */
export class Labels {
  readonly names = new Set(BUILT_IN);
  private readonly site: Site;
  private readonly project: Project;

  constructor(site: Site, project: Project) {
    this.site = site;
    this.project = project;
    const others = project.files.filter((path) => /\.(?:rst|md|txt|inc|py)$/.test(path));
    const texts = [
      ...site.pages.map((page) => site.tree.readIfThere(page)),
      ...others.map((path) => project.tree.read(path)),
    ];
    for (const text of texts)
      for (const match of text.matchAll(LABEL)) this.names.add(match.slice(1).join('').trim().toLowerCase());
  }

  async isMissing(page: string, label: string): Promise<boolean> {
    if (this.names.has(label.toLowerCase())) return false;
    const config = this.site.generatorOf(page)?.config ?? '';
    if (!/intersphinx|autosectionlabel|sphinx_click|gallery/.test(config)) return true;
    // An extension may supply the label, so it is known to be lost only if this project once defined it.
    const searches = [`_${label}:`, `(${label})=`].map((text) =>
      askGit(this.project.tree.root, [
        'log',
        '-1',
        '--format=%H',
        '--no-textconv',
        '--no-show-signature',
        `-S${text}`,
        '--',
        '*.rst',
        '*.md',
      ]),
    );
    return (await Promise.all(searches)).some(Boolean);
  }
}
