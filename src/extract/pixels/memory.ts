import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A collection takes about as long as reading a fiftieth of this many pixels. */
const PIXELS_PER_COLLECTION = 8e6;

let collect: (() => void) | undefined;
let pixelsSinceCollection = 0;

/**
 * To be called before pixels are decoded. It frees those of earlier pictures every so often. Left alone, V8 keeps
 * several hundred megabytes of them in each thread.
 */
export async function makeRoomFor(pixels: number): Promise<void> {
  const isDue = pixelsSinceCollection > 0 && pixelsSinceCollection + pixels > PIXELS_PER_COLLECTION;
  pixelsSinceCollection = (isDue ? 0 : pixelsSinceCollection) + pixels;
  if (!isDue) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  // The canvas library frees its memory in the next turn of the event loop.
  await new Promise(setImmediate);
}
