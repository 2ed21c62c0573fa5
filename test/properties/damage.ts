import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { WHOLE } from '../../src/extract/driver.ts';
import { extract as readZip } from '../../src/extract/formats/archive/zip.ts';
import { DEFAULT_LIMITS } from '../../src/extract/limits.ts';
import { openSource } from '../../src/extract/source.ts';
import { NAME, zip } from '../extract/archive-builders.ts';
import { ROOT } from '../support/files.ts';

/** Real files of every format that is read. */
export function seeds(pattern = /./) {
  return ['fixtures', 'controls/canaries']
    .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((path) => join(ROOT, top, path)))
    .filter((file) => pattern.test(file) && statSync(file).isFile())
    .sort()
    .map((file) => ({ name: basename(file), bytes: readFileSync(file) }))
    .filter(({ bytes }) => bytes.length > 0 && bytes.length < 64_000 && !bytes.includes(NAME));
}

const splice = (bytes, at, removed, added) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);

/** Sizes, counts and offsets that a parser must not believe. */
const EXTREMES = ['00000000', 'ffffffff', 'ffffff7f', '7fffffff', '00000080', '01000000', 'ffff', '0000', '00ffffff'];

const EDITS = {
  cut: (bytes, at) => bytes.subarray(0, at),
  flip: (bytes, at, n) => splice(bytes, at, 1, [bytes[at] ^ (1 << (n % 8))]),
  extreme(bytes, at, n) {
    const value = Buffer.from(EXTREMES[n % EXTREMES.length], 'hex');
    return splice(bytes, at - (at % 2), value.length, value);
  },
  drop: (bytes, at, n) => splice(bytes, at, n % 64, []),
  repeat: (bytes, at, n) => splice(bytes, at, 0, bytes.subarray(at, at + (n % 512))),
  number(bytes, at, n) {
    const digits = /\d+/.exec(bytes.toString('latin1', at, at + 400));
    const value = ['0', '-1', '999999999', '4294967296', '1e30'][n % 5];
    return digits ? splice(bytes, at + digits.index, digits[0].length, value) : bytes;
  },
};

const PLANTS = {
  over: (bytes, at) => splice(bytes, at, NAME.length + 2, ` ${NAME} `),
  into: (bytes, at) => splice(bytes, at, 0, ` ${NAME} `),
  after: (bytes) => splice(bytes, bytes.length, 0, ` ${NAME} `),
};

const number = fc.noBias(fc.nat());
const step = (kinds) =>
  fc.record({ kind: fc.constantFrom(...Object.keys(kinds)), zone: fc.nat(3), at: number, n: number });

export const damage = fc.record({
  seed: number,
  /** Which entry of a zip file to damage, behind a checksum that is right. */
  part: fc.option(number, { freq: 3 }),
  edits: fc.array(step(EDITS), { maxLength: 4 }),
  plant: fc.option(step(PLANTS), { freq: 2 }),
});

/** Headers and trailers hold most of a file's structure, so half of the edits fall there. */
function offsetIn({ length }, { zone, at }) {
  const near = at % Math.min(length + 1, 400);
  return [near, length - near][zone] ?? at % (length + 1);
}

async function entriesOf(bytes) {
  const source = await openSource('', bytes, DEFAULT_LIMITS);
  const entries = [];
  for await (const { kind, name, content } of readZip(source, { limits: DEFAULT_LIMITS, scripts: [], share: WHOLE })) {
    if (kind === 'child' && name)
      entries.push({ name, content: await (await openSource('', content, DEFAULT_LIMITS)).bytes() });
  }
  return entries;
}

/** A damaged copy of one of the files. With `plant`, the name stands in it as plain ASCII. */
export async function damaged(files, { seed, part, edits, plant }) {
  const { name, bytes } = files[seed % files.length];
  const apply = (whole) => {
    const edited = edits.reduce((now, edit) => EDITS[edit.kind](now, offsetIn(now, edit), edit.n), whole);
    return plant ? PLANTS[plant.kind](edited, offsetIn(edited, plant)) : edited;
  };
  const entries = part !== null && bytes.toString('latin1', 0, 2) === 'PK' ? await entriesOf(bytes) : [];
  const entry = entries[part % entries.length];
  if (!entry) return { name, bytes: apply(bytes) };
  entry.content = apply(entry.content);
  return { name, bytes: zip(entries) };
}
