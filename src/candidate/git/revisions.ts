// Turns a range into plain revisions, since before git 2.42 rev-list takes no options on its input.
import { Refusal } from '../../refusal.ts';

export interface Ref {
  /** One character for each byte. */
  name: string;
  id: string;
}

/** Each option that selects refs, with the prefix to which its pattern is relative. */
const PREFIXES: Record<string, string> = {
  '--all': '',
  '--glob': '',
  '--branches': 'refs/heads/',
  '--tags': 'refs/tags/',
  '--remotes': 'refs/remotes/',
};

const UNKNOWN_OPTION = new Refusal(
  'bad-range',
  'the range of --history has an option that is not known',
  'Besides revisions, it takes --not, --all, --branches, --tags, --remotes, --glob=PATTERN and --exclude=PATTERN.',
);

const NO_MATCH = new Refusal(
  'bad-range',
  'a pattern in the range of --history matches no ref',
  'Fetch those refs, or mend the pattern: without * or ? it names a folder of refs. Name a single ref as a revision.',
);

/** As git matches refs: by bytes, and with wildcards that cross slashes. No ref holds a space, so one stands in for them. */
async function refTest(pattern: string): Promise<(name: string) => boolean> {
  const { default: picomatch } = await import('picomatch');
  const glob = Buffer.from(pattern)
    .toString('latin1')
    .replaceAll('/', ' ')
    .replace(/[(){}|+"]/g, '\\$&');
  const matches = picomatch(glob, { dot: true, nonegate: true, noextglob: true, posix: true, windows: false });
  return (name) => matches(name.replaceAll('/', ' '));
}

async function selectRefs(
  refs: readonly Ref[],
  option: string,
  pattern: string | undefined,
  exclusions: string[],
): Promise<Ref[]> {
  const prefix = PREFIXES[option];
  if (prefix === undefined || (option === '--glob' && !pattern)) throw UNKNOWN_OPTION;
  let selected = refs.filter(({ name }) => name.startsWith(prefix));
  if (pattern) {
    const whole = option === '--glob' ? pattern.replace(/^(?!refs\/)/, 'refs/') : prefix + pattern;
    const matches = await refTest(/[*?[]/.test(pattern) ? whole : whole.replace(/\/?$/, '/*'));
    selected = selected.filter(({ name }) => matches(name));
  }
  const tests = await Promise.all(exclusions.map((exclusion) => refTest(prefix + exclusion)));
  return selected.filter(({ name }) => !tests.some((matches) => matches(name)));
}

/** Follows git-rev-list(1), but refuses a pattern that adds nothing, where git would ignore the typo. */
export async function revisionsOf(range: string, refs: readonly Ref[], head: string | undefined): Promise<string[]> {
  const lists: string[][] = [];
  const exclusions: string[] = [];
  let isNegated = false;
  const words = range.replace(/(?<=(?:^|\s)--(?:glob|exclude))\s+/g, '=');
  for (const word of words.match(/(?:\{[^{}\n]*\}|\S)+/g) ?? []) {
    const [, option, pattern] = /^(-[^=]*)(?:=(.*))?$/.exec(word) ?? [];
    if (option === '--not') isNegated = !isNegated;
    else if (option === '--exclude' && pattern) exclusions.push(pattern);
    else {
      const ids = option ? (await selectRefs(refs, option, pattern, exclusions.splice(0))).map(({ id }) => id) : [word];
      if (pattern && ids.length === 0 && !isNegated) throw NO_MATCH;
      if (option === '--all' && head) ids.push(head);
      lists.push(isNegated ? ids.map((id) => `^${id}`.replace('^^', '')) : ids);
    }
  }
  return lists.flat();
}
