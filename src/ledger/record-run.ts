import { hash, type KeyObject } from 'node:crypto';
import type { SelectedRun } from '../candidate/select-files.ts';
import { buildDigest } from '../certificate/build-digest.ts';
import { linksDigest, treeDigest } from '../certificate/digests.ts';
import { registryDigest, storable } from '../certificate/secret-digest.ts';
import { exclusionsInside, waiversUsed } from '../certificate/waivers-used.ts';
import { NAMES_NOT_CHECKED } from '../report/words.ts';
import type { BuiltReport } from '../results/build-report.ts';
import { createMask, type Mask } from '../results/mask.ts';
import type { Report } from '../results/report.ts';
import { actor, appendLine, type Covered, runLine } from './write.ts';

/** A shard, a range of history alone or the changed files alone are no whole tree, and so never open the gate. */
function wholeTreeOf({ candidate, evidence }: SelectedRun): string | undefined {
  const files = candidate.entries.filter(({ past }) => !past).length;
  return files > 0 && evidence.files.length === files && !candidate.isPartial ? treeDigest(evidence.files) : undefined;
}

function historyOf({ candidate: { history } }: SelectedRun, mask: Mask): Covered['history'] {
  return history && { commits: history.commits, range: hash('sha256', mask(history.range)) };
}

async function coveredBy(run: SelectedRun, built: BuiltReport, key: KeyObject | undefined): Promise<Covered> {
  const { candidate, evidence, registry, settings } = run;
  const tree = wholeTreeOf(run);
  const [digest, mask] = await Promise.all([
    tree === undefined ? undefined : registryDigest(registry, tree, key).then(storable),
    createMask(registry.rules, evidence.secrets),
  ]);
  const who = actor();
  return {
    who: who && mask(who),
    commit: candidate.commit,
    engines: evidence.engines.map(({ name }) => name),
    ...(digest && {
      build: buildDigest(),
      tree,
      links: linksDigest(candidate),
      rules: digest.scrypt,
      pepperedRules: digest.peppered,
      ocrLanguages: [...(settings.ocr?.languages ?? [])],
      history: historyOf(run, mask),
      waivers: waiversUsed(run, built),
      excludedInside: exclusionsInside(run, mask),
      expires: built.waiversExpire,
    }),
  };
}

/** Appends a scan's line. Without `finished`, the scan stopped before it had read its files. */
export async function recordRun(
  ledger: string,
  report: Report,
  finished?: { run: SelectedRun; built: BuiltReport; key?: KeyObject },
): Promise<void> {
  if (!finished) appendLine(ledger, runLine(report, {}));
  // Without a registry nothing can be masked, so no text of the user's is recorded.
  else if (finished.run.registry.rules.length === 0)
    appendLine(ledger, runLine({ ...report, narrowings: [NAMES_NOT_CHECKED] }, {}));
  else appendLine(ledger, runLine(report, await coveredBy(finished.run, finished.built, finished.key)));
}
