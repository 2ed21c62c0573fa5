import type { MessagePort, Worker } from 'node:worker_threads';
import type { PictureText } from '../extract/ocr/words.ts';
import type { Bitmap, OcrSettings } from '../extract/types.ts';
import { sharedNumbers } from './task-list.ts';

/** A picture on its way to an idle thread. `id` is the number that its own thread gave it. */
interface Offer {
  kind: 'offer';
  id: number;
  bitmap: Bitmap;
  languages: readonly string[];
}

/** What it showed. Without `text` it was not read, and its own thread reads it after all. */
interface Answer {
  kind: 'answer';
  id: number;
  text?: PictureText;
}

type Message = Offer | Answer | { kind: 'idle' };

/** An idle thread is given one picture to read and has one waiting, since the thread that offers them is busy too. */
const PICTURES_PER_THREAD = 2;

const bufferOf = ({ bitmap }: Offer): ArrayBuffer[] => [bitmap.data.buffer as ArrayBuffer];

/**
 * Passes the pages, frames and pictures of a file to threads that have no file left to read. Only pixels and words
 * travel: the thread that reads the file still searches every text and keeps every account.
 */
export class PictureExchange {
  /** Shared by all threads: how many more pictures may be offered. */
  readonly room = sharedNumbers(1);
  readonly #threads: number;
  #files: number;
  readonly #waiting: { owner: Worker; offer: Offer }[] = [];
  readonly #idle = new Set<Worker>();
  readonly #reading = new Map<Worker, { owner: Worker; id: number }>();
  /** A thread has died, so no idle one can be counted on. */
  #isClosed = false;

  constructor(threads: number, files: number) {
    this.#threads = threads;
    this.#files = files;
    this.room[0] = PICTURES_PER_THREAD * Math.max(0, threads - files);
  }

  get lacksThread(): boolean {
    return this.#waiting.length > 0;
  }

  fileEnded(): void {
    if (--this.#files < this.#threads) this.#addRoom(PICTURES_PER_THREAD);
  }

  receive(worker: Worker, message: Message): void {
    if (message.kind === 'offer') this.#waiting.push({ owner: worker, offer: message });
    else this.#idle.add(worker);
    if (message.kind === 'answer') this.#answer(worker, message.text);
    this.#dispatch();
  }

  lose(worker: Worker): void {
    this.#isClosed = true;
    Atomics.store(this.room, 0, 0);
    this.#answer(worker);
    this.#dispatch();
  }

  #addRoom(pictures: number): void {
    if (!this.#isClosed) Atomics.add(this.room, 0, pictures);
  }

  #answer(reader: Worker, text?: PictureText): void {
    const request = this.#reading.get(reader);
    if (!request) return;
    this.#reading.delete(reader);
    this.#addRoom(1);
    request.owner.postMessage({ kind: 'answer', id: request.id, text } satisfies Answer);
  }

  #dispatch(): void {
    if (this.#isClosed)
      for (const { owner, offer } of this.#waiting.splice(0))
        owner.postMessage({ kind: 'answer', id: offer.id } satisfies Answer);
    for (const reader of this.#idle) {
      const next = this.#waiting.shift();
      if (!next) return;
      this.#idle.delete(reader);
      this.#reading.set(reader, { owner: next.owner, id: next.offer.id });
      reader.postMessage(next.offer, bufferOf(next.offer));
    }
  }
}

/** A thread's side of the exchange: it reads what it is given, and gets the function that offers its own pictures. */
export function joinExchange(port: MessagePort, room: Int32Array, languages: readonly string[]): OcrSettings['offer'] {
  const awaited = new Map<number, (text?: PictureText) => void>();
  let offers = 0;
  port.on('message', async (message: Offer | Answer) => {
    const { id } = message;
    if (message.kind === 'answer') {
      awaited.get(id)?.(message.text);
      awaited.delete(id);
      return;
    }
    const { recognise } = await import('../extract/ocr/recognise.ts');
    const text = await recognise(message.bitmap, message.languages).catch(() => undefined);
    port.postMessage({ kind: 'answer', id, text } satisfies Answer);
  });
  return (bitmap) => {
    const free = Atomics.load(room, 0);
    if (free <= 0 || Atomics.compareExchange(room, 0, free, free - 1) !== free) return undefined;
    const copy = { ...bitmap, data: new Uint8Array(bitmap.data) };
    const offer: Offer = { kind: 'offer', id: offers++, bitmap: copy, languages };
    port.postMessage(offer, bufferOf(offer));
    return new Promise((resolve) => awaited.set(offer.id, resolve));
  };
}
