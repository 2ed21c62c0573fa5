const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9 }));

const SCALE = '(?:dozen|hundred|thousand|million|billion)\\b';
const BELOW_100 = `(?:(?:${TENS.join('|')})(?:[ -]+(?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.join('|')})\\b`;
const DIGITS = "(?:\\d{1,3}(?:[,'’ ]\\d{3})+(?!\\d)|\\d+)(?:\\.\\d+)?";

/** A number as English writes it: 1,200; 1 200; 1.2k; 3 million; twelve; two hundred and five. */
export const NUMBER = `(?:${DIGITS}(?:k\\b| +${SCALE})?|(?:a +${SCALE}|${BELOW_100})(?: +${SCALE}|(?<=${SCALE})(?: +and)? +${BELOW_100}){0,8})`;

const WHOLE_NUMBER = new RegExp(`^-?${NUMBER}$`, 'i');

export function parseNumber(written: string): number | undefined {
  if (!WHOLE_NUMBER.test(written.trim())) return undefined;
  let total = 0;
  let group = 0;
  const tokens = written
    .toLowerCase()
    .replace(/[,'’ ](?=\d{3})/g, '')
    .match(/[\d.]+|[a-z]+/g);
  for (const token of tokens ?? []) {
    const scale = SCALES.get(token);
    if (scale === undefined) group += valueOfWord(token);
    else if (scale < 1000) group *= scale;
    else [total, group] = [total + group * scale, 0];
  }
  // 1.1 times 1000 is not quite 1100.
  return Number((total + group).toPrecision(15)) * (written.trim().startsWith('-') ? -1 : 1);
}

function valueOfWord(token: string): number {
  if (token === 'a' || token === 'and') return Number(token === 'a');
  if (TENS.includes(token)) return (TENS.indexOf(token) + 2) * 10;
  return SMALL.includes(token) ? SMALL.indexOf(token) : Number(token);
}

/** A captured value as source code would write it. `20.10` is a version, and stays as it is. */
export function plainForm(written: string): string {
  return /^[\d.]+$/.test(written) ? written : String(parseNumber(written) ?? written);
}

/** A number in the style of the one that it replaces. */
export function writeLike(amount: number, model: string): string {
  const word = /^[a-z]/i.test(model) ? SMALL[amount] : undefined;
  if (word) return /^[A-Z]/.test(model) ? word.replace(/^./, (letter) => letter.toUpperCase()) : word;
  return /^\d{4,}/.test(model) ? String(amount) : amount.toLocaleString('en-US');
}
