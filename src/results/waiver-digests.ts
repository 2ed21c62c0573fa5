import { createHmac, hash, scrypt } from 'node:crypto';
import { isSeen } from '../extract/places.ts';
import { contextOf, oneLine, type Surroundings } from './context.ts';
import { placeKindOf, type RawFinding } from './raw-finding.ts';

// The `context` of a waiver identifies a finding without telling its text, since waivers are committed. It is, in hex:
// one byte for scrypt's cost, seven of salt, and sixteen of an HMAC of the surrounding text whose key is scrypt of the
// matched text. So a guess at a name costs one scrypt, and so does each name in a scan, however many waivers it has.

const HEADER_DIGITS = 16;
const DIGEST_DIGITS = 32;
/** As powers of two: about 57 ms and 1 ms for one name, and about a second for all the names of a run. */
const COST = { most: 14, least: 8, budget: 18 };

/** A version, or the hash that a bundler puts into a file's name: `demo-1.0.0rc1.tgz`, `index-BdK3x_aQ.js`. */
const VERSION = /\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc|dev|post|[ab])\.?\d+)*(?![a-z\d])/gi;
const BUILD_HASH = /(?<=^|[/.~-])(?=[a-f]*\d)[\da-f]{8,64}(?=[./]|$)|(?<=[.-])(?=[\w-]{1,7}[A-Z\d])[\w-]{8}(?=\.\w+$)/g;

/** A path without what the next build changes in it. */
export function withoutVersions(path: string): string {
  return path.replace(BUILD_HASH, '*').replace(VERSION, '*');
}

/** The cost and salt with which a waiver's context was made. Those of the first release have none. */
export function headerOf(context: string): string {
  return context.length === HEADER_DIGITS + DIGEST_DIGITS ? context.slice(0, HEADER_DIGITS) : '';
}

const costOf = (header: string): number => Number.parseInt(header.slice(0, 2), 16);
const keyTextOf = ({ matched }: RawFinding): string => oneLine(matched).toLowerCase();

/**
 * The header for new waivers: the highest cost at which these findings can all be checked within the budget. One that
 * the config already uses is kept, since each header has its own keys to compute.
 */
export function chooseHeader(findings: readonly RawFinding[], inUse: readonly string[], saltFrom: string): string {
  const names = new Set(findings.map(keyTextOf)).size;
  const cost = Math.max(COST.least, Math.min(COST.most, Math.floor(COST.budget - Math.log2(names))));
  const fresh = `${cost.toString(16).padStart(2, '0')}${hash('sha256', saltFrom)}`.slice(0, HEADER_DIGITS);
  return inUse.find((header) => costOf(header) === cost) ?? fresh;
}

/** The first release put no label before a name's field, and searched the value of an XML attribute inside its tag. */
function asFirstReleased({ before, matched, after, place: { spot } }: RawFinding): Surroundings {
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const isField = spot.kind === 'reviewer' || spot.kind === 'property';
  const [head = '', tail = ''] = spot.tagSides ?? [];
  return {
    before: head + (isField ? line.replace(/^(?:author|company): /, '') : line),
    matched,
    after: after.split('\n')[0] + tail,
  };
}

/** Returns a function that gives the context of a finding under a header. It computes each slow hash once. */
export function createDigester(): (finding: RawFinding, header: string) => Promise<string | undefined> {
  const slowHashes = new Map<string, Promise<Buffer>>();
  function slowHash(text: string, salt: string, cost: number): Promise<Buffer> {
    const key = `${salt} ${text}`;
    const hashed =
      slowHashes.get(key) ??
      new Promise<Buffer>((resolve, reject) =>
        scrypt(text, salt, 16, { N: 2 ** cost }, (error, bytes) => (error ? reject(error) : resolve(bytes))),
      );
    slowHashes.set(key, hashed);
    return hashed;
  }

  return async (finding, header) => {
    const { before, matched, after } = contextOf(header === '' ? asFirstReleased(finding) : finding);
    if (header === '') {
      const text = hash('sha256', oneLine(before + matched + after).trim(), 'base64');
      return (await slowHash(text, 'leak-sweep waiver context', COST.most)).toString('hex');
    }
    const cost = costOf(header);
    if (cost < COST.least || cost > COST.most) return undefined;
    const kind = placeKindOf(finding.place);
    const sides = [before.trimStart(), after.trimEnd()].map(kind === 'file-name' ? withoutVersions : oneLine);
    // A waiver for a sentence that a reader sees does not cover a copy of it in a hidden place.
    const facts = JSON.stringify([typeof finding.rule === 'number' || finding.rule, isSeen(kind), sides]);
    const key = await slowHash(keyTextOf(finding), header, cost);
    return header + createHmac('sha256', key).update(facts).digest('hex').slice(0, DIGEST_DIGITS);
  };
}
