// Turns the output of the network into words. It is trained with CTC: each character shows as a short peak in the
// probability of its code, with blanks between.
import type { Model } from './model.ts';
import { STEP, type Strip } from './network.ts';
import { isRightToLeft } from './words.ts';

/** A word of a strip. */
export interface Token {
  text: string;
  /** From 0 to 100, on Tesseract's scale. */
  confidence: number;
  /** Its edges, as fractions of the strip's width. */
  from: number;
  to: number;
}

/** Neighbouring steps whose likeliest code, apart from the blank, is the same. */
interface Peak {
  code: number;
  /** Where it is highest, in pixels. */
  x: number;
  highest: number;
  /** The sum of its probabilities. Over one half, the character is more likely there than not. */
  mass: number;
  /** The most probability that other characters have at one of its steps. */
  rivalry: number;
}

/** The peaks between two spaces. */
interface CodedWord {
  codes: number[];
  /** The probability that each code is right, and that no character is missing where a weak peak stands. */
  probabilities: number[];
  /** Where its first and last peaks are, in pixels. */
  first: number;
  last: number;
}

/** The most codes that one character has (Tesseract's RecodedCharID::kMaxCodeLen). */
const MOST_CODES = 9;
/** A pixel that is lighter than this is blank. */
const INK = 160;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

export function tokensOf(outputs: Float32Array, { characters }: Model, strip: Strip): Token[] {
  const words = wordsOf(peaksOf(outputs), characters);
  return words.flatMap((word, index) => {
    const [before, after] = [words[index - 1], words[index + 1]];
    let from = before ? Math.round((before.last + word.first) / 2) : 0;
    let to = after ? Math.round((word.last + after.first) / 2) : strip.width;
    while (from < word.first && isBlank(strip, from)) from++;
    while (to > word.last + 1 && isBlank(strip, to - 1)) to--;
    const text = inReadingOrder(decode(word.codes, characters));
    return text ? { text, confidence: confidenceIn(word, text), from: from / strip.width, to: to / strip.width } : [];
  });
}

/** A word is as sure as its weakest character. In a script without spaces it is a whole phrase, so the mean counts. */
function confidenceIn({ probabilities }: CodedWord, text: string): number {
  const logs = probabilities.map(Math.log);
  const log = UNSPACED.test(text) ? logs.reduce((a, b) => a + b) / text.length : logs.reduce((a, b) => Math.min(a, b));
  return Math.max(0, 93 + 79 * log);
}

function peaksOf(outputs: Float32Array): Peak[] {
  const peaks: Peak[] = [];
  for (let at = 0, previous = 0; at < outputs.length; at += 3) {
    const [code, probability, blank] = [outputs[at] as number, outputs[at + 1] as number, outputs[at + 2] as number];
    let peak = peaks.at(-1);
    const isDoubled = peak && peak.highest > 0.5 && previous < 0.5 && probability > previous;
    if (peak?.code !== code || isDoubled) {
      peak = { code, x: 0, highest: 0, mass: 0, rivalry: 0 };
      peaks.push(peak);
    }
    if (probability > peak.highest) [peak.highest, peak.x] = [probability, (at / 3) * STEP + 1];
    // A step that is no blank holds some character, though several may share the probability.
    peak.mass += probability > blank ? 1 - blank : probability;
    peak.rivalry = Math.max(peak.rivalry, 1 - probability - blank);
    previous = probability;
  }
  return peaks;
}

function wordsOf(peaks: readonly Peak[], characters: Model['characters']): CodedWord[] {
  const words: CodedWord[] = [];
  let word: CodedWord | undefined;
  for (const { code, x, mass, rivalry } of peaks) {
    if (characters.get(String(code)) === ' ') {
      if (mass > 0.5) word = undefined;
    } else if (mass <= 0.5) word?.probabilities.push(1 - mass);
    else {
      if (!word) {
        word = { codes: [], probabilities: [], first: x, last: x };
        words.push(word);
      }
      word.codes.push(code);
      word.probabilities.push(Math.min(mass, 1 - rivalry));
      word.last = x;
    }
  }
  return words;
}

/** The codes of one character may begin with those of another, so the longest match counts. A stray code is skipped. */
function decode(codes: readonly number[], characters: Model['characters']): string[] {
  const decoded: string[] = [];
  for (let at = 0; at < codes.length; ) {
    let end = Math.min(codes.length, at + MOST_CODES);
    while (end > at + 1 && !characters.has(codes.slice(at, end).join())) end--;
    decoded.push(characters.get(codes.slice(at, end).join()) ?? '');
    at = end;
  }
  return decoded;
}

/** The network reads from left to right. In a script that runs the other way, numbers still run that way. */
function inReadingOrder(characters: readonly string[]): string {
  const text = characters.join('');
  if (!isRightToLeft(text)) return text;
  const reversed = characters.toReversed().join('');
  return reversed.replace(/[\p{N}\p{sc=Latin}]+/gu, (run) => [...run].reverse().join(''));
}

function isBlank({ grey, height }: Strip, column: number): boolean {
  return grey.subarray(column * height, (column + 1) * height).every((value) => value > INK);
}
