import { isDeepStrictEqual } from 'node:util';
import type { EngineIdentity } from '../engines/engine.ts';
import type { Programs } from '../engines/program.ts';
import type { ExtractSettings } from '../extract/types.ts';
import { VERSION } from '../package.ts';
import { buildDigest } from './build-digest.ts';
import type { Predicate } from './statement.ts';

/** The build, engines and options of a run. With the same method and rules, the same bytes get the same verdict. */
export interface Method extends Pick<Predicate, 'tool' | 'options'> {
  engines: EngineIdentity[];
}

export function methodOf({ ocr, limits }: ExtractSettings, programs: Programs | undefined): Method {
  return {
    tool: { name: 'leak-sweep', version: VERSION, build: buildDigest() },
    engines: [{ name: 'builtin', version: VERSION }, ...(programs?.found.map(({ identity }) => identity) ?? [])],
    options: { ocrLanguages: [...(ocr?.languages ?? [])], limits: { ...limits } },
  };
}

/** The first thing in which two methods differ, in words. */
export function methodDifference(a: Method, b: Method): string | undefined {
  const aspects = ({ tool, engines, options }: Method): Record<string, unknown> => ({
    'another version of leak-sweep': tool.version,
    'another build of leak-sweep': tool.build,
    'other engines': engines.map(({ name, version, sha256 }) => `${name} ${version} ${sha256}`).sort(),
    'other OCR settings': options.ocrLanguages,
    'other limits': options.limits,
  });
  const other = aspects(b);
  return Object.entries(aspects(a)).find(([words, value]) => !isDeepStrictEqual(value, other[words]))?.[0];
}
