// Finds the stretches of opaque bytes that are text. Random bytes spell every short word sooner or later, so a run
// counts only if it has the shape of a word, and needs a longer word where the bytes around it look random.

export interface Run {
  text: string;
  start: number;
  end: number;
}

const UTF8_RUN = /(?:[\t\n\r -~]+|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+/g;
const LATIN1_RUN = /[\t\n\r -~\x8a\x8e\x92\x9a\x9e\xa0\xc0-\xfe]{4,}/g;
const LATIN = '\\t\\n\\r -~\\xa0-\\u024f\\u0300-\\u036f\\u1e00-\\u1eff\\u2010-\\u2027';
const UTF16_RUN = new RegExp(`[${LATIN}]{3,}`, 'g');

const SHORT_WORD = /[A-Za-z][a-z]{2}|[A-Z]{3}|\d{3}|[^\0-\x7f]{2}|[a-z][^\0-\x7f]|[^\0-\x7f][a-z]/;
const LONG_WORD = /[A-Za-z][a-z]{4}|[A-Z]{5}|\d{4}|[\w ,.-]{10}|[^\0-\x7f]{4}|[^\0-\u07ff]{3}|.{20}/;
const ACCENTED_WORD =
  /[A-Za-z\xc0-\xde](?=[a-z]{0,2}[\xdf-\xfe\x9a\x9e])[a-z\xdf-\xfe\x9a\x9e]{2}|[\xc0-\xde\x8a\x8e][a-z]{2}|[A-Z][\xc0-\xde][A-Z]|[\xc0-\xde][A-Z]{3}|[A-Z]{3}[\xc0-\xde]|[a-zA-Z]\x92[A-Za-z]/;
const WINDOWS_1252: Record<string, string> = { '\x8a': 'Š', '\x8e': 'Ž', '\x92': '’', '\x9a': 'š', '\x9e': 'ž' };

const AROUND = 32;
const seen = new Uint32Array(256);
let visit = 0;

/** Of 64 random bytes about 57 differ, and fewer than 48 hardly ever; code, tables and records repeat themselves. */
function standsInNoise(bytes: Buffer, start: number, end: number): boolean {
  if (!bytes[start - 1] && !bytes[end]) return false;
  const from = Math.max(0, Math.min(start - AROUND, bytes.length - 2 * AROUND));
  const to = Math.min(bytes.length, from + 2 * AROUND);
  let distinct = 0;
  visit = (visit + 1) >>> 0;
  for (let at = from; at < to; at++) {
    const byte = bytes[at] ?? 0;
    if (seen[byte] !== visit) distinct++;
    seen[byte] = visit;
  }
  return distinct >= 46;
}

export function* runsOf(bytes: Buffer, scripts: readonly string[]): Iterable<Run> {
  const latin1 = bytes.toString('latin1');
  yield* utf8Runs(bytes, latin1);
  yield* latin1Runs(bytes, latin1);
  yield* utf16Runs(bytes, scripts);
}

function* utf8Runs(bytes: Buffer, latin1: string): Iterable<Run> {
  for (const { 0: run, index: start } of latin1.matchAll(UTF8_RUN)) {
    if (run.length < 3) continue;
    const end = start + run.length;
    const text = /[\x80-\xff]/.test(run) ? bytes.toString('utf8', start, end) : run;
    if (!SHORT_WORD.test(text) || (!LONG_WORD.test(text) && standsInNoise(bytes, start, end))) continue;
    // A length that happens to be a letter would take the edge from the first word.
    if (bytes[start] === run.length - 1) yield { text: text.slice(1, 80), start, end };
    yield { text, start, end };
  }
}

function* latin1Runs(bytes: Buffer, latin1: string): Iterable<Run> {
  for (const { 0: run, index: start } of latin1.matchAll(LATIN1_RUN)) {
    const end = start + run.length;
    if (!ACCENTED_WORD.test(run) || !/[A-Za-z]{2}/.test(run)) continue;
    if (!LONG_WORD.test(run.replace(/[^\0-\x7f]/g, '\x7f').slice(0, 200)) && standsInNoise(bytes, start, end)) continue;
    yield { text: run.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252[char] ?? char), start, end };
  }
}

function* utf16Runs(bytes: Buffer, scripts: readonly string[]): Iterable<Run> {
  const letters = scripts.flatMap((script) => (script === 'Latin' ? [] : `\\p{scx=${script}}`)).join('');
  const foreignRun = letters && new RegExp(`[${LATIN}${letters}]{2,}`, 'gu');
  const foreignWord = new RegExp(`[${letters}]{2}`, 'u');
  for (const shift of [0, 1]) {
    const units = bytes.subarray(shift, bytes.length - ((bytes.length - shift) & 1));
    for (const ordered of [units, Buffer.from(units).swap16()]) {
      const decoded = ordered.toString('utf16le');
      const runOf = ({ 0: text, index }: RegExpExecArray): Run => {
        const start = shift + 2 * index;
        return { text, start, end: start + 2 * text.length };
      };
      for (const match of decoded.matchAll(UTF16_RUN))
        if (SHORT_WORD.test(match[0]) && /[A-Za-z\d]{2}/.test(match[0])) yield runOf(match);
      if (foreignRun)
        for (const match of decoded.matchAll(foreignRun)) if (foreignWord.test(match[0])) yield runOf(match);
    }
  }
}
