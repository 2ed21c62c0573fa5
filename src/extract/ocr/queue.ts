import { loadSparingly } from '../pixels/memory.ts';
import type { HiddenArea } from '../places.ts';
import type { Bitmap, OcrSettings, TextPiece } from '../types.ts';
import { piecesOf } from './pieces.ts';
import { recognise } from './recognise.ts';
import type { PictureText } from './words.ts';

/** Takes the text of a picture. Calling `read` throws if the picture could not be read. */
type Receiver = (read: () => TextPiece[]) => Promise<void>;

interface Waiting {
  bitmap: Bitmap;
  hiddenAreas: readonly HiddenArea[];
  receive: Receiver;
  /** Set once a thread has taken the picture on. It gives nothing if another thread failed to read it. */
  text?: Promise<PictureText | undefined>;
}

/** How many decoded pictures of one file are held at once, and how many pixels they may have together. */
const MOST_HELD = { pictures: 16, pixels: 30e6 };

/**
 * Reads the pictures of one file on disk. While more follow, each is offered to an idle thread, and read here if there
 * is none. Texts are delivered in order, at moments that depend on the pictures alone, so reports are repeatable.
 */
export class PictureQueue {
  readonly #ocr: OcrSettings;
  readonly #waiting: Waiting[] = [];

  constructor(ocr: OcrSettings) {
    this.#ocr = ocr;
  }

  async add(load: () => Promise<Bitmap>, hiddenAreas: readonly HiddenArea[], receive: Receiver): Promise<void> {
    const bitmap = await loadSparingly(load);
    const before = this.#waiting.at(-1);
    this.#waiting.push({ bitmap, hiddenAreas, receive });
    if (before) {
      before.text ??= this.#ocr.offer?.(before.bitmap);
      if (!before.text) await this.#readHere(before);
    }
    while (this.#isFull()) await this.#deliverFirst();
  }

  /** Delivers all that is still held. The OCR canary is a single picture, so it is missed if this is not called. */
  async finish(): Promise<void> {
    const last = this.#waiting.at(-1);
    if (last && !last.text) await this.#readHere(last);
    while (this.#waiting.length > 0) await this.#deliverFirst();
  }

  #isFull(): boolean {
    const pixels = this.#waiting.reduce((sum, { bitmap }) => sum + bitmap.width * bitmap.height, 0);
    return this.#waiting.length > MOST_HELD.pictures || pixels > MOST_HELD.pixels;
  }

  async #readHere(picture: Waiting): Promise<void> {
    picture.text = recognise(picture.bitmap, this.#ocr.languages);
    await Promise.allSettled([picture.text]);
  }

  async #deliverFirst(): Promise<void> {
    const { bitmap, hiddenAreas, receive, text } = this.#waiting.shift() as Waiting;
    const read = async (): Promise<PictureText> => (await text) ?? recognise(bitmap, this.#ocr.languages);
    const [outcome] = await Promise.allSettled([read()]);
    await receive(() => {
      if (outcome.status === 'rejected') throw outcome.reason;
      return piecesOf(outcome.value, bitmap, hiddenAreas);
    });
  }
}
