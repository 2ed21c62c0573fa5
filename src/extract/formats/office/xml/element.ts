import type { Place } from '../../../places.ts';
import { byWord } from '../place.ts';

/** What an element does to the text around it and in it. */
type Role = 'paragraph' | 'run' | 'code' | 'aside' | 'space' | 'object' | 'binary' | 'printHeader';

export const ROLES = byWord<Role>([
  ['p h si is text Text', 'paragraph'],
  ['t delText', 'run'],
  ['instrText delInstrText', 'code'],
  ['annotation note frame custom-shape title desc ruby-text rPh rt', 'aside'],
  ['br cr tab ptab noBreakHyphen s line-break', 'space'],
  ['drawing pict object sym footnoteReference endnoteReference', 'object'],
  ['binary-data binaryData binData DataMashup', 'binary'],
  ['oddHeader oddFooter evenHeader evenFooter firstHeader firstFooter', 'printHeader'],
]);

/** An open element, with what it inherits from those around it. */
export interface Element {
  name: string;
  role?: Role;
  place: Place;
  marks: number;
  /** How many paragraphs and asides are open. Each level has its own flow. */
  level: number;
  /** Whether tags here leave words whole, as within a paragraph. */
  isInline: boolean;
  /** How the OpenDocument frame around it crops its picture. */
  clip?: string;
  /** It is in a placeholder of a slide master or layout, which no slide shows. */
  isPrompt?: boolean;
  /** The level of the `Fallback` around it, whose paragraphs repeat a text box for older programs. */
  fallbackLevel?: number;
}
