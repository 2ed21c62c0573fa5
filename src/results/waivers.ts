import type { Waiver } from '../config/schema.ts';
import { groupBy } from './group-by.ts';
import { counted, type Mask, type Masked, ownWords, safe } from './masked.ts';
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
  /** A site has no registry, and so nothing to mask. */
  mask?: Mask;
}

/** Past this many waivers in use, those with the same reason share a line. */
const LISTED_APART = 10;

/** A waiver holds through its last day, in UTC. */
export function hasExpired(expires: string | undefined, now: Date): boolean {
  return expires !== undefined && expires < now.toISOString().slice(0, 10);
}

/** The id of a rule from a list is its line, which changes when the list is sorted. */
const isLineId = (rule: string): boolean => /^\d+(?::\d+)+$/.test(rule);

/** How much of a name in a path is masked depends on the registry, so neighbouring masks count as one. */
const pathKey = (path: string): string => withoutVersions(path).replace(/(?:\[withheld\][-_. ]*)+/g, '[withheld]');

/** Returns a function that gives the findings under a waiver's path or glob. */
async function createPathIndex<Item extends Waivable>(findings: readonly Item[]): Promise<(path?: string) => Item[]> {
  const { default: picomatch } = await import('picomatch');
  const byPath = [...groupBy(findings, ({ finding }) => finding.path)];
  const byKey = groupBy(byPath, ([path]) => pathKey(path));
  return (glob = '**') => {
    const matches = picomatch.scan(glob.replaceAll('[withheld]', '')).isGlob && picomatch(glob, { dot: true });
    const paths = [...(byKey.get(pathKey(glob)) ?? []), ...(matches ? byPath.filter(([path]) => matches(path)) : [])];
    return [...new Set(paths)].flatMap(([, items]) => items);
  };
}

const isOneRule = (items: readonly Waivable[]): boolean => new Set(items.map(({ finding }) => finding.rule)).size === 1;

/** The findings that each waiver covers. Waivers with the same path and header are looked up together. */
async function coveredFindings<Item extends Waivable>(
  waivers: readonly Waiver[],
  findings: readonly Item[],
  digestOf: ReturnType<typeof createDigester>,
): Promise<Map<Waiver, Item[]>> {
  const covered = new Map<Waiver, Item[]>();
  if (waivers.length === 0 || findings.length === 0) return covered;
  const findingsUnder = await createPathIndex(findings);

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
      // A context without a header is the same for two names on one short line, and then only the rule tells them apart.
      if (items.length > 0 && (header !== '' || isOneRule(items))) covered.set(waiver, items);
    }
  }

  const batches = groupBy(waivers, ({ path, context = '' }) => `${headerOf(context)} ${path}`);
  await Promise.all(
    [...batches.values()].map(async (batch) => {
      // Without a header each finding costs a slow hash, so those of the waivers' own rules are tried first.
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

/** Takes out what the waivers cover. It is given findings and gaps only: no waiver can reach a control. */
export async function applyWaivers<Item extends Waivable, OpenGap extends Gap>(
  { findings, gaps }: { findings: Item[]; gaps: OpenGap[] },
  { tool, waivers: given, now, mask = ownWords }: WaiverOptions,
): Promise<Waived<Item, OpenGap>> {
  // Findings are known by their masked rule and path.
  const waivers = given.map((one) => ({ ...one, rule: one.rule && mask(one.rule), path: one.path && mask(one.path) }));
  const inForce = new Set(waivers.filter(({ expires }) => !hasExpired(expires, now)));
  const digestOf = createDigester();
  const forFindings = [...inForce].filter(({ sha256, context, text }) => !sha256 && (context || text));
  const covered = await coveredFindings(forFindings, findings, digestOf);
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
      if (isOurs) warnings.push(safe`waiver ${number} expired on ${mask(waiver.expires ?? '')}`);
      continue;
    }
    const before = accepted.size;
    for (const item of covered.get(waiver) ?? []) accepted.add(item);
    for (const { gap } of gapsByDigest.get(waiver.sha256 ?? '') ?? []) accepted.add(gap);
    if (accepted.size > before) uses.push({ number, waiver, amount: accepted.size - before });
    else if (isOurs) warnings.push(safe`waiver ${number} was not used`);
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

/** Waivers for all that is left, each lacking only its reason: pasted as they are, they do not validate. */
export async function suggestWaivers<Item>({ findings, gaps, waiverFor }: Waived<Item>): Promise<Waiver[]> {
  const waivers = [...(await Promise.all(findings.map(waiverFor))), ...gaps.map(waiverForGap)];
  const distinct = groupBy(
    waivers.flatMap((waiver) => waiver ?? []),
    (waiver) => waiver.sha256 ?? JSON.stringify(waiver),
  );
  return [...distinct.values()].flatMap((alike) => alike.slice(0, 1));
}
