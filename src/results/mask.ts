import { createRuleMatcher } from '../engines/builtin.ts';
import { readingsOfPath } from '../extract/charsets.ts';
import { viewsOf } from '../extract/decode/index.ts';
import { hasLegacyBytes } from '../extract/file-names.ts';
import type { Hit } from '../match/matcher.ts';
import type { Rule } from '../registry/rule.ts';
import { scriptsOf } from '../registry/scripts.ts';
import { type Mask, type Masked, ownWords, safe, WITHHELD } from './masked.ts';
import type { RawFinding } from './raw-finding.ts';
import { type Range, spellingFinder, spellingsOfFindings, spellingsOfRules } from './spellings.ts';

export type { Mask };

export interface Masker extends Mask {
  /** Masks a path and a location together, since a name can run from the one into the other. */
  place(path: string, location: string): { path: Masked; location: Masked };
}

/** It depends on the registry alone, so a scan, `verify` and `gate` mask a text in the same way. */
export interface RegistryMask extends Masker {
  /**
   * The mask for a scan's report. It hides a word in lower case only if its name was found, since a long list of
   * surnames would otherwise leave few paths readable.
   */
  forFindings(findings: readonly RawFinding[]): Masker;
}

/** A file's extension, where a path or a location goes on after it. */
const INNER_EXTENSION = /(?:\.[a-z\d]{1,5}){1,2}(?=\/| > )/gi;

/** A part of a path in a legacy code page, in which the place of a name is not known. */
const LEGACY_PART = /(?<![^/>])[^/>]*%[89A-F][\dA-F][^/>]*/g;
/** A heading in a location. If it holds a name, the rest of it is text around that name. */
const QUOTED_HEADING = /(?<=“)[^”]+/g;

/** Our own words in a location. With a client named Page, "[withheld] 4" would give that name away. */
const OWN_LABELS = [
  '(?:line|page|slide|paragraph|comment|footnote|attachment|layer|frame|revision|row|image|picture) \\d+',
  'cell [A-Z]{1,3}\\d+',
  'its (?:path|name)|header|footer|author|message|text box|link target|speaker notes|document properties',
  'tracked deletion|(?:hidden|encoded) text|raw bytes',
];
const OWN_LABEL = new RegExp(`(?<=^|> |, )(?:${OWN_LABELS.join('|')})(?=$|, | > )`, 'g');
const OWN_ENDING = new RegExp(`(?:(?:^|, | > )(?:${OWN_LABELS.join('|')}))+$`);

const isPartEnd = (byte: number | undefined): boolean => byte === undefined || byte === 0x2f || byte === 0x3e;

/** Finds any of many secrets, looked up by their first four bytes. Very short ones and plain words are not sought. */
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
function withheld(original: string, hidden: Uint8Array): Masked {
  const text = Buffer.from(original);
  let masked = '';
  for (let from = 0; from < text.length; ) {
    const change = hidden.indexOf(hidden[from] === 1 ? 0 : 1, from);
    const to = change < 0 ? text.length : change;
    masked += hidden[from] === 1 ? WITHHELD : text.toString('utf8', from, to);
    from = to;
  }
  return masked as Masked;
}

/** Sets the flags of the bytes of `text` that lie in a range of its characters. */
function setFlags(flags: Uint8Array, text: string, { start, end }: Range, value: 0 | 1): void {
  const from = Buffer.byteLength(text.slice(0, start));
  flags.fill(value, from, from + Buffer.byteLength(text.slice(start, end)));
}

const rangesOf = (pattern: RegExp, text: string): Range[] =>
  [...text.matchAll(pattern)].map(({ 0: part, index }) => ({ start: index, end: index + part.length }));

/** Gives a flag for each byte of a text, set where the byte must be hidden. */
type Flagger = (text: string) => Uint8Array;

