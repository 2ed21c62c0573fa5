import type { Projection } from '../controls/markers.ts';
import type { Hit } from '../match/matcher.ts';

/** Stands for the index of a rule in a hit of an engine's own detectors. */
export const SECRET = -1;

/** Who found something. Given only when external engines run. */
export interface Finders {
  engines?: string[];
  detectors?: string[];
}

export function addFinders(to: Finders, from: Finders): void {
  for (const list of ['engines', 'detectors'] as const)
    if (from[list]) to[list] = [...new Set([...(to[list] ?? []), ...from[list]])].sort();
}

export interface EngineHit extends Hit, Finders {
  /** The engine decoded the text for itself, so the range is only near the match. */
  isNear?: boolean;
}

/** What an engine returns for one projection. */
export interface Answer {
  /** With offsets into the projection's text. */
  hits: EngineHit[];
  /** Where the canary phrase stands. Kept apart, so that it is never taken for a finding. */
  canaries: number[];
  /** How many of this projection's own two markers came back. */
  markers: number;
  /** The rule of each use of an everyday word that was not taken for a name. */
  passedOver?: number[];
  /** The listed words that stand in other people's names, in lower case. */
  othersSurnames?: string[];
}

/** Something that searches the scan tree. It knows nothing of files, formats or reports. */
export interface Engine {
  search(projection: Projection): Answer;
}

/** Which engine searched. Two runs are comparable only if these agree. */
export interface EngineIdentity {
  name: string;
  version: string;
  /** Of an external engine's program. */
  sha256?: string;
}

export interface EngineRecord extends EngineIdentity {
  controls: { expected: number; observed: number };
}
