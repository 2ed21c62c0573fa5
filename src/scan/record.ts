import { linksDigest, registryDigest, treeDigest } from '../certificate/digests.ts';
import { actor, appendLine, type Covered, runLine } from '../ledger/write.ts';
import { NAMES_NOT_CHECKED } from '../report/words.ts';
import { reportOfError } from '../verdict/decide.ts';
import type { Report } from '../verdict/report.ts';
import type { Assessment, Run } from './assess.ts';
import { createMask } from './mask.ts';

export interface Recorder {
  run(run: Run, report: Report, assessment: Assessment): Promise<void>;
  refusal(error: unknown): void;
}

/** A shard, or a range of history alone, names no tree, and so never opens the gate. */
async function coveredBy(
  { candidate, evidence, registry: { rules } }: Run,
  { waiversExpire }: Assessment,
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
    async run(run, report, assessment) {
      // Without a registry there is no telling which words are safe to keep.
      if (run.registry.rules.length === 0)
        appendLine(ledger, runLine({ ...report, narrowings: [NAMES_NOT_CHECKED] }, {}));
      else appendLine(ledger, runLine(report, await coveredBy(run, assessment)));
    },
    refusal: (error) => appendLine(ledger, runLine(reportOfError('leak-sweep', error), {})),
  };
}
