import { posix } from 'node:path';
import { atLine, type SiteFinding } from '../finding.ts';
import { normalName, type Project } from '../project.ts';
import { latestRelease } from '../repository.ts';
import { compareVersions, quoted } from '../words.ts';
import { FOR_CONTRIBUTORS } from './page-kinds.ts';
import { isSource } from './source-files.ts';
import type { MinimumStatement, PinStatement, Runtime, VersionStatements } from './version-statements.ts';

export interface PageVersions extends VersionStatements {
  path: string;
  /** The path of its source in the repository. */
  source: string;
}

interface Stated {
  version: string;
  /** The file or tag that states it. */
  where: string;
}

const PYTHON_KEY = /\b(?:requires-python|python_requires) *= *(?:["']([^"']+)|([>~].*))|^python *= *["']([^"']+)/m;

/** Where each runtime's manifests give the range that the project runs on. */
const RANGES: Record<Runtime, { name: string; files: string[]; range: RegExp }> = {
  node: { name: 'Node', files: ['package.json'], range: /"engines"\s*:\s*\{[^}]*?"node"\s*:\s*"([^"]+)/ },
  python: { name: 'Python', files: ['pyproject.toml', 'setup.cfg', 'setup.py'], range: PYTHON_KEY },
  rust: { name: 'Rust', files: ['Cargo.toml'], range: /^rust-version *= *["']([^"']+)/m },
  go: { name: 'Go', files: ['go.mod'], range: /^go +(\S+)/m },
};

/** Before Cargo had `rust-version`, the minimum stood in the CI job that tested it. */
const TESTED_RUST = /\b(?:msrv|min_supported_rust_version)\b(?:.*\n){0,4}?.*?(?<![\w.@])(1\.\d{2,3}(?:\.\d+)?)\b/i;

/** The lowest version that a range such as `^20.19 || >=22` or `<4, >=3.9` admits. */
function lowestOf(range: string): string | undefined {
  const bounds = Array.from(range.matchAll(/(<=?|!=)? *v?(\d+(?:\.\d+){0,2})/g), ([, upper, version]) =>
    upper ? undefined : version,
  );
  return bounds.flatMap((bound) => bound ?? []).sort((a, b) => compareVersions(`${a}.0`, b))[0];
}

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [''] : [folder, ...foldersAbove(folder)];
}

/** The minimum that the manifest nearest to a page requires. The manifest of a docs site or an example is not the project's. */
export function requiredMinimum({ tree, source, files }: Project, runtime: Runtime, page: string): Stated | undefined {
  const { files: names, range } = RANGES[runtime];
  const folders = [...foldersAbove(page).slice(0, -1), source, ''];
  for (const where of folders.flatMap((folder) => names.map((name) => posix.join(folder, name)))) {
    const isOwn = isSource(where) || posix.dirname(where) === source;
    const version = isOwn ? lowestOf(range.exec(tree.readIfThere(where))?.slice(1).join('') ?? '') : undefined;
    if (version) return { version, where };
  }
  if (runtime !== 'rust' || tree.kindOf('Cargo.toml') !== 'file') return undefined;
  for (const where of files.filter((path) =>
    /^\.github\/workflows\/|^\.?clippy\.toml$|^\.(?:travis|gitlab-ci)\.yml$/.test(path),
  )) {
    const version = TESTED_RUST.exec(tree.read(where))?.[1];
    if (version) return { version, where };
  }
  return undefined;
}

function findingOf(
  path: string,
  { line, text }: { line: number; text: string },
  but: string,
  version: string,
): SiteFinding {
  const message = `the page says ${quoted(text)}, but ${but}`;
  const remedy = `Write ${version}, or waive the finding if the page means that version.`;
  return { finding: { rule: 'version-stale', path, ...atLine(line), text, message, remedy }, names: [text] };
}

function staleMinimum(
  page: PageVersions,
  statement: MinimumStatement,
  project: Project,
  ownNames: ReadonlySet<string>,
): SiteFinding[] {
  const { runtime, version, lead } = statement;
  const required = requiredMinimum(project, runtime, page.source);
  const difference = required ? compareVersions(version, required.version) : 0;
  if (!required || difference === 0) return [];
  // A page may ask for more than the manifest does, for one feature or for the build tools, unless it speaks of the project itself.
  const subject = /^\W*(?:(\S+) )?(?:(?:currently|now|officially) )?(?:requires|needs|supports)\b/i.exec(lead);
  const isOfProject =
    /minimum supported|MSRV/i.test(lead) || (subject !== null && ownNames.has(normalName(subject[1] ?? '')));
  if (difference > 0 && (!isOfProject || runtime === 'go' || FOR_CONTRIBUTORS.test(page.source))) return [];
  return [
    findingOf(
      page.path,
      statement,
      `${required.where} requires ${RANGES[runtime].name} ${required.version}`,
      required.version,
    ),
  ];
}

/** The project's packages, and the version of each. */
function packagesOf({ tree, files, source }: Project): Map<string, Stated> {
  const names = ['package.json', 'Cargo.toml', 'pyproject.toml', 'setup.py', 'setup.cfg'];
  const manifests = [
    ...names.map((name) => posix.join(source, name)),
    ...files.filter((path) => names.includes(posix.basename(path)) && isSource(path)),
  ];
  const packages = new Map<string, Stated>();
  for (const where of manifests) {
    const text = tree.readIfThere(where).split(/^\[(?:\w+-)?dependencies|^\[\[/m)[0] ?? '';
    const [name, version] = ['name', 'version'].map(
      (key) => new RegExp(`(?:^[ \\t]{0,4}|^\\{.*?)"?${key}"? *[:=] *["']?([^\\s"',]+)`, 'm').exec(text)?.[1],
    );
    if (name && !packages.has(normalName(name)))
      packages.set(normalName(name), { version: /^\d[\d.]*$/.test(version ?? '') ? (version ?? '') : '', where });
  }
  return packages;
}

function stalePin(
  page: PageVersions,
  pin: PinStatement,
  project: Project,
  packages: Map<string, Stated>,
  tag: string | undefined,
): SiteFinding[] {
  const subject = pin.subject.toLowerCase().replace(/^(?:ghcr|docker|quay)\.io\/|^github\.com\//, '');
  const isRepository = project.addresses.some((address) =>
    `${subject}/`.startsWith(`${address.replace(/^[^/]+\//, '')}/`),
  );
  const own = packages.get(normalName(subject));
  if (!isRepository && !own) return [];
  const tagged = tag === undefined ? undefined : { version: tag.replace(/^v/, ''), where: 'the latest tag' };
  const manifest = own ?? (tagged ? undefined : [...packages.values()][0]);
  // Between releases a manifest may be ahead of the latest tag, and then either will do.
  const isTagged = !manifest?.version || !manifest.where.includes('/');
  const known = [manifest?.version ? manifest : [], isTagged ? (tagged ?? []) : []].flat();
  const parts = pin.version.split('.');
  const stated = pin.isRange ? parts.slice(0, parts[0] === '0' ? 2 : 1).join('.') : pin.version;
  const [current] = known;
  if (
    !current ||
    known.some(({ version }) => compareVersions(stated, version) === 0) ||
    compareVersions(stated, current.version) > 0
  )
    return [];
  return [findingOf(page.path, pin, `${current.where} gives the version ${current.version}`, current.version)];
}

/** Finds stated minimum runtimes and pinned versions of the project itself that its manifests and tags have left behind. */
export async function findStaleVersions(
  pages: readonly PageVersions[],
  project: Project,
  ownNames: ReadonlySet<string>,
): Promise<SiteFinding[]> {
  const hasPins = pages.some(({ pins }) => pins.length > 0);
  const packages = hasPins ? packagesOf(project) : new Map();
  const tag = hasPins && project.history !== 'none' ? await latestRelease(project.tree.root) : undefined;
  const findings = pages.flatMap((page) => [
    ...page.minimums.flatMap((statement) => staleMinimum(page, statement, project, ownNames)),
    ...page.pins.flatMap((pin) => stalePin(page, pin, project, packages, tag)),
  ]);
  return [
    ...new Map(
      findings.map((item) => [`${item.finding.path} ${item.finding.line} ${item.finding.text}`, item]),
    ).values(),
  ];
}
