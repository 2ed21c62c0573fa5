import type { Waiver } from '../config/schema.ts';
import { groupBy } from './group-by.ts';
import { counted, type Mask, type Masked, ownWords, safe, WITHHELD } from './masked.ts';
import type { RawFinding } from './raw-finding.ts';
import type { Finding, Gap } from './report.ts';
import { chooseHeader, createDigester, headerOf, withoutVersions } from './waiver-digests.ts';

/** A finding with what identifies it to a waiver. With neither `raw` nor `text` it cannot be waived. */
export interface Waivable {
  finding: Finding;
  /** For a scan's finding. Only a slow hash of its text leaves the process. */
  raw?: RawFinding;
  /** The phrase or link target of a site finding. */
  text?: string;
}

export interface Waived<Item, OpenGap extends Gap = Gap> {
  findings: Item[];
  gaps: OpenGap[];
  /** The last day on which all the waivers used still hold. */
  expires?: string;
  narrowings: Masked[];
  warnings: Masked[];
  /** The waiver that would accept a finding of this run, lacking only its reason. */
  waiverFor(item: Item): Promise<Waiver | undefined>;
}

interface WaiverOptions {
  tool: 'leak-sweep' | 'site-honesty';
  waivers: readonly Waiver[];
  now: Date;
  /** Only some of the files were read, so a waiver that covers nothing here may still be needed. */
  isPartial?: boolean;
  /** A site has no registry, and so nothing to mask. */
  mask?: Mask;
  /** Hides all that any run with this registry might hide in a path. */
  maskFully?: Mask;
}

/** With more waivers in use than this, those with the same reason share a line of the report. */
const LISTED_APART = 10;

/** A waiver holds through its last day, in UTC. */
export function hasExpired(expires: string | undefined, now: Date): boolean {
  return expires !== undefined && expires < now.toISOString().slice(0, 10);
}

/** The id of a rule from a list is its line, which changes when the list is sorted. */
const isLineId = (rule: string): boolean => /^\d+(?::\d+)+$/.test(rule);

type PathLookup<Item> = (pathOrGlob?: string) => Item[];

/** Returns a function that gives the findings under a path or glob. `spell` is applied to the paths on both sides. */
async function createPathLookup<Item extends Waivable>(
  findings: readonly Item[],
  spell: (path: string) => string,
): Promise<PathLookup<Item>> {
  const { default: picomatch } = await import('picomatch');
  const byPath = [...groupBy(findings, ({ raw, finding }) => spell(raw?.place.path ?? finding.path))];
  const byKey = groupBy(byPath, ([path]) => withoutVersions(path));
  return (given = '**') => {
    const glob = spell(given);
    const matches = picomatch.scan(glob.replaceAll(WITHHELD, '')).isGlob && picomatch(glob, { dot: true });
    const paths = [
      ...(byKey.get(withoutVersions(glob)) ?? []),
      ...(matches ? byPath.filter(([path]) => matches(path)) : []),
    ];
    return [...new Set(paths)].flatMap(([, items]) => items);
  };
}

/**
 * A waiver's path is compared as it is written, unless part of it is masked. How much was masked depends on the run
 * that suggested it, so then both paths are masked fully, and neighbouring masks count as one.
 */
async function createPathIndex<Item extends Waivable>(
  findings: readonly Item[],
  waivers: readonly Waiver[],
  maskFully: Mask,
): Promise<PathLookup<Item>> {
  const isMasked = (path = ''): boolean => path.includes(WITHHELD);
  const joinMasks = (path: string): string => path.replace(/\[withheld\](?:[-_. ]*\[withheld\])+/g, WITHHELD);
  const plain = await createPathLookup(findings, String);
  if (!waivers.some(({ path }) => isMasked(path))) return plain;
  const masked = await createPathLookup(findings, (path) => joinMasks(maskFully(path)));
  return (path) => (isMasked(path) ? masked(path) : plain(path));
}

const isOneRule = (items: readonly Waivable[]): boolean => new Set(items.map(({ finding }) => finding.rule)).size === 1;

/** The findings that each waiver covers. Waivers with the same path and header are looked up together. */
async function coveredFindings<Item extends Waivable>(
  waivers: readonly Waiver[],
  findings: readonly Item[],
  digestOf: ReturnType<typeof createDigester>,
  maskFully: Mask,
): Promise<Map<Waiver, Item[]>> {
  const covered = new Map<Waiver, Item[]>();
  if (waivers.length === 0 || findings.length === 0) return covered;
  const findingsUnder = await createPathIndex(findings, waivers, maskFully);

  async function lookUp(batch: readonly Waiver[], ruleKey: (rule?: string) => string | undefined): Promise<void> {
    const header = headerOf(batch[0]?.context ?? '');
    const rules = new Set(batch.map(({ rule }) => ruleKey(rule)));
    const needsDigests = batch.some(({ context }) => context !== undefined);
    const candidates = findingsUnder(batch[0]?.path).filter(({ finding }) => rules.has(ruleKey(finding.rule)));
    const digests = await Promise.all(
      candidates.map(({ raw }) => (raw && needsDigests ? digestOf(raw, header) : undefined)),
    );
    const keyOf = (rule?: string, context?: string, text?: string): string =>
      JSON.stringify([ruleKey(rule), context, text?.toLowerCase()]);
    const byKey = groupBy(candidates.entries(), ([at, { finding, text }]) => keyOf(finding.rule, digests[at], text));
    for (const waiver of batch) {
      const items = (byKey.get(keyOf(waiver.rule, waiver.context, waiver.text)) ?? []).map(([, item]) => item);
      // An old context, without a header, is the same for two names on one short line. Only the rule tells them apart.
      if (items.length > 0 && (header !== '' || isOneRule(items))) covered.set(waiver, items);
    }
  }

  const batches = groupBy(waivers, ({ path, context = '' }) => `${headerOf(context)} ${path}`);
  await Promise.all(
    [...batches.values()].map(async (batch) => {
      // An old context costs a slow hash for each finding, so those of the waivers' own rules are tried first.
      if (headerOf(batch[0]?.context ?? '') === '') await lookUp(batch, (rule) => rule);
      const unplaced = batch.filter((waiver) => !covered.has(waiver));
      if (unplaced.length > 0) await lookUp(unplaced, (rule = '') => (isLineId(rule) ? '' : rule));
    }),
  );
  return covered;
}

