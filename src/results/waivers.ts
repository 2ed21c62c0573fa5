import { scryptSync } from 'node:crypto';
import type { Waiver } from '../config/schema.ts';
import type { Finding, Gap } from './report.ts';

/** A finding with what identifies it to a waiver. With neither key it cannot be waived. */
export interface Waivable {
  finding: Finding;
  /** A fast digest of the text around a name or secret. It could be guessed at, so only its slow hash leaves the process. */
  context?: string;
  /** The phrase or link target of a site finding. */
  text?: string;
}

export interface Waived<Item> {
  findings: Item[];
  gaps: Gap[];
  /** The paths on which a waiver was used. */
  paths: Set<string>;
  /** The last day on which all the waivers used still hold. */
  expires?: string;
  narrowings: string[];
  warnings: string[];
}

interface WaiverOptions {
  tool: 'leak-sweep' | 'site-honesty';
  waivers: readonly Waiver[];
  now: Date;
}

const slowHashes = new Map<string, string>();

function slowHash(context: string): string {
  const hash = slowHashes.get(context) ?? scryptSync(context, 'leak-sweep waiver context', 16).toString('hex');
  slowHashes.set(context, hash);
  return hash;
}

/** A waiver holds through its last day, in UTC. */
export function hasExpired(expires: string | undefined, now: Date): boolean {
  return expires !== undefined && expires < now.toISOString().slice(0, 10);
}

/** Takes out what the waivers cover. It is given findings and gaps only: no waiver can reach a control. */
export async function applyWaivers<Item extends Waivable>(
  { findings, gaps }: { findings: Item[]; gaps: Gap[] },
  { tool, waivers, now }: WaiverOptions,
): Promise<Waived<Item>> {
  const result: Waived<Item> = { findings, gaps, paths: new Set(), narrowings: [], warnings: [] };
  for (const [index, waiver] of waivers.entries()) {
    const label = `waiver ${index + 1}`;
    const isOurs = (waiver.text !== undefined) === (tool === 'site-honesty');
    if (hasExpired(waiver.expires, now)) {
      if (isOurs) result.warnings.push(`${label} expired on ${waiver.expires}`);
      continue;
    }
    const covers = await coverOf(waiver);
    let used = 0;
    const keep = (isCovered: boolean, path = ''): boolean => {
      if (!isCovered) return true;
      used++;
      result.paths.add(path);
      return false;
    };
    result.findings = result.findings.filter((item) => keep(covers(item), item.finding.path));
    result.gaps = result.gaps.filter((gap) => keep(gap.sha256 !== undefined && gap.sha256 === waiver.sha256, gap.path));
    const what = `${waiver.sha256 ? 'gap' : 'finding'}${used === 1 ? '' : 's'}${waiver.sha256 ? '' : ` of rule ${waiver.rule}`}`;
    if (used > 0) result.expires = [result.expires, waiver.expires].sort()[0];
    if (used > 0) result.narrowings.push(`${label} covers ${used} ${what}: ${waiver.reason}`);
    else if (isOurs) result.warnings.push(`${label} was not used`);
  }
  return result;
}

async function coverOf(waiver: Waiver): Promise<(item: Waivable) => boolean> {
  if (waiver.rule === undefined) return () => false;
  const { default: picomatch } = await import('picomatch');
  const matchesGlob = picomatch(waiver.path ?? '**', { dot: true });
  return ({ finding, context, text }) =>
    finding.rule === waiver.rule &&
    (finding.path === waiver.path || matchesGlob(finding.path)) &&
    (waiver.text === undefined
      ? context !== undefined && slowHash(context) === waiver.context
      : text?.toLowerCase() === waiver.text.toLowerCase());
}

/** Waivers for all that can be waived, each lacking only its reason: pasted as they are, they do not validate. */
export function suggestWaivers({ findings, gaps }: { findings: Waivable[]; gaps: Gap[] }): Waiver[] {
  const waivers: Waiver[] = [];
  for (const { finding, context, text } of findings) {
    const { rule, path } = finding;
    if (context !== undefined) waivers.push({ rule, path, context: slowHash(context), reason: '' });
    else if (text !== undefined) waivers.push({ rule, text, path, reason: '' });
  }
  for (const { sha256, path } of gaps) if (sha256 !== undefined) waivers.push({ sha256, path, reason: '' });
  return [...new Map(waivers.map((waiver) => [JSON.stringify(waiver), waiver])).values()];
}
