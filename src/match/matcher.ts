import type { Rule } from '../registry/rule.ts';
import { plainWord } from '../words/words.ts';
import { CONDITIONS } from './conditions/index.ts';
import type { Mention, Search } from './conditions/mention.ts';
import { loneWord } from './conditions/rare-words.ts';
import { isStockVocabulary, namesVendor } from './context/stock-vocabulary.ts';
import { findPatterns } from './find-patterns.ts';
import { foldText } from './fold.ts';
import { isWholeForm } from './forms.ts';
import { findInterrupted, isOpening } from './interrupted.ts';
import { followMentions } from './mentions.ts';
import { findMisread } from './misread.ts';
import { isMisspelling } from './misspelt.ts';
import type { Hit, Needle } from './needle.ts';
import { foldFor, Needles, needleTableOf } from './needle-table.ts';
import { settleOverlaps } from './overlaps.ts';
import type { Pattern } from './pattern.ts';
import { endOf, type Listener, Prefilter } from './prefilter.ts';
import { isName, spanAt } from './whole-name.ts';

export type { Hit };

/** Finds the rules in valid UTF-8: sorted by start, and with no two hits of one rule overlapping. */
export type Matcher = (text: Buffer, options?: MatchOptions) => Hit[];

/** Is told of the listed words that are no match where they stand. */
export interface NearMisses {
  /** A use of an everyday word that is not written as a name. */
  onPassedOver(rule: number): void;
  /** A word that stands in somebody else's name, in lower case. */
  onOthersSurname(word: string): void;
}

export interface MatchOptions {
  /** Tolerate misread letters. */
  ocr?: boolean;
  /** The range of the content, where markers stand around it. They are no part of any match's surroundings. */
  from?: number;
  to?: number;
  /** Where another engine saw a name. These are judged like the prefilter's own. */
  proposed?: readonly { start: number; end: number }[];
  /** Take whatever may be a listed name, with no regard to how it is written or whose name it stands in. */
  forMasking?: boolean;
  nearMisses?: NearMisses;
}

/** Collects what the conditions say of each place in one text. */
class Mentions {
  readonly names: Mention[] = [];
  readonly exceptions: Hit[] = [];
  readonly #search: Search;
  readonly #nearMisses?: NearMisses;
  #lastWholeName?: Mention;

  constructor(search: Search, nearMisses?: NearMisses) {
    this.#search = search;
    this.#nearMisses = nearMisses;
  }

  /** Judges a place where a needle's letters stand. */
  judge(needle: Needle, start: number, end: number): void {
    if (this.#isPartOfWholeName(needle, start, end)) return;
    this.#record(CONDITIONS[needle.condition](this.#search, needle, start, end));
  }

  /** Takes a match that was found another way, though a word alone may still be somebody else's. */
  accept(needle: Needle, start: number, end: number, form = needle.form): void {
    const isLoneWord = needle.condition === 'rare-word';
    this.#record(
      isLoneWord ? loneWord(this.#search, needle, start, end, form) : { strength: 'match', needle, form, start, end },
    );
  }

  /** A shorter form inside a name that was just found whole would be dropped later, so it is not worth judging. */
  #isPartOfWholeName({ form, person }: Needle, start: number, end: number): boolean {
    const whole = this.#lastWholeName;
    // A surname's match may grow to take in the initials beside it.
    if (!whole || isWholeForm(form) || form === 'part' || person) return false;
    return start >= whole.start && end <= whole.end && end - start < whole.end - whole.start;
  }

  #record(mention: Mention | undefined): void {
    if (!mention) return;
    const { text, forMasking } = this.#search;
    const { strength, needle, start, end } = mention;
    if (strength === 'other-person') this.#nearMisses?.onOthersSurname(text.toString('utf8', start, end).toLowerCase());
    if (needle.isException) this.exceptions.push({ rule: needle.rule, start, end });
    else if (strength === 'passed-over') this.#nearMisses?.onPassedOver(needle.rule);
    else if (forMasking || !namesVendor(needle.symbols) || !isStockVocabulary(spanAt(text, start, end))) {
      this.names.push(mention);
      if (strength === 'match' && isWholeForm(mention.form)) this.#lastWholeName = mention;
      for (const twin of needle.twins ?? []) this.names.push({ ...mention, needle: twin });
    }
  }
}

/** `table` may have been made on another thread. */
export async function createMatcher(rules: readonly Rule[], table = needleTableOf(rules)): Promise<Matcher> {
  const fold = foldFor(rules);
  const needles = new Needles(table);
  const prefilter = new Prefilter(table.keys, fold);
  const patterns: { rule: number; pattern: Pattern }[] = [];
  for (let rule = 0; rule < rules.length; rule++) {
    const source = rules[rule]?.pattern;
    if (source !== undefined) patterns.push({ rule, pattern: (await import('./pattern.ts')).compilePattern(source) });
  }

  let bySymbols: Map<string, Needle> | undefined;
  function needleAt(text: Buffer, start: number, end: number): Needle | undefined {
    bySymbols ??= new Map(
      needles
        .all()
        .toReversed()
        .flatMap((needle) => (needle.isException ? [] : [[needle.symbols, needle]])),
    );
    return bySymbols.get(foldText(text.toString('utf8', start, end), fold));
  }

  let listedWords: Set<string> | undefined;
  function isListedWord(word: string): boolean {
    listedWords ??= new Set(rules.flatMap(({ names }) => names.flatMap((name) => plainWord(name).split(/\P{L}+/u))));
    return listedWords.has(plainWord(word));
  }

  return (
    framed,
    { ocr = false, from = 0, to = framed.length, proposed = [], forMasking = false, nearMisses } = {},
  ) => {
    const text = framed.subarray(from, to);
    const mentions = new Mentions({ text, fold, ocr, forMasking, isListedWord }, nearMisses);
    const inMarkers: Hit[] = [];
    const judge = (needle: Needle, start: number, end: number): void => {
      if (start >= from && end <= to) mentions.judge(needle, start - from, end - from);
      else if ((end <= from || start >= to) && isName(framed, start, end, needle, fold, false))
        inMarkers.push({ rule: needle.rule, start, end });
    };
    const listener: Listener = {
      onNeedle(number, start) {
        const needle = needles.at(number);
        const end = endOf(framed, start, needle.symbols, 0, fold);
        if (end < 0) return;
        if (!isOpening(needle)) judge(needle, start, end);
        else if (start >= from && end <= to) {
          const opened = needle.opens.map((opened) => needles.needleAt(opened));
          findInterrupted(text, start - from, end - from, needle, opened, fold, (...found) =>
            mentions.accept(...found),
          );
        }
      },
      onSlip(number, start, end) {
        const needle = needles.needleAt(number);
        if (start >= from && end <= to && isMisspelling(text, start - from, end - from, needle, fold))
          mentions.accept(needle, start - from, end - from, 'misspelt');
      },
    };
    prefilter.search(framed, listener, forMasking);
    for (const { start, end } of proposed) {
      const needle = needleAt(framed, start, end);
      if (needle) judge(needle, start, end);
    }
    if (ocr) findMisread(text, needles.all(), fold, (...found) => mentions.accept(...found));

    const hits = [...followMentions(text, mentions.names), ...findPatterns(text, patterns, ocr)];
    const settled = settleOverlaps(text, hits, mentions.exceptions);
    for (const hit of settled) Object.assign(hit, { start: hit.start + from, end: hit.end + from });
    return inMarkers.length > 0 ? [...inMarkers, ...settled].sort((a, b) => a.start - b.start) : settled;
  };
}
