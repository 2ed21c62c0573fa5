import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { lengthOf } from './geometry.ts';
import { kernel } from './kernel.ts';
import { modelPath } from './languages.ts';
import { parseModel } from './model.ts';
import { createNetwork, type Strip } from './network.ts';
import type { Patch } from './patch.ts';
import { Recent } from './recent.ts';
import { segmentsOf } from './segments.ts';
import { type Token, tokensOf } from './tokens.ts';
import { confidenceOf, type Word } from './words.ts';

/** Reads one line, from left to right. `stretch` widens or narrows it first. */
export type Engine = (line: Patch, stretch: number) => Word[];

const REMEMBERED_SEGMENTS = 20_000;

/** The engines that this thread has started, by language. */
const engines = new Map<string, Engine>();

/** Reads each line in every language, and takes each stretch of it from the one that read it best. */
export function engineFor(languages: readonly string[]): Engine {
  return (line, stretch) =>
    languages
      .map((language) => {
        const engine = engines.get(language) ?? startEngine(language);
        engines.set(language, engine);
        return engine(line, stretch);
      })
      .reduce(bestOf);
}

/** Equal segments are read once. Frames and screenshots of one product share most of theirs. */
function startEngine(language: string): Engine {
  const model = parseModel(gunzipSync(readFileSync(modelPath(language))));
  const network = createNetwork(model);
  const known = new Recent<Token[]>(REMEMBERED_SEGMENTS);
  return (line, stretch) =>
    segmentsOf(line).flatMap((segment) => {
      const strip = stripOf(segment, model.height, stretch);
      const key = createHash('sha256').update(strip.grey).digest('base64');
      const { area } = segment;
      const at = (fraction: number): number => area.left + fraction * lengthOf(area);
      return known
        .get(key, () => tokensOf(network(strip), model, strip))
        .map(({ text, confidence, from, to }) => ({ ...area, left: at(from), right: at(to), text, confidence }));
    });
}

function stripOf(line: Patch, height: number, stretch: number): Strip {
  const width = Math.round((line.width * height * stretch) / line.height);
  const grey = kernel.scaleToStrip(line.pixels, line.width, line.height, width, height);
  return { width, height, grey: kernel.bytes(grey, width * height) };
}

/** Cuts a line wherever both readings have a space, and takes the surer reading of each part. */
function bestOf(one: Word[], other: Word[]): Word[] {
  const parts: [Word[], Word[]][] = [];
  let end = -Infinity;
  for (const word of [...one, ...other].sort((a, b) => a.left - b.left)) {
    if (word.left >= end) parts.push([[], []]);
    parts.at(-1)?.[one.includes(word) ? 0 : 1].push(word);
    end = Math.max(end, word.right);
  }
  return parts.flatMap(([first, second]) =>
    first.length === 0 || confidenceOf(second) > confidenceOf(first) ? second : first,
  );
}