/** Flags what the matcher finds, in the same views as a scan, so that no spelling is found and yet shown. */
async function createFlagger(rules: readonly Rule[], secrets: readonly string[]): Promise<Flagger> {
  const matcher = await createRuleMatcher(rules);
  const match = (text: Buffer): Hit[] => matcher(text, { forMasking: true });
  const findSecrets = secretFinder(secrets);
  const scripts = scriptsOf(rules);

  function flagMatches(text: Buffer, flags: Uint8Array): void {
    for (const view of viewsOf(text, () => false, scripts)) {
      if (view.kind !== 'view') return void flags.fill(1);
      for (const hit of [...match(view.text), ...findSecrets(view.text)]) {
        let { start, end } = hit;
        if (view.via.length > 0) {
          // Where an encoded name begins and ends is not exactly known, so that whole part of the path is hidden.
          [start, end] = [view.origin(start), view.origin(end - 1)];
          while (!isPartEnd(text[start - 1])) start--;
          while (!isPartEnd(text[end])) end++;
        }
        flags.fill(1, start, end);
      }
    }
  }

  const holdsMatch = (text: string): boolean => match(Buffer.from(text)).length > 0;

  return cached((text) => {
    const flags = new Uint8Array(Buffer.byteLength(text));
    // A reader skips the extension in `Halvorsen.zip > Maritime`.
    const withoutExtensions = text.replace(INNER_EXTENSION, (extension) => ' '.repeat(extension.length));
    for (const reading of new Set([text, withoutExtensions])) flagMatches(Buffer.from(reading), flags);
    if (hasLegacyBytes(text) && readingsOfPath(text, scripts).some(holdsMatch))
      for (const part of rangesOf(LEGACY_PART, text)) setFlags(flags, text, part, 1);
    return flags;
  });
}

function maskerOf(flagsOf: Flagger): Masker {
  const mask = cached((text) => withheld(text, flagsOf(text)));

  function maskLocation(location: string, flags: Uint8Array): Masked {
    for (const label of rangesOf(OWN_LABEL, location)) setFlags(flags, location, label, 0);
    for (const heading of rangesOf(QUOTED_HEADING, location)) {
      const [from, to] = [heading.start, heading.end].map((at) => Buffer.byteLength(location.slice(0, at)));
      if (flags.subarray(from, to).includes(1)) flags.fill(1, from, to);
    }
    return withheld(location, flags);
  }

  function place(path: string, location: string): ReturnType<Masker['place']> {
    // Most locations differ only in their last words, such as "line 7", so without those the cache answers.
    const head = location.replace(OWN_ENDING, '');
    if (head === '') return { path: mask(path), location: ownWords(location) };
    const together = flagsOf(`${path}/${head}`);
    const flagsAt = (text: string, offset: number): Uint8Array =>
      flagsOf(text).map((flag, index) => flag | (together[offset + index] ?? 0));
    const maskedHead = maskLocation(head, flagsAt(head, Buffer.byteLength(path) + 1));
    return {
      path: withheld(path, flagsAt(path, 0)),
      location: safe`${maskedHead}${ownWords(location.slice(head.length))}`,
    };
  }

  return Object.assign(mask, { place });
}

function withSpellings(flagsOf: Flagger, spellings: () => readonly string[]): Flagger {
  let findSpellings: ReturnType<typeof spellingFinder> | undefined;
  return cached((text) => {
    findSpellings ??= spellingFinder(spellings());
    const flags = flagsOf(text).slice();
    for (const range of findSpellings(text)) setFlags(flags, text, range, 1);
    return flags;
  });
}

/** Hides these secrets, and every spelling of the names of these rules in any case. */
export async function createMask(rules: readonly Rule[], secrets: readonly string[] = []): Promise<RegistryMask> {
  const flagsOf = await createFlagger(rules, secrets);
  return Object.assign(maskerOf(withSpellings(flagsOf, () => spellingsOfRules(rules))), {
    forFindings: (findings: readonly RawFinding[]) =>
      maskerOf(withSpellings(flagsOf, () => spellingsOfFindings(findings, rules))),
  });
}

/** Reports put the root before each path. Where only the two together spell a name, the whole root is hidden. */
export function maskRoot(root: string, places: readonly { path?: string }[], mask: Mask): Masked {
  const masked = mask(root);
  const paths = [...new Set(places.map(({ path = '' }) => `${masked}/${path}`))];
  return paths.every((path) => mask(path) === path) ? masked : WITHHELD;
}
