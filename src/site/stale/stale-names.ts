import { normalName } from '../project.ts';
import type { NameKind } from './code-names.ts';
import { type DefinitionKind, definitionsIn } from './definitions.ts';
import type { Evidence, PageMentions, Suspect } from './evidence.ts';
import { isCompound, type Mention } from './mentions.ts';
import { FOR_CONTRIBUTORS } from './page-kinds.ts';
import { findRemovals, type Removal, successorsOf } from './removals.ts';
import { codeOf } from './source-files.ts';
import { Survival } from './survival.ts';

/** The definitions that a mention can refer to. */
const CAN_MEAN: Record<NameKind, DefinitionKind[]> = {
  flag: ['flag', 'argument', 'field'],
  script: ['script'],
  target: ['target'],
  command: ['command'],
  variable: ['variable', 'declaration', 'field'],
  member: ['declaration', 'field'],
  key: ['field'],
  name: ['declaration', 'field', 'command'],
  path: [],
};

/** Scripts that a reader's own project is likely to have. */
const USUAL_TASK = /^(?:build|dev|start|serve|preview|test|lint|format|watch|deploy|install|clean)$/;
/** Variables that the system, the runtime or a library reads, whether the project does or not. */
const COMMON_VARIABLE = /^(?:LC|LS|XDG|HTTPS?|SSL|NODE|NPM|PIP|CARGO|RUST)_|_PROXY$|^(?:NO_|FORCE_|CLI)COLOR/;
const SPEAKS_OF_A_NAME =
  /\b(?:option|setting|key|propert|attribute|param|argument|field|config|function|method|command|(?:set|call|pass|use|give)s?\b)/i;
const BUILT_INTO_PARSERS = /^(?:help|version|completions?)$/;
/** A file whose fields may be turned into flags. */
const OPTIONS_FILE = /\b(?:cli|args?|opt|options?|flags?|main|cmd|commands?)\b/;
/** A plain word is judged by this many of the names nearest to it on its page. */
const NEIGHBOURS = 6;

/** Whether the page may mean a name of this project, and not one of another project or of the reader's. */
function mayBeOurs(
  { kind, owner, root = '', name, context, isInBlock, isAlone }: Mention,
  page: PageMentions,
  { ownNames, current }: Evidence,
): boolean {
  const isOwn = (word = ''): boolean => ownNames.has(normalName(word));
  if (kind === 'script' || kind === 'target') {
    if (FOR_CONTRIBUTORS.test(page.source)) return true;
    // The docs of a task runner show the tasks of its users.
    return !isOwn(owner) && (!USUAL_TASK.test(name) || /^readme\./i.test(page.source));
  }
  if (COMMON_VARIABLE.test(name) || (owner === undefined && current.imports(root))) return isOwn(root);
  // In an example, `$OLD_VERSION` stands for the reader's own value.
  if (isInBlock && (context.includes(`$${name}`) || context.includes(`\${${name}`))) return isOwn(root);
  if ((kind === 'flag' || kind === 'command') && BUILT_INTO_PARSERS.test(name)) return false;
  if (owner !== undefined) return [owner, owner.split(/[./]/)[0], owner.split('/').slice(0, 2).join('/')].some(isOwn);
  if (kind === 'flag' || isCompound(name) || (isInBlock && kind === 'key')) return true;
  // A plain word in the middle of an expression is any variable or method, and a bare one in a sentence may be a value.
  const isBare = kind === 'name' && /^[a-z]+$/.test(name) && !context.includes(`${name}(`);
  return isAlone && (!isBare || context.trim().startsWith(name) || SPEAKS_OF_A_NAME.test(context));
}

/** Whether this file still defines flags by writing them out. In Rust, some may be written out and the rest derived. */
function spellsOutFlags(path: string, { files, read }: Evidence): boolean {
  if (path.endsWith('.rs') || !files.includes(path)) return false;
  const lines = codeOf(path, read(path)).split('\n');
  return lines.some((line) => definitionsIn(line, path).some(({ kind }) => kind === 'flag'));
}

