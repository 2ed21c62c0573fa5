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

interface Letters {
  characters: string[];
  /** Of its least certain character, or of there being none where a weak peak stands. */
  probability: number;
  first: number;
  last: number;
}

/** The most codes that one character has (Tesseract's RecodedCharID::kMaxCodeLen). */
const MOST_CODES = 9;
const INK = 160;

export function tokensOf(outputs: Float32Array, { characters }: Model, strip: Strip): Token[] {
  const words = wordsOf(peaksOf(outputs), characters);
  return words.map((word, index) => {
    const [before, after] = [words[index - 1], words[index + 1]];
    let from = before ? Math.round((before.last + word.first) / 2) : 0;
    let to = after ? Math.round((word.last + after.first) / 2) : strip.width;
    while (from < word.first && isBlank(strip, from)) from++;
    while (to > word.last + 1 && isBlank(strip, to - 1)) to--;
    const confidence = Math.max(0, 93 + 79 * Math.log(word.probability));
    return { text: textOf(word), confidence, from: from / strip.width, to: to / strip.width };
  });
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

function wordsOf(peaks: readonly Peak[], characters: Model['characters']): Letters[] {
  const words: Letters[] = [];
  let word: Letters | undefined;
  let codes: number[] = [];
  for (const { code, x, mass, rivalry } of peaks) {
    const isSpace = characters.get(String(code)) === ' ';
    if (mass <= 0.5) {
      if (word && !isSpace) word.probability = Math.min(word.probability, 1 - mass);
    } else if (isSpace) [word, codes] = [undefined, []];
    else {
      if (!word) {
        word = { characters: [], probability: 1, first: x, last: x };
        words.push(word);
      }
      word.probability = Math.min(word.probability, mass, 1 - rivalry);
      word.last = x;
      codes = [...codes.slice(1 - MOST_CODES), code];
      // Codes that lead to no character are skipped.
      const character = codes.map((_, skipped) => characters.get(codes.slice(skipped).join())).find(Boolean);
      if (!character) continue;
      word.characters.push(character);
      codes = [];
    }
  }
  return words.filter(({ characters }) => characters.length > 0);
}

/** The network reads from left to right. In a script that runs the other way, numbers still run that way. */
function textOf({ characters }: Letters): string {
  const text = characters.join('');
  if (!isRightToLeft(text)) return text;
  const reversed = characters.toReversed().join('');
  return reversed.replace(/[\p{N}\p{sc=Latin}]+/gu, (run) => [...run].reverse().join(''));
}

function isBlank({ grey, height }: Strip, column: number): boolean {
  return grey.subarray(column * height, (column + 1) * height).every((value) => value > INK);
}
