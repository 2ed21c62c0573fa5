import { escapeUTF8 } from 'entities/escape';
import { clipped } from './problems.ts';

/** HTML that this program wrote. A plain string is never taken for it. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | false | undefined | readonly Part[];

function sourceOf(part: Part): string {
  if (!part) return '';
  if (typeof part === 'string') return escapeUTF8(clipped(part));
  return part instanceof Markup ? part.source : part.map(sourceOf).join('');
}

/** A template in which every string stays text, on one line. */
export function html(literals: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literals.map((literal, index) => literal + sourceOf(parts[index])).join(''));
}
