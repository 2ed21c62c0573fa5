import type { Entry } from '../candidate/candidate.ts';
import { hashEntries } from '../candidate/hash.ts';
import { OCR } from '../extract/ocr/index.ts';
import { Refusal } from '../refusal.ts';
import type { ReadFile } from '../results/tally-results.ts';
import type { Keys } from './keys.ts';
import { type Method, methodDifference } from './method.ts';
import { type Certificate, openCertificate } from './open.ts';
import { SHARE_PEPPER } from './pepper.ts';
import { compareDigests, type DigestedRegistry, registryDigest } from './secret-digest.ts';

/** The files that need no new scan, because an earlier certificate covers them. */
export interface Carry {
  from?: Certificate;
  /** By path. */
  files: Map<string, ReadFile>;
  /** Why nothing is carried. */
  warning?: string;
}

export interface CarryOptions {
  since: string;
  keys: Keys;
  method: Method;
  registry: DigestedRegistry;
}

const stale = (reason: string, words: string): Refusal =>
  new Refusal(reason, `the certificate of --since ${words}`, '');

async function unchangedFiles({ subject }: Certificate, entries: readonly Entry[]): Promise<Map<string, ReadFile>> {
  // A file that passed by a waiver, an allow entry or an exclusion is read again, since that may have been withdrawn.
  const earlier = new Map(
    subject
      .filter(({ annotations }) => annotations.read !== 'waived' && !annotations.partlyExcluded)
      .map((file) => [file.name, file]),
  );
  const hashed = await hashEntries(entries.filter(({ path, past }) => !past && earlier.has(path)));
  const files = new Map<string, ReadFile>();
  const changed = hashed.gaps.map(({ path }) => path ?? '');
  for (const file of hashed.files) {
    const { digest, annotations } = earlier.get(file.path) ?? {};
    if (digest?.sha256 !== file.sha256 || files.has(file.path)) changed.push(file.path);
    const used = annotations?.read === 'ocr' ? [OCR.id] : [];
    files.set(file.path, { ...file, used, picturesHoldText: annotations?.textInPictures ?? false });
  }
  for (const path of changed) files.delete(path);
  return files;
}

async function carry(entries: readonly Entry[], { since, keys, method, registry }: CarryOptions): Promise<Carry> {
  const from = openCertificate(since, keys.trusted, 'the certificate of --since');
  const { predicate } = from;
  if (predicate.shard) throw stale('partial-certificate', 'covers one shard only');
  const difference = methodDifference(predicate, method);
  if (difference) throw stale('other-options', `was made with ${difference}`);
  const [digest, files] = await Promise.all([
    registryDigest(registry, predicate.registry.salt, keys.signing),
    unchangedFiles(from, entries),
  ]);
  const rules = compareDigests(predicate.registry, digest);
  if (rules === 'different') throw stale('rules-changed', 'was made under other rules');
  if (rules === 'unknown') throw stale('other-pepper', `was made with another pepper. ${SHARE_PEPPER}`);
  return { from, files };
}

/** A certificate that cannot be relied on carries nothing, and says why. */
export async function carryOver(entries: readonly Entry[], options: CarryOptions): Promise<Carry> {
  try {
    return await carry(entries, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { files: new Map(), warning: `nothing was carried over: ${error.message} [${error.reason}]` };
  }
}
