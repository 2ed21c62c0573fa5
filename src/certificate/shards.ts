import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../refusal.ts';
import { sortedByPath } from './digests.ts';
import { methodDifference } from './method.ts';
import { listsWholeTree } from './open.ts';
import { SHARE_PEPPER } from './pepper.ts';
import { compareDigests } from './secret-digest.ts';
import type { Predicate, Statement } from './statement.ts';

const SAME_RUN = 'Run every shard on the same files, with the same build of leak-sweep, rules and options.';

function refuseMismatch(first: Predicate, other: Predicate, label: string): void {
  const differs = (key: keyof Predicate): boolean => !isDeepStrictEqual(first[key], other[key]);
  const method = methodDifference(first, other);
  const refuse = (reason: string, words: string): never => {
    throw new Refusal(reason, `${label} ${words} than certificate 1`, SAME_RUN);
  };
  if (differs('tree')) refuse('other-tree', 'is a shard of another tree');
  if (differs('history')) refuse('other-tree', 'is a shard of another range of history');
  // The shards of a tree salt their registry's digest alike.
  const rules = compareDigests(first.registry, other.registry);
  if (rules === 'different') refuse('rules-changed', 'was made under other rules');
  if (rules === 'unknown') {
    const message = `${label} was made with another pepper than certificate 1, so their rules cannot be compared`;
    throw new Refusal('other-pepper', message, `${SHARE_PEPPER} Or sign every shard with one --key.`);
  }
  if (method) refuse('other-options', `was made with ${method}`);
  if (!isDeepStrictEqual(first.excluded.globs, other.excluded.globs))
    refuse('other-options', 'was made with other exclusions');
  if (first.shard?.count !== other.shard?.count) refuse('other-options', 'is from another number of shards');
}

function refuseIncomplete(parts: readonly Predicate[], count: number): void {
  const indexes = new Set(parts.map(({ shard }) => shard?.index));
  const remedy = 'Give the certificate of each shard once. A shard that is not clean leaves none.';
  for (let index = 1; index <= count; index++) {
    if (!indexes.has(index)) throw new Refusal('missing-shard', `shard ${index} of ${count} is missing`, remedy);
  }
  if (parts.length > count) throw new Refusal('repeated-shard', 'a shard is given twice', remedy);
}

const total = (all: readonly Predicate['controls'][]): Predicate['controls'] => ({
  expected: all.reduce((sum, { expected }) => sum + expected, 0),
  observed: all.reduce((sum, { observed }) => sum + observed, 0),
});

/** One statement for a whole tree, if these are all its shards and all were made with the same method and rules. */
export function mergeShards(shards: readonly Statement[], now: Date): Statement {
  const parts = shards.map(({ predicate }) => predicate);
  const [model] = shards;
  if (!model) throw new Refusal('usage', 'no certificate was given', 'Name the certificate of each shard.');
  const first = model.predicate;
  for (const [index, part] of parts.entries()) {
    const label = `certificate ${index + 1}`;
    if (!part.shard)
      throw new Refusal('not-a-shard', `${label} is not of a shard`, 'Give only those made with --shard.');
    refuseMismatch(first, part, label);
  }
  refuseIncomplete(parts, first.shard?.count ?? 0);

  const union = (pick: (part: Predicate) => string[] | string | undefined): string[] => [
    ...new Set(parts.flatMap((part) => pick(part) ?? [])),
  ];
  const [waiversDigest, ...otherDigests] = union(({ waivers }) => waivers?.digest);
  if (otherDigests.length > 0) throw new Refusal('other-options', 'the shards were made with other waivers', SAME_RUN);
  const inside = union(({ excluded }) => excluded.inside);
  const carriedFrom = union((part) => part.carriedFrom);
  const engines = parts.flatMap((part) => part.engines);
  const merged: Statement = {
    _type: model._type,
    subject: sortedByPath(shards.flatMap(({ subject }) => subject.map((file) => ({ path: file.name, file })))).map(
      ({ file }) => file,
    ),
    predicateType: model.predicateType,
    predicate: {
      ...first,
      issuedAt: now.toISOString(),
      shard: undefined,
      carriedFrom: carriedFrom.length > 0 ? carriedFrom : undefined,
      engines: first.engines.map((engine) => ({
        ...engine,
        controls: total(engines.filter(({ name }) => name === engine.name).map(({ controls }) => controls)),
      })),
      controls: total(parts.map(({ controls }) => controls)),
      excluded: { ...first.excluded, inside: inside.length > 0 ? inside.sort() : undefined },
      waivers: parts.some(({ waivers }) => waivers)
        ? { expires: union(({ waivers }) => waivers?.expires).sort()[0], digest: waiversDigest }
        : undefined,
      narrowings: union(({ narrowings }) => narrowings),
      notAsked: union(({ notAsked }) => notAsked),
    },
  };
  if (!listsWholeTree(merged) || new Set(merged.subject.map(({ name }) => name)).size < merged.subject.length)
    throw new Refusal('partial-certificate', "the shards' files do not add up to the tree", SAME_RUN);
  return merged;
}