interface Use {
  number: number;
  waiver: Waiver;
  amount: number;
}

function describeUses(uses: readonly Use[], mask: Mask): Masked[] {
  const keyOf = ({ number, waiver }: Use) =>
    uses.length > LISTED_APART ? `${!waiver.sha256} ${waiver.reason}` : number;
  return [...groupBy(uses, keyOf).values()].map((alike) => {
    const { number, waiver } = alike[0] as Use;
    const total = alike.reduce((sum, { amount }) => sum + amount, 0);
    const what = waiver.sha256 ? counted(total, 'gaps') : counted(total, 'findings');
    const reason = mask(waiver.reason);
    if (alike.length > 1)
      return safe`waiver ${number} and ${counted(alike.length - 1, 'others')} cover ${what}: ${reason}`;
    const ofRule = waiver.sha256 ? safe`` : safe` of rule ${mask(waiver.rule ?? '')}`;
    return safe`waiver ${number} covers ${what}${ofRule}: ${reason}`;
  });
}

const digestsOf = ({ sha256, innerSha256 = [] }: Gap): string[] => (sha256 ? [sha256, ...innerSha256] : innerSha256);

/** Takes out what the waivers cover. It is not given the controls, so no waiver can cover a missing one. */
export async function applyWaivers<Item extends Waivable, OpenGap extends Gap>(
  { findings, gaps }: { findings: Item[]; gaps: OpenGap[] },
  { tool, waivers: given, now, isPartial, mask = ownWords, maskFully = mask }: WaiverOptions,
): Promise<Waived<Item, OpenGap>> {
  // Findings are known by their masked rule.
  const waivers = given.map((one) => ({ ...one, rule: one.rule && mask(one.rule) }));
  const inForce = new Set(waivers.filter(({ expires }) => !hasExpired(expires, now)));
  const digestOf = createDigester();
  const forFindings = [...inForce].filter(({ sha256, context, text }) => !sha256 && (context || text));
  const covered = await coveredFindings(forFindings, findings, digestOf, maskFully);
  const gapsByDigest = groupBy(
    gaps.flatMap((gap) => digestsOf(gap).map((digest) => ({ digest, gap }))),
    ({ digest }) => digest,
  );

  const accepted = new Set<Item | OpenGap>();
  const uses: Use[] = [];
  const warnings: Masked[] = [];
  for (const [index, waiver] of waivers.entries()) {
    const number = index + 1;
    const isOurs = (waiver.text !== undefined) === (tool === 'site-honesty');
    if (!inForce.has(waiver)) {
      if (isOurs)
        warnings.push(safe`waiver ${number} expired on ${ownWords(waiver.expires ?? '')}; renew or remove it`);
      continue;
    }
    const before = accepted.size;
    for (const item of covered.get(waiver) ?? []) accepted.add(item);
    for (const { gap } of gapsByDigest.get(waiver.sha256 ?? '') ?? []) accepted.add(gap);
    if (accepted.size > before) uses.push({ number, waiver, amount: accepted.size - before });
    else if (isOurs && !isPartial)
      warnings.push(safe`waiver ${number} was not used; remove it, or suggest it again if its text has changed`);
  }

  let header: string | undefined;
  return {
    findings: findings.filter((item) => !accepted.has(item)),
    gaps: gaps.filter((gap) => !accepted.has(gap)),
    expires: uses.map(({ waiver }) => waiver.expires).sort()[0],
    narrowings: describeUses(uses, mask),
    warnings,
    async waiverFor({ finding: { rule, path }, raw, text }) {
      if (!raw) return text === undefined ? undefined : { rule, text, path, reason: '' };
      // The salt comes from what the report shows anyway, so that the same run suggests the same waivers.
      header ??= chooseHeader(
        findings.flatMap(({ raw }) => raw ?? []),
        waivers.map(({ context = '' }) => headerOf(context)),
        findings.map(({ finding }) => `${finding.rule} ${finding.path} ${finding.location}`).join(),
      );
      return { rule, path, context: await digestOf(raw, header), reason: '' };
    },
  };
}

/** The waiver for a gap names the innermost file that holds it, so it lasts while the rest of an archive changes. */
export function waiverForGap(gap: Gap): Waiver | undefined {
  const sha256 = digestsOf(gap).at(-1);
  const path = gap.innerSha256 ? `${gap.path} > ${gap.location}` : gap.path;
  return sha256 === undefined ? undefined : { sha256, path, reason: '' };
}

/** Waivers for all that is left, each with an empty reason. The config refuses them until one is filled in. */
export async function suggestWaivers<Item>({ findings, gaps, waiverFor }: Waived<Item>): Promise<Waiver[]> {
  const waivers = [...(await Promise.all(findings.map(waiverFor))), ...gaps.map(waiverForGap)];
  const distinct = groupBy(
    waivers.flatMap((waiver) => waiver ?? []),
    (waiver) => waiver.sha256 ?? JSON.stringify(waiver),
  );
  return [...distinct.values()].flatMap((alike) => alike.slice(0, 1));
}
