import { RegExpParser } from '@eslint-community/regexpp';
import { RE2JS } from 're2js';
import { isWholeForm } from '../match/forms.ts';
import { formsOf } from '../match/names/derive.ts';
import { compilePattern } from '../match/pattern.ts';
import { LONG_NAME } from '../match/whole-name.ts';
import type { Rule } from '../registry/rule.ts';
import { isLegalForm } from '../words/name-words.ts';
import { factsOf } from '../words/words.ts';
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

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{Nd}]+/gu) ?? [];
const isForeign = (word: string): boolean => !/[a-z0-9]/i.test(word);
const asciiWords = (text: string): string[] => text.match(/[a-z0-9]+/gi)?.map((word) => word.toLowerCase()) ?? [];

/** A rough share of the pieces that hold a word, alone or inside a longer one. */
function likelihoodOf(word: string): number {
  const { isVeryCommon, isTechnical, isEveryday } = factsOf(word);
  const asWord = isVeryCommon || isTechnical || isLegalForm(word) ? 0.3 : isEveryday ? 0.03 : 0;
  return asWord + 8 ** (2 - word.length);
}

/** An engine runs a rule on every piece that holds its keyword, so the least likely word is the cheapest. */
function bestKeyword(words: readonly string[]): string | undefined {
  return words.toSorted((a, b) => likelihoodOf(a) - likelihoodOf(b))[0];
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
  for (const [index, rule] of registry.entries()) {
    const { pattern, match, samples = [] } = rule;
    for (const spelling of wholeSpellingsOf(rule)) {
      if (!/[\p{L}\p{Nd}]/u.test(spelling)) continue;
      const foreign = takesUnicodeKeywords ? wordsOf(spelling).filter(isForeign) : [];
      const keyword = bestKeyword([...asciiWords(spelling), ...foreign]);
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
