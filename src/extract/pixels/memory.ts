import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { ownsProcess } from '../../io/own-process.ts';
import type { Bitmap } from '../types.ts';

/** A collection takes a few per cent of the time that it takes to read so many pixels. */
const PIXELS_PER_COLLECTION = 6e6;

let collect: (() => void) | undefined;
let pixelsSinceCollection = 0;

/** Loads a picture, and every so often first frees earlier ones. Left alone, V8 keeps hundreds of megabytes of them. */
export async function loadSparingly(load: () => Promise<Bitmap>): Promise<Bitmap> {
  if (pixelsSinceCollection > PIXELS_PER_COLLECTION && ownsProcess()) {
    pixelsSinceCollection = 0;
    await collectGarbage();
  }
  const bitmap = await load();
  pixelsSinceCollection += bitmap.width * bitmap.height;
  return bitmap;
}

async function collectGarbage(): Promise<void> {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  // V8 frees dead buffers in the background, and the second collection waits for that.
  collect();
  collect();
  // Those of the canvas library are freed in the next turn of the event loop.
  await new Promise(setImmediate);
}
