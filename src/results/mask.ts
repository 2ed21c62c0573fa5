import { readingsOfPath } from '../extract/charsets.ts';
import { viewsOf } from '../extract/decode/index.ts';
import { hasLegacyBytes } from '../extract/file-names.ts';
import { createMatcher, type Hit } from '../match/matcher.ts';
import type { Rule } from '../registry/rule.ts';
import { scriptsOf } from '../registry/scripts.ts';
import { type Mask, type Masked, WITHHELD } from './masked.ts';

export type { Mask };

export interface Masker extends Mask {
  /** Masks a path and a location together, since a name can run from the one into the other. */
  place(path: string, location: string): { path: Masked; location: Masked };
}

/** A file's extension, where a path or a location goes on after it. */
const INNER_EXTENSION = /(?:\.[a-z\d]{1,5}){1,2}(?=\/| > )/gi;

/** A part of a path in a legacy code page, in which the place of a name is not known. */
const LEGACY_PART = /(?<![^/>])[^/>]*%[89A-F][\dA-F][^/>]*/g;
/** A heading in a location. If it holds a name, the rest of it is text around that name. */
const QUOTED_HEADING = /(?<=“)[^”]+/g;

const isPartEnd = (byte: number | undefined): boolean => byte === undefined || byte === 0x2f || byte === 0x3e;

/** Finds any of many texts, by their first four bytes. A very short one or a plain word is masked only with its label. */
function secretFinder(secrets: readonly string[]): (text: Buffer) => { start: number; end: number }[] {
  const byHead = new Map<number, Buffer[]>();
  for (const secret of new Set(secrets)) {
    const bytes = Buffer.from(secret.trim());
    if (bytes.length < 8 || /^[A-Z]?[a-z]{1,11}$/.test(secret)) continue;
    if (!byHead.get(bytes.readInt32LE())?.push(bytes)) byHead.set(bytes.readInt32LE(), [bytes]);
  }
  return (text) => {
    const found = [];
    for (let start = 0; byHead.size > 0 && start + 4 <= text.length; start++) {
      for (const secret of byHead.get(text.readInt32LE(start)) ?? []) {
        const end = start + secret.length;
        if (secret.equals(text.subarray(start, end))) found.push({ start, end });
      }
    }
    return found;
  };
}

function cached<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    const value = known.get(text) ?? compute(text);
    if (known.size < 100_000) known.set(text, value);
    return value;
  };
}

/** Replaces each run of bytes that is flagged in `hidden`. */
function withheld(text: Buffer, hidden: Uint8Array): Masked {
  let masked = '';
  for (let from = 0; from < text.length; ) {
    const change = hidden.indexOf(hidden[from] === 1 ? 0 : 1, from);
    const to = change < 0 ? text.length : change;
    masked += hidden[from] === 1 ? WITHHELD : text.toString('utf8', from, to);
    from = to;
  }
  return masked as Masked;
}

/** Masks by the same matcher and views that find, so that no spelling is found and yet shown. */
export async function createMask(rules: readonly Rule[], secrets: readonly string[] = []): Promise<Masker> {
  const matcher = await createMatcher(rules);
  const match = (text: Buffer): Hit[] => matcher(text, { forMasking: true });
  const findSecrets = secretFinder(secrets);
  const scripts = scriptsOf(rules);

  function flagMatches(text: Buffer, hidden: Uint8Array): void {
    for (const view of viewsOf(text, () => false, scripts)) {
      if (view.kind !== 'view') return void hidden.fill(1);
      for (const hit of [...match(view.text), ...findSecrets(view.text)]) {
        let { start, end } = hit;
        if (view.via.length > 0) {
          // Where an encoded name begins and ends is not exactly known, so the whole part of the path goes.
          [start, end] = [view.origin(start), view.origin(end - 1)];
          while (!isPartEnd(text[start - 1])) start--;
          while (!isPartEnd(text[end])) end++;
        }
        hidden.fill(1, start, end);
      }
    }
  }

  const holdsMatch = (text: string): boolean => match(Buffer.from(text)).length > 0;

  /** A flag for each byte that is part of a match. A reader skips the extension in `Halvorsen.zip > Maritime`. */
  function hiddenIn(text: string): Uint8Array {
    const hidden = new Uint8Array(Buffer.byteLength(text));
    const withoutExtensions = text.replace(INNER_EXTENSION, (extension) => ' '.repeat(extension.length));
    for (const reading of new Set([text, withoutExtensions])) flagMatches(Buffer.from(reading), hidden);
    const flagWhole = (pattern: RegExp, isDue: (from: number, to: number) => boolean): void => {
      for (const { 0: part, index } of text.matchAll(pattern)) {
        const from = Buffer.byteLength(text.slice(0, index));
        const to = from + Buffer.byteLength(part);
        if (isDue(from, to)) hidden.fill(1, from, to);
      }
    };
    if (hasLegacyBytes(text) && readingsOfPath(text, scripts).some(holdsMatch)) flagWhole(LEGACY_PART, () => true);
    flagWhole(QUOTED_HEADING, (from, to) => hidden.subarray(from, to).includes(1));
    return hidden;
  }

  const mask = cached((text) => withheld(Buffer.from(text), hiddenIn(text)));

  function place(path: string, location: string): ReturnType<Masker['place']> {
    if (path === '' || /^(?:line \d+|its path)?$/.test(location)) return { path: mask(path), location: mask(location) };
    const together = hiddenIn(`${path}/${location}`);
    const maskAt = (text: string, offset: number): Masked => {
      const hidden = hiddenIn(text).map((flag, index) => flag | (together[offset + index] ?? 0));
      return withheld(Buffer.from(text), hidden);
    };
    if (!together.includes(1)) return { path: mask(path), location: mask(location) };
    return { path: maskAt(path, 0), location: maskAt(location, Buffer.byteLength(path) + 1) };
  }

  return Object.assign(mask, { place });
}

/** Reports put the root before each path. Where only the two together spell a name, the whole root goes. */
export function maskRoot(root: string, places: readonly { path?: string }[], mask: Mask): Masked {
  const masked = mask(root);
  const paths = [...new Set(places.map(({ path = '' }) => `${masked}/${path}`))];
  return paths.every((path) => mask(path) === path) ? masked : WITHHELD;
}
