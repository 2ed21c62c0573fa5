import { escapeRegExp } from '../words.ts';
import { plainForm } from './numbers.ts';

/** The page's own values, by the names in the sentence's braces, as the page writes them. */
export type Captures = ReadonlyMap<string, string>;

const SLOT = /\{([A-Za-z_]\w*)\}/g;

export const slotsOf = (template: string): string[] => Array.from(template.matchAll(SLOT), ([, name = '']) => name);

/** The name of the capture, if the template is nothing else. */
export function soleSlot(template: string): string | undefined {
  return slotsOf(template).find((name) => template === `{${name}}`);
}

/** Braces that name no capture are ordinary text. */
export function fill(template: string, captures: Captures, write: (value: string) => string = plainForm): string {
  return template.replace(SLOT, (slot, name: string) => {
    const value = captures.get(name);
    return value === undefined ? slot : write(value);
  });
}

/** A pattern for a captured value, as the page writes it or as source code would. */
export const patternOfValue = (value: string): string =>
  `(?:${escapeRegExp(value)}|${escapeRegExp(plainForm(value))})`.replaceAll(' ', '\\s+');

function patternOf(template: string, captures: Captures, slot: (value: string, name: string) => string): string {
  return template
    .split(SLOT)
    .map((part, index) => {
      const value = index % 2 === 1 ? captures.get(part) : undefined;
      if (value !== undefined) return slot(value, part);
      return escapeRegExp(index % 2 === 1 ? `{${part}}` : part).replace(/\s+/g, '\\s+');
    })
    .join('');
}

/** Finds the filled template in a file, however it is wrapped. `MIT` is not in `LIMITED`, nor `12` in `120` or `12.5`. */
export function textPattern(template: string, captures: Captures): RegExp {
  const filled = fill(template, captures);
  const before = /^\d/.test(filled) ? '(?<!\\d\\.?)' : /^[a-z]/i.test(filled) ? '(?<![A-Za-z])' : '';
  const after = /\d$/.test(filled) ? '(?![._]?\\d)' : /[a-z]$/i.test(filled) ? '(?![A-Za-z])' : '';
  return new RegExp(before + patternOf(template, captures, patternOfValue) + after, 'g');
}

/** The values that the captures would need for the template to be this text, or to stand in it just one way. */
export function correctionsFrom(
  text: string,
  template: string,
  captures: Captures,
  extent: 'whole' | 'part',
): Captures {
  const names: string[] = [];
  const pattern = patternOf(template, captures, (value, name) => {
    names.push(name);
    if (soleSlot(template) && extent === 'whole') return '(.{1,80})';
    return /^\d/.test(plainForm(value)) ? '(\\d{1,20}(?:\\.\\d+){0,3})' : '([\\w.+-]{1,80})';
  });
  if (names.length === 0 || (extent === 'part' && soleSlot(template))) return new Map();
  const matches = [...text.matchAll(new RegExp(extent === 'whole' ? `^${pattern}$` : pattern, 'g'))];
  const [match] = new Set(matches.map(([whole]) => whole)).size === 1 ? matches : [];
  return new Map(match ? names.map((name, index) => [name, match[index + 1] ?? '']) : []);
}
