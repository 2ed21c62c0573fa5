import type { Hit } from '../match/matcher.ts';
import type { Projection } from '../scan-tree/markers.ts';

/** What an engine returns for one projection. */
export interface Answer {
  /** Hits of the registry's rules, with offsets into the projection's text. */
  hits: Hit[];
  /** Where the canary phrase stands. Kept apart, so that it is never taken for a finding. */
  canaries: number[];
  /** How many of this projection's own two markers came back. */
  markers: number;
}

/** Something that searches the scan tree. It knows nothing of files, formats or reports. */
export interface Engine {
  id: string;
  search(projection: Projection): Answer;
}

/** Which engine searched. Two runs looked alike only if these agree. */
export interface EngineIdentity {
  name: string;
  version: string;
  /** Of an external engine's program. */
  sha256?: string;
}

export interface EngineRecord extends EngineIdentity {
  controls: { expected: number; observed: number };
}
