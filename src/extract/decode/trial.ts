/**
 * Bytes that are decoded on trial are most often noise. The kernel decodes and sifts them, and here the rest is
 * reported as texts and files.
 */
import { isUtf8 } from 'node:buffer';
import { findDeflated, findLzString } from './compressed.ts';
import { readDump } from './dumps.ts';
import { type Found, SURELY_A_FILE } from './found.ts';
import { hosts, type Kernel, type TrialHost } from './kernel.ts';
import { type LoadedText, SIGN_KINDS } from './signs.ts';
import { TEXT_READERS } from './trial-text.ts';

/** How a trial's bytes were written, by the kernel's numbers. A `head` is only the start of some base64. */
const ENCODINGS = ['base64', 'head', 'hex', 'base32', 'PlantUML', 'bytes written as numbers'] as const;

/** What the kernel is told of a run or a file. */
const [NOTHING, SOMETHING, WHOLE] = [0, 1, 2];

/** No file is shorter than this. */
const SHORTEST_FILE = 18;

/** The test for files under which each kernel has seen the runs that it remembers. */
const fileTests = new WeakMap<Kernel, Found['isFile']>();

/** The trials of one loaded text. */
export class Trials implements TrialHost {
  readonly text: Buffer;
  readonly kernel: Kernel;
  readonly out: Found;

  constructor({ text, kernel }: LoadedText, out: Found) {
    this.text = text;
    this.kernel = kernel;
    this.out = out;
    hosts.trial = this;
  }

  /** Reads the runs that may be base64, base32, hex or compressed text. The kernel remembers those that held nothing. */
  decodeRuns(): void {
    const { kernel, out } = this;
    if (fileTests.get(kernel) !== out.isFile) kernel.exports.forgetEmptyRuns(Math.random() * 2 ** 32);
    fileTests.set(kernel, out.isFile);
    kernel.exports.decodeRuns(SIGN_KINDS.run);
  }

  decodeNumbers(): void {
    this.out.runSize = 1;
    this.kernel.exports.decodeNumbers(SIGN_KINDS.numbers, this.out.scripts.length > 0);
  }

  /** Makes a trial of bytes that were decoded here. `scale` is how many characters of the text stand for one. */
  begin(bytes: Buffer, at: number, scale: number): void {
    this.kernel.fill(this.kernel.exports.trial, bytes);
    this.kernel.exports.placeTrial(at, scale);
  }

  /** Reports the trial's stretches of text. True if all of it is one, for which `shortestWhole` bytes are enough. */
  findText(shortestWhole: number): boolean {
    return this.kernel.exports.findText(shortestWhole, 0) === 1;
  }

  /** Reports the trial as a file if it starts like one, and its text unless that is sure. */
  findFileOrText(place: string, shortestWhole: number): void {
    if (this.#findPlainFile(place) !== WHOLE) this.findText(shortestWhole);
  }

  decodeRun(start: number, end: number): number {
    const { count } = this.out;
    this.out.runSize = end - start;
    if (this.kernel.exports.readRun(start, end)) return WHOLE;
    return this.out.count > count ? SOMETHING : NOTHING;
  }

  foundText(start: number, end: number, kind: number): void {
    const { trialAt, trialScale } = this.kernel.exports;
    const trial = this.#bytes;
    const text = TEXT_READERS[kind]?.(trial.subarray(start, end), trial);
    if (text) this.out.text(text, trialAt.value + Math.floor(start * trialScale.value), trialScale.value);
  }

  tryFile(number: number): number {
    const encoding = ENCODINGS[number] as (typeof ENCODINGS)[number];
    if (encoding === 'head') return this.out.isFile(this.#bytes) ? SOMETHING : NOTHING;
    if (encoding === 'PlantUML') return this.#findDeflated(encoding);
    if (encoding === 'base64' || encoding === 'hex') return this.#findEncodedFile(encoding);
    return this.#findPlainFile(encoding, encoding !== 'base32');
  }

  tryLzString(start: number, end: number): boolean {
    return findLzString(this.text.toString('latin1', start, end), start, this.out);
  }

  readDump(start: number): number {
    const { bytes, end } = readDump(this.text, start);
    this.kernel.fill(this.kernel.exports.trial, bytes);
    return end;
  }

  spellCodePoints(): void {
    const { buffer, byteOffset, length } = this.#bytes;
    const text = String.fromCodePoint(...new Int32Array(buffer, byteOffset, length >> 2));
    this.kernel.fill(this.kernel.exports.trial, Buffer.from(text));
  }

  get #bytes(): Buffer {
    return this.kernel.peek(this.kernel.exports.trial);
  }

  get #at(): number {
    return this.kernel.exports.trialAt.value;
  }

  #reportFile(place: string, isGuess: boolean): number {
    this.out.file({ kind: 'child', place, content: Buffer.from(this.#bytes) }, this.#at, isGuess);
    return isGuess ? SOMETHING : WHOLE;
  }

  #findPlainFile(place: string, isAlwaysGuess = false): number {
    const bytes = this.#bytes;
    if (bytes.length < SHORTEST_FILE || !this.out.isFile(bytes)) return NOTHING;
    return this.#reportFile(place, isAlwaysGuess || bytes.length < SURELY_A_FILE);
  }

  #findDeflated(place: string): number {
    if (!this.kernel.exports.opensDeflatedText() || !findDeflated(this.#bytes, place, this.#at, this.out))
      return NOTHING;
    return this.#bytes.length < SURELY_A_FILE ? SOMETHING : WHOLE;
  }

  /** Base64 and hex may also hold bare deflate, and a data URI is a file whatever its bytes. */
  #findEncodedFile(place: string): number {
    const [bytes, at] = [this.#bytes, this.#at];
    const isDeclared = this.text[at - 1] === 0x2c && /;base64,$/i.test(this.text.toString('latin1', at - 8, at));
    if (!this.out.isFile(bytes)) {
      const outcome = this.#findDeflated(`deflated ${place}`);
      if (outcome !== NOTHING) return isDeclared ? WHOLE : outcome;
      if (!isDeclared || isUtf8(bytes)) return NOTHING;
    }
    return this.#reportFile(isDeclared ? 'data URI' : place, !isDeclared && bytes.length < SURELY_A_FILE);
  }
}
