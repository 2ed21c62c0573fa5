import { linksDigest, registryDigest, treeDigest } from '../certificate/digests.ts';
import { NAMES_NOT_CHECKED } from '../report/words.ts';
import type { BuiltReport, FinishedScan } from '../results/build-report.ts';
import { createMask } from '../results/mask.ts';
import type { Report } from '../results/report.ts';
import { reportOfError } from '../results/verdict.ts';
import { actor, appendLine, type Covered, runLine } from './write.ts';

export interface Recorder {
  run(run: FinishedScan, report: Report, built: BuiltReport): Promise<void>;
  refusal(error: unknown): void;
}

/** A shard, or a range of history alone, names no tree, and so never opens the gate. */
async function coveredBy(
  { candidate, evidence, registry: { rules } }: FinishedScan,
  { waiversExpire }: BuiltReport,
): Promise<Covered> {
  const files = candidate.entries.filter(({ past }) => !past).length;
  const tree = files > 0 && evidence.files.length === files ? treeDigest(evidence.files) : undefined;
  const [digest, mask] = await Promise.all([tree && registryDigest(rules, tree), createMask(rules, evidence.secrets)]);
  const who = actor();
  return {
    who: who && mask(who),
    commit: candidate.commit,
    ...(tree && { tree, links: linksDigest(candidate), rules: digest, expires: waiversExpire }),
    engines: evidence.engines.map(({ name }) => name),
  };
}

export function recorderFor(ledger: string): Recorder {
  return {
    async run(run, report, built) {
      // Without a registry there is no telling which words are safe to keep.
      if (run.registry.rules.length === 0)
        appendLine(ledger, runLine({ ...report, narrowings: [NAMES_NOT_CHECKED] }, {}));
      else appendLine(ledger, runLine(report, await coveredBy(run, built)));
    },
    refusal: (error) => appendLine(ledger, runLine(reportOfError('leak-sweep', error), {})),
  };
}
