import { posix } from 'node:path';
import { foldersAbove } from '../files.ts';
import { atLine, type SiteFinding } from '../finding.ts';
import type { Runtime } from '../manifests.ts';
import { normalName, type Project } from '../project.ts';
import { latestRelease } from '../repository.ts';
import { compareVersions, lowestVersion, quoted } from '../words.ts';
import { FOR_CONTRIBUTORS } from './page-kinds.ts';
import type { StatedMinimum } from './stated-minimums.ts';
import type { StatedPin } from './stated-pins.ts';

export interface PageVersions {
  path: string;
  /** The path of its source in the repository. */
  source: string;
  minimums: StatedMinimum[];
  pins: StatedPin[];
}

/** A version that the project itself gives. */
interface ActualVersion {
  version: string;
  /** The file or tag that gives it, with a verb: "go.mod requires Go". */
  where: string;
}

const RUNTIME_NAMES: Record<Runtime, string> = { node: 'Node', python: 'Python', rust: 'Rust', go: 'Go' };
const CI_FILE = /^\.github\/workflows\/|^\.?clippy\.toml$|^\.(?:travis|gitlab-ci)\.yml$/;
const RUST_IN_CI = /(?:rust|toolchain|msrv)\w*(?:@|["']? *[:=] *["'[]*)(1\.\d{2,3}(?:\.\d+)?)\b/gi;

/** The lowest version that a range such as `^20.19 || >=22` or `<4, >=3.9` admits. */
const lowestIn = (range = ''): string | undefined =>
  lowestVersion(
    [...range.matchAll(/(<=?|!=)? *v?(\d+(?:\.\d+){0,2})/g)].flatMap(([, upper, version = '']) =>
      upper ? [] : version,
    ),
  );

/** A crate with no `rust-version` has its minimum in the CI job that tests it. */
function testedRust({ tree, files }: Project): ActualVersion | undefined {
  for (const path of files.filter((file) => CI_FILE.test(file))) {
    const text = tree.read(path);
    const testsMinimum = /msrv|min\w*[ _](?:\w+[ _])?rust|pinned/i.test(text);
    const version = testsMinimum && lowestVersion(Array.from(text.matchAll(RUST_IN_CI), ([, number = '']) => number));
    if (version) return { version, where: `the oldest Rust in ${path} is` };
  }
  return undefined;
}

/** The minimum in the manifest nearest above a page, or else in that of the source or of the top folder. */
function requiredMinimum(project: Project, runtime: Runtime, page: string): ActualVersion | undefined {
  const own = project.manifests.filter((manifest) => manifest.runtime === runtime);
  for (const folder of [...foldersAbove(page).slice(0, -1), project.source || '.', '.']) {
    for (const { path, requires } of own) {
      const version = posix.dirname(path) === folder && lowestIn(requires);
      if (version) return { version, where: `${path} requires ${RUNTIME_NAMES[runtime]}` };
    }
  }
  return runtime === 'rust' && own.length > 0 ? testedRust(project) : undefined;
}

/** The project's minimum, if the statement disagrees with it. */
function correctMinimum(
  { runtime, version, lead }: StatedMinimum,
  page: string,
  project: Project,
  ownNames: ReadonlySet<string>,
): ActualVersion | undefined {
  const required = requiredMinimum(project, runtime, page);
  const difference = required ? compareVersions(version, required.version) : 0;
  if (difference <= 0) return difference < 0 ? required : undefined;
  // A page may ask for more than the manifest does, for one feature or for the build tools, unless it speaks of the project itself.
  const subject = /^\W*(\S+) (?:(?:currently|now|officially) )?(?:requires|needs|supports)\b/i.exec(lead)?.[1] ?? '';
  const isOfProject = /minimum supported|MSRV/i.test(lead) || ownNames.has(normalName(subject));
  return isOfProject && runtime !== 'go' && !FOR_CONTRIBUTORS.test(page) ? required : undefined;
}

/** The project's version, if the pin is on this project and older. */
function newerVersion(
  pin: StatedPin,
  { addresses, manifests }: Project,
  tag: string | undefined,
): ActualVersion | undefined {
  const subject = pin.subject.toLowerCase().replace(/^(?:ghcr|docker|quay)\.io\/|^github\.com\//, '');
  const isRepository = addresses.some((address) => `${subject}/`.startsWith(`${address.replace(/^[^/]+\//, '')}/`));
  const named = manifests.find(({ name = '' }) => normalName(name) === normalName(pin.subject.replace(/\/v\d+$/, '')));
  if (!isRepository && !named) return undefined;

  const manifest = named ?? (tag ? undefined : manifests[0]);
  const known: ActualVersion[] = [];
  if (manifest?.version && /^\d[\d.]*$/.test(manifest.version))
    known.push({ version: manifest.version, where: `${manifest.path} gives the version` });
  // Between releases the top manifest may be ahead of the latest tag, and then either will do.
  if (tag && (known.length === 0 || !manifest?.path.includes('/')))
    known.push({ version: tag.replace(/^v/, ''), where: 'the latest tag is for the version' });
  const parts = pin.version.split('.');
  const stated = pin.isRange ? parts.slice(0, parts[0] === '0' ? 2 : 1).join('.') : pin.version;
  const differences = known.map(({ version }) => compareVersions(stated, version));
  return differences.includes(0) ? undefined : known[differences.findIndex((difference) => difference < 0)];
}

function findingOf(
  path: string,
  { line, text }: StatedMinimum | StatedPin,
  { where, version }: ActualVersion,
): SiteFinding {
  const message = `the page says ${quoted(text)}, but ${where} ${version}`;
  const remedy = `Write ${version}, or waive the finding if the page means that version.`;
  return { finding: { rule: 'version-stale', path, ...atLine(line), text, message, remedy }, names: [text] };
}

/** Finds stated minimum runtimes and pinned versions of the project itself that its manifests and tags have left behind. */
export async function findStaleVersions(
  pages: readonly PageVersions[],
  project: Project,
  ownNames: ReadonlySet<string>,
): Promise<SiteFinding[]> {
  const needsTag = project.history !== 'none' && pages.some(({ pins }) => pins.length > 0);
  const tag = needsTag ? await latestRelease(project.tree.root) : undefined;
  const findings = new Map<string, SiteFinding>();
  for (const { path, source, minimums, pins } of pages) {
    // Pages for contributors name old versions to reproduce a fault or to show a release.
    for (const stated of [...minimums, ...(FOR_CONTRIBUTORS.test(source) ? [] : pins)]) {
      const actual =
        'runtime' in stated ? correctMinimum(stated, source, project, ownNames) : newerVersion(stated, project, tag);
      if (actual) findings.set(`${path} ${stated.line} ${stated.text}`, findingOf(path, stated, actual));
    }
  }
  return [...findings.values()];
}
