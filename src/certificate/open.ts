import { hash, type KeyObject } from 'node:crypto';
import { Refusal } from '../refusal.ts';
import { type HashedFile, isPlaceholder, treeDigest } from './digests.ts';
import { checkSignature } from './envelope.ts';
import { type Statement, statementSchema } from './statement.ts';
import { readStored } from './store.ts';
import { PREDICATE_TYPE, RESCAN, WITHDRAWN_TYPE } from './types.ts';

export interface Certificate extends Statement {
  /** The SHA-256 of the statement as it was stored. */
  id: string;
}

export function filesOf({ subject }: Statement): HashedFile[] {
  return subject.map(({ name, digest }) => ({ path: name, sha256: digest.sha256 }));
}

/** Whether the files listed are those of the tree's digest. With a placeholder, only their number is checked. */
export function listsWholeTree(statement: Statement): boolean {
  const { files, dirHash1 } = statement.predicate.tree;
  const listed = filesOf(statement);
  if (listed.length !== files) return false;
  return (
    (statement.predicate.waivers && listed.some(({ path }) => isPlaceholder(path))) || treeDigest(listed) === dirHash1
  );
}

/** Reads a certificate. With a key, its signature is checked before anything in it is used or shown. */
export function openCertificate(file: string, trusted: KeyObject | undefined, label = 'the certificate'): Certificate {
  const stored = readStored(file, label);
  if (!stored) {
    const remedy = 'Give the file that --certificate wrote.';
    throw new Refusal('bad-certificate', `${label} is not a leak-sweep certificate`, remedy);
  }
  if (stored.json.predicateType === WITHDRAWN_TYPE)
    throw new Refusal('withdrawn-certificate', `${label} was withdrawn, since a later scan disproved it`, RESCAN);
  if (trusted) checkSignature(stored.payload, stored.signatures, trusted, label);
  if (stored.json.predicateType !== PREDICATE_TYPE)
    throw new Refusal('bad-certificate', `${label} is of a later format`, 'Update leak-sweep.');
  const { data } = statementSchema.safeParse(stored.json);
  if (!data) throw new Refusal('bad-certificate', `${label} is damaged`, RESCAN);
  const { shard, controls } = data.predicate;
  if (controls.expected === 0 || controls.observed !== controls.expected || !(shard || listsWholeTree(data)))
    throw new Refusal('altered-certificate', `${label} does not agree with itself`, RESCAN);
  return { ...data, id: hash('sha256', stored.payload) };
}
