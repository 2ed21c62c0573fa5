import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { modelPath } from './languages.ts';

/** One line of dark text on white, a byte a pixel. */
export interface Strip {
  width: number;
  height: number;
  grey: Uint8Array;
}

export interface Token {
  text: string;
  /** From 0 to 100. */
  confidence: number;
  /** Its edges, as fractions of the strip's width. */
  from: number;
  to: number;
}

export type Engine = (strip: Strip) => Token[];

/** The part of tesseract.js-core that is used. It ships no types. */
interface Core {
  FS: { writeFile(path: string, data: Uint8Array | string): void; unlink(path: string): void };
  TessBaseAPI: new () => {
    Init(folder: null, languages: string, mode: number, config: string): number;
    SetImageFile(): number;
    Recognize(monitor: null): number;
    GetTSVText(page: number): string;
  };
}

const LSTM_ONLY = 1;
const WORD_LEVEL = '5';

/** Lines come found, upright and dark on white. Names are in no dictionary, and one would bend them towards words. */
const CONFIG = `tessedit_pageseg_mode 13
tessedit_do_invert 0
user_defined_dpi 300
load_system_dawg 0
load_punc_dawg 0
load_number_dawg 0
`;

/**
 * Starts Tesseract in this thread. The tesseract.js wrapper would add a thread that outlives the work, and downloads
 * and caches by default; its core works on a file system in memory and does none of that.
 */
export async function startEngine(languages: readonly string[]): Promise<Engine> {
  // By default V8 spends half a second optimising start-up code that never runs again.
  setFlagsFromString('--wasm-tiering-budget=200000000');
  const create = createRequire(import.meta.url)('tesseract.js-core/tesseract-core-simd-lstm');
  const silent = (): void => {};
  const { FS, TessBaseAPI }: Core = await create({ print: silent, printErr: silent });
  const models = new Map(languages.map((language) => [`${language}.traineddata`, modelPath(language)]));
  for (const [name, path] of models) FS.writeFile(name, gunzipSync(readFileSync(path)));
  FS.writeFile('/config', CONFIG);
  const api = new TessBaseAPI();
  if (api.Init(null, languages.join('+'), LSTM_ONLY, '/config') !== 0) throw new Error('Tesseract did not start');
  for (const name of models.keys()) FS.unlink(name);

  return ({ width, height, grey }) => {
    FS.writeFile('/input', Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), grey]));
    if (api.SetImageFile() !== 0 || api.Recognize(null) !== 0) throw new Error('Tesseract did not read the line');
    return api
      .GetTSVText(0)
      .split('\n')
      .flatMap((row) => {
        const [level, , , , , , left, , length, , confidence, text] = row.split('\t');
        if (level !== WORD_LEVEL || !text?.trim()) return [];
        const from = Number(left) / width;
        return { text: text.trim(), confidence: Number(confidence), from, to: from + Number(length) / width };
      });
  };
}
