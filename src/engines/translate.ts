import { RegExpParser } from '@eslint-community/regexpp';
import { RE2JS } from 're2js';
import { isWholeForm } from '../match/forms.ts';
import { formsOf } from '../match/names/derive.ts';
import { compilePattern } from '../match/pattern.ts';
import { LONG_NAME } from '../match/whole-name.ts';
import type { Rule } from '../registry/rule.ts';
import type { CustomRule } from './adapter.ts';

export interface TranslatedRule extends CustomRule {
  /** The index of a pattern's rule. For a name, the built-in matcher decides which rule a match belongs to. */
  finds: number | 'name';
  /** Texts on which it must fire, each with the index of the registry's rule. */
  samples: { rule: number; text: string }[];
}

export interface Translation {
  rules: TranslatedRule[];
  /** The indexes of the rules that only the built-in matcher runs. */
  untranslated: number[];
}

type Draft = Omit<TranslatedRule, 'id'>;

/** Classes such as \pL would be more exact, but take the engines minutes to compile. */
const SEPARATOR = '[^a-zA-Z0-9]{0,8}';
/** Fits one piece of any engine, whole. */
const LONGEST_SAMPLE = 2000;

/** Among keywords of at least this many letters, the one that the fewest names share is chosen. */
const GOOD_KEYWORD = 4;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
const isForeign = (word: string): boolean => !/[a-z0-9]/i.test(word);
const asciiWords = (text: string): string[] => text.match(/[a-z0-9]+/gi)?.map((word) => word.toLowerCase()) ?? [];

/** Every rule whose keyword a piece holds is run on it, so a word that many names share, such as "Systems", is costly. */
function bestKeyword(words: readonly string[], uses?: ReadonlyMap<string, number>): string | undefined {
  const worth = (word: string): number => Math.min(word.length, GOOD_KEYWORD);
  const shared = (word: string): number => uses?.get(word) ?? 0;
  return words.toSorted((a, b) => worth(b) - worth(a) || shared(a) - shared(b) || b.length - a.length)[0];
}

function nameRule(spelling: string, rule: number, exact: boolean): Draft {
  const words = wordsOf(spelling);
  const letters = words.join('');
  // Without edges, a short name would come back from inside thousands of words.
  const edge = (letter: string): string => (letters.length < LONG_NAME && /\w/.test(letter) ? '\\b' : '');
  const body = `${edge(letters.charAt(0))}${words.join(SEPARATOR)}${edge(letters.slice(-1))}`;
  return {
    regex: `(?${exact ? '' : 'i'}:${body})`,
    finds: 'name',
    samples: [{ rule, text: spelling }],
  };
}

/** Letters and digits that every match holds, where the pattern is plain enough to tell. */
function patternKeyword(pattern: string): string | undefined {
  const body = pattern.replace(/^\(\?i\)/, '');
  if (/\[:|\[\^?\]/.test(body)) return undefined;
  try {
    const [only, other] = new RegExpParser().parsePattern(body, 0, body.length, { unicode: true }).alternatives;
    const literal = only?.elements.map((node) => (node.type === 'Character' ? String.fromCodePoint(node.value) : ' '));
    return other ? undefined : bestKeyword(asciiWords(literal?.join('') ?? ''));
  } catch {
    return undefined;
  }
}

function patternRule(pattern: string, rule: number, samples: readonly string[]): Draft | undefined {
  // A piece has no start and end of text, an open \Q would swallow our brackets, and engines undo few of our encodings.
  if (/\\[AzQ]|\(\?[a-zA-Z]*-[a-zA-Z]*m/.test(pattern.replaceAll('\\\\', ''))) return undefined;
  const matches = compilePattern(pattern);
  const plain = samples.filter((text) => text.length <= LONGEST_SAMPLE && [...matches(text)].length > 0);
  const regex = `(?m:${RE2JS.translateRegExp(pattern)})`;
  // One that can match nothing at all would be reported at every byte.
  if (plain.length === 0 || RE2JS.matches(regex, '')) return undefined;
  return { regex, keyword: patternKeyword(pattern), finds: rule, samples: plain.map((text) => ({ rule, text })) };
}

/** Derived forms and everyday words are judged by their surroundings, which only the built-in matcher does. */
function wholeSpellingsOf(rule: Rule): Set<string> {
  const isSoughtFreely = (condition: string): boolean =>
    ['anywhere', 'rare-word', 'same-case', 'address'].includes(condition);
  return new Set(
    formsOf(rule).flatMap(({ form, condition, spelling }) =>
      isWholeForm(form) && isSoughtFreely(condition) ? [spelling] : [],
    ),
  );
}

/** The registry in the engines' dialect. It finds less than the built-in matcher: no folded accents, no look-alikes. */
export function translate(registry: readonly Rule[], takesUnicodeKeywords: boolean): Translation {
  const drafts: Draft[] = [];
  const withoutKeyword: Draft[] = [];
  const untranslated: number[] = [];
  const uses = new Map<string, number>();
  for (const word of registry.flatMap(({ names }) => names.flatMap(asciiWords)))
    uses.set(word, (uses.get(word) ?? 0) + 1);
  for (const [index, rule] of registry.entries()) {
    const { pattern, match, samples = [] } = rule;
    for (const spelling of wholeSpellingsOf(rule)) {
      if (!/[\p{L}\p{Nd}]/u.test(spelling)) continue;
      const keyword = bestKeyword(
        [...asciiWords(spelling), ...(takesUnicodeKeywords ? wordsOf(spelling).filter(isForeign) : [])],
        uses,
      );
      (keyword === undefined ? withoutKeyword : drafts).push({
        ...nameRule(spelling, index, match === 'exact'),
        keyword,
      });
    }
    if (pattern === undefined) continue;
    const draft = patternRule(pattern, index, samples);
    if (draft) drafts.push(draft);
    else untranslated.push(index);
  }
  // A rule without a keyword is run on every piece, so these names share one.
  if (withoutKeyword.length > 0) {
    const regex = withoutKeyword.map(({ regex }) => regex).join('|');
    drafts.push({ regex, finds: 'name', samples: withoutKeyword.flatMap(({ samples }) => samples) });
  }
  return { rules: drafts.map((draft, index) => ({ ...draft, id: `ls-rule-${index}` })), untranslated };
}
