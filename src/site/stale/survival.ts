import { posix } from 'node:path';
import { MANIFEST_NAMES } from '../manifests.ts';
import { holdsWord } from '../words.ts';
import { definitionsIn } from './definitions.ts';
import type { Evidence } from './evidence.ts';
import type { Commit } from './history.ts';
import { type Removal, successorsOf } from './removals.ts';
import { codeOf, isTaskFile, isTestCode } from './source-files.ts';

/** An added or removed line of a manifest that names a package and its version. */
const DEPENDENCY =
  /^([+-])\s*(?:require )?["']?(?!version\b)([@\w./-]+)(?:["']?: *"|(?: *= *(?:\{.*)?["'])| v| *[<>=~]=)[\^~>= ]*\d/gm;

/** The signs that a name still works though the source lost its definition, mostly because a dependency took it over. */
export class Survival {
  private readonly evidence: Evidence;
  /** Each test with the position of its newest commit. Its code is read when it is first needed. */
  private readonly tests: { path: string; age: number; code?: string }[];
  private readonly additions = new Map<Commit, Promise<boolean>>();

  constructor(evidence: Evidence) {
    this.evidence = evidence;
    const unseen = new Set(evidence.files.filter(isTestCode));
    this.tests = evidence.history.commits.flatMap(({ files }, age) =>
      files.flatMap(({ path }) => (unseen.delete(path) ? { path, age } : [])),
    );
  }

  /** `written` is the name as a test would write it, a flag with its dashes. */
  async survives(written: string, removal: Removal): Promise<boolean> {
    if (removal.kind === 'script' || removal.kind === 'target') return this.isTaskElsewhere(removal);
    if (this.isTestedSince(written, removal.commit) || this.wasVendored(removal)) return true;
    const { commit } = removal;
    if (!this.additions.has(commit)) this.additions.set(commit, this.addsDependency(commit));
    return Boolean(await this.additions.get(commit)) && successorsOf(removal).length === 0;
  }

  /** The file that defined a task is gone and another defines it, as when the docs' package.json was moved. */
  private isTaskElsewhere({ name, path }: Removal): boolean {
    const { files, read } = this.evidence;
    const linesOf = (file: string): string[] => read(file).split('\n');
    const defines = (file: string): boolean =>
      linesOf(file).some((line) => definitionsIn(line, file).some((other) => other.name === name));
    return !files.includes(path) && files.filter(isTaskFile).some(defines);
  }

  private isTestedSince(name: string, commit: Commit): boolean {
    const { history, read } = this.evidence;
    const removalAge = history.commits.indexOf(commit);
    return this.tests.some((test) => {
      if (test.age >= removalAge) return false;
      test.code ??= codeOf(test.path, read(test.path));
      return holdsWord(test.code, name);
    });
  }

  /** It stood in a folder that is gone, named after a package that the source now imports. */
  private wasVendored({ path }: Removal): boolean {
    const { current, files, ownNames } = this.evidence;
    const isGone = (folder: string): boolean => !files.some((file) => `/${file}`.includes(`/${folder}/`));
    const folders = path.split('/').slice(0, -1);
    return folders.some((folder) => current.imports(folder) && !ownNames.has(folder) && isGone(folder));
  }

  private async addsDependency(commit: Commit): Promise<boolean> {
    const manifests = commit.files.flatMap(({ path }) => (MANIFEST_NAMES.includes(posix.basename(path)) ? path : []));
    if (manifests.length === 0) return false;
    const lines = [...(await this.evidence.history.patchOf(commit, manifests)).matchAll(DEPENDENCY)];
    const earlier = new Set(lines.flatMap(([, sign, name]) => (sign === '-' ? name : [])));
    return lines.some(([, , name]) => !earlier.has(name));
  }
}
