import { factsOf } from '../words/words.ts';
import type { Problem, RegistryEntry } from './entry.ts';

const GARBLED = /\?\?|\?\p{L}|[\u00c0-\u00ff]{4}|[\u00c2\u00c3][\u00a0-\u00bf\u02dc\u2026]/u;

/** "Jos? Almeida" lost a letter. In "Guess?, Inc." and "Acme (client?)" the question mark follows a whole word. */
function hasLostLetter(name: string): boolean {
  if (name.includes('/') && !name.includes(' ')) return false;
  const beforeMarks = [...name.matchAll(/(\p{L}+)\?/gu)].map(([, word = '']) => word);
  return GARBLED.test(name) || beforeMarks.some((word) => word.length < 5 || !factsOf(word).isEveryday);
}

function troubleWithName(name: string): Omit<Problem, 'line'> | undefined {
  if (/^[\w ]+$/.test(name) && /[^_ ]/.test(name) && name.length < 200) return undefined;
  if (hasLostLetter(name)) {
    return {
      cause: 'the letters of a name were lost or garbled by its encoding',
      remedy:
        'Save the registry as UTF-8 ("CSV UTF-8" in Excel) from a copy that still has its letters, or take the question mark out.',
    };
  }
  if (!/[\p{L}\p{Nd}]/u.test(name)) return { cause: 'a name has no letter or digit' };
  return name.length > 500 ? { cause: 'a name is longer than 500 characters' } : undefined;
}

async function troubleWithPattern(pattern: string): Promise<string | undefined> {
  const { compilePattern } = await import('../match/pattern.ts');
  try {
    compilePattern(pattern);
    return undefined;
  } catch {
    return /\(\?<?[=!]|\\[1-9k]/.test(pattern)
      ? 'the pattern has a lookaround or a backreference, which cannot be matched in linear time'
      : 'the pattern is not a regular expression';
  }
}

/** All that is wrong with the entries of one source. */
export async function problemsOf(entries: readonly RegistryEntry[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  const ids = new Set<string>();
  for (const { id, names, except = [], pattern, line } of entries) {
    for (const trouble of [...names, ...except].map(troubleWithName)) if (trouble) problems.push({ ...trouble, line });
    const cause = pattern === undefined ? undefined : await troubleWithPattern(pattern);
    if (cause) problems.push({ cause, line });
    if (id !== undefined && ids.has(id)) problems.push({ cause: 'its id is already taken', line });
    if (id !== undefined) ids.add(id);
  }
  return problems;
}