function canMean(mention: Mention, { name, kind, path, line }: Removal, evidence: Evidence): boolean {
  const { current } = evidence;
  if (!CAN_MEAN[mention.kind].includes(kind)) return false;
  // `class Reader(other.Reader)` wrapped another project's name, which lives on there.
  if (kind === 'declaration' && line.includes(`.${name})`)) return false;
  if (mention.kind === 'flag' && current.mayDerive(mention.name))
    return kind === 'flag' && spellsOutFlags(path, evidence);
  // The weaker signs of a flag need a page that shows whose flag it is, or a file that parses options.
  if (mention.kind === 'flag')
    return kind === 'flag' || mention.owner !== undefined || (OPTIONS_FILE.test(path) && isCompound(name));
  // Go and Rust derive config keys from the names of fields, in another spelling.
  if (kind === 'field' && /\.(?:go|rs)$/.test(path))
    return !current.hasInAnySpelling(name) && (name === mention.name || mention.kind !== 'variable');
  return name === mention.name;
}

/** A plain word such as `level` can mean anything. It means a file's definition if half of the names around it were in that file too. */
function isAboutFile(mention: Mention, page: PageMentions, code: string): boolean {
  if (isCompound(mention.name) || !['name', 'member', 'key'].includes(mention.kind)) return true;
  const distanceOf = ({ line }: Mention): number => Math.abs(line - mention.line);
  const nearest = page.mentions
    .filter(
      (other) => other.name !== mention.name && !['command', 'path'].includes(other.kind) && distanceOf(other) < 20,
    )
    .sort((a, b) => distanceOf(a) - distanceOf(b));
  const names = [...new Set(nearest.map(({ name }) => name))].slice(0, NEIGHBOURS);
  const inFile = new Set(code.match(/[\w-]+/g)?.map(normalName));
  return names.filter((name) => inFile.has(normalName(name))).length * 2 >= names.length;
}

/** The mentions of names that the source does not use now, and whose definition a commit removed. */
export async function staleNames(pages: readonly PageMentions[], evidence: Evidence): Promise<Suspect[]> {
  const { history, current } = evidence;
  const missing = pages.flatMap((page) =>
    page.mentions
      .filter((mention) => mention.kind !== 'path' && mayBeOurs(mention, page, evidence) && !current.has(mention))
      .map((mention) => ({ page, mention })),
  );
  if (missing.length === 0) return [];
  const removals = await findRemovals(history, [...new Set(missing.map(({ mention }) => mention.name))]);
  const survival = new Survival(evidence);

  // A patch does not show whether its line stood in a comment or a docstring. The whole file does.
  const oldFiles = new Map<string, string>();
  const codeBefore = async ({ commit, path }: Removal): Promise<string> => {
    const key = `${commit.id} ${path}`;
    if (!oldFiles.has(key)) oldFiles.set(key, codeOf(path, await history.fileBefore(commit, path)));
    return oldFiles.get(key) ?? '';
  };

  const suspects: Suspect[] = [];
  for (const { page, mention } of missing) {
    const candidates =
      removals.get(normalName(mention.name))?.filter((other) => canMean(mention, other, evidence)) ?? [];
    const written = mention.kind === 'flag' ? mention.text : mention.name;
    if (!candidates[0] || (await survival.survives(written, candidates[0]))) continue;
    for (const removal of candidates) {
      const code = await codeBefore(removal);
      if (!code.includes(removal.line) || !isAboutFile(mention, page, code)) continue;
      const successor = async (): Promise<string | undefined> => {
        const name = successorsOf(removal).find(
          (other) => current.hasInAnySpelling(other) || current.has({ kind: mention.kind, name: other }),
        );
        return name && (removal.name === mention.name ? mention.text.replace(mention.name, () => name) : name);
      };
      suspects.push({ page, mention, commit: removal.commit, path: removal.path, successor });
      break;
    }
  }
  return suspects;
}
