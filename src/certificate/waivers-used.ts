// What a clean verdict rests on besides the rules, recorded so that `gate` notices when it is withdrawn.
import { hash } from 'node:crypto';
import type { Config } from '../config/schema.ts';
import type { BuiltReport, FinishedScan } from '../results/build-report.ts';
import type { Mask } from '../results/mask.ts';

/** A digest of the waivers and unread scripts that a config accepts in a scan. Reasons and order make no difference. */
export function waiversDigest({ waivers, ocr }: Config): string {
  const ours = (waivers ?? []).filter(({ text }) => text === undefined);
  const meanings = ours.map(({ reason, ...waiver }) => JSON.stringify(waiver, Object.keys(waiver).sort()));
  return hash('sha256', JSON.stringify([meanings.sort(), ocr?.unreadScripts?.toSorted() ?? []]));
}

/** The digest of the config's waivers, if the run may have needed any. */
export function waiversUsed({ config, evidence }: FinishedScan, { waivedPaths }: BuiltReport): string | undefined {
  const acceptsScripts = evidence.picturesHoldText && config.ocr?.unreadScripts?.length;
  return (waivedPaths.size > 0 && config.waivers?.length) || acceptsScripts ? waiversDigest(config) : undefined;
}

/** The globs, masked, that left out something inside a file. The tree's digest does not show those. */
export function exclusionsInside({ evidence }: FinishedScan, mask: Mask): string[] | undefined {
  const globs = new Set(evidence.files.flatMap(({ excludedInside = [] }) => excludedInside));
  return globs.size > 0 ? [...globs].map((glob) => mask(glob)).sort() : undefined;
}
