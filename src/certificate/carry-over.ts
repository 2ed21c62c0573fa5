import type { KeyObject } from 'node:crypto';
import type { Candidate, Entry } from '../candidate/candidate.ts';
import { hashEntries } from '../candidate/hash.ts';
import { OCR } from '../extract/ocr/index.ts';
import { Refusal } from '../refusal.ts';
import type { Rule } from '../registry/rule.ts';
import type { ReadFile } from '../results/tally-results.ts';
import { linksDigest, registryDigest } from './digests.ts';
import { type Method, methodDifference } from './method.ts';
import { type Certificate, openCertificate } from './open.ts';

/** What an earlier certificate still answers for. */
export interface Carry {
  from?: Certificate;
  /** By path. */
  files: Map<string, ReadFile>;
  /** It answers for every file and every path, so that nothing is left to look at. */
  isWhole: boolean;
  /** Why nothing is carried. */
  warning?: string;
}

export interface CarryOptions {
  since: string;
  trusted?: KeyObject;
  method: Method;
  rules: readonly Rule[];
}

const stale = (reason: string, words: string): Refusal =>
  new Refusal(reason, `the certificate of --since ${words}`, '');

async function carry(candidate: Candidate, entries: readonly Entry[], options: CarryOptions): Promise<Carry> {
  const from = openCertificate(options.since, options.trusted, 'the certificate of --since');
  const { predicate, subject } = from;
  if (predicate.shard) throw stale('partial-certificate', 'covers one shard only');
  const difference = methodDifference(predicate, options.method);
  if (difference) throw stale('other-options', `was made with ${difference}`);
  const digest = registryDigest(options.rules, predicate.registry.salt);

  // A file that needed a waiver is read again, since the waiver may have expired or been taken out.
  const earlier = new Map(
    subject.filter(({ annotations }) => annotations.read !== 'waived').map((file) => [file.name, file]),
  );
  const hashed = await hashEntries(entries.filter(({ path, past }) => !past && earlier.has(path)));
  if ((await digest) !== predicate.registry.scrypt) throw stale('rules-changed', 'was made under other rules');

  const files = new Map<string, ReadFile>();
  const unfit = hashed.gaps.map(({ path }) => path ?? '');
  for (const file of hashed.files) {
    const { digest, annotations } = earlier.get(file.path) ?? {};
    if (digest?.sha256 !== file.sha256 || files.has(file.path)) unfit.push(file.path);
    const used = annotations?.read === 'ocr' ? [OCR.id] : [];
    files.set(file.path, { ...file, used, picturesHoldText: annotations?.textInPictures ?? false });
  }
  for (const path of unfit) files.delete(path);

  const hasSamePaths = !predicate.waivers && linksDigest(candidate) === linksDigest(predicate.tree);
  const isWhole =
    hasSamePaths && !candidate.history && candidate.gaps.length === 0 && files.size === candidate.entries.length;
  return { from, files, isWhole };
}

/** Which of these entries need no new scan. A certificate that cannot be relied on carries none, and says why. */
export async function carryOver(
  candidate: Candidate,
  entries: readonly Entry[],
  options: CarryOptions,
): Promise<Carry> {
  try {
    return await carry(candidate, entries, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      files: new Map(),
      isWhole: false,
      warning: `nothing was carried over: ${error.message} [${error.reason}]`,
    };
  }
}
