import { inspect } from '../../src/commands/inspect.ts';
import { fixture, folder } from '../support/files.ts';

/** Inspects a tree given as `{ path: content }`, or a file of the corpus, on this thread. */
export function inspected(files, options = {}) {
  const paths = [typeof files === 'string' ? fixture(`corpus/${files}`) : folder(files)];
  return inspect({ paths, config: {}, threads: 0, ocr: false, ...options });
}

export const namesIn = async (text, file = 'a.txt') => (await inspected({ [file]: text })).names;
