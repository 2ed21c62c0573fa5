import { linksDigest } from '../certificate/digests.ts';
import { type KeyOptions, type Keys, loadKeys } from '../certificate/keys.ts';
import { openCertificate } from '../certificate/open.ts';
import { mergeShards } from '../certificate/shards.ts';
import type { Predicate } from '../certificate/statement.ts';
import { withdrawCertificate, writeCertificate } from '../certificate/store.ts';
import { RESCAN } from '../certificate/types.ts';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import { appendLine, type Covered, runLine } from '../ledger/write.ts';
import { Refusal } from '../refusal.ts';
import { count } from '../report/words.ts';
import type { Report } from '../results/report.ts';
import { conclude } from '../results/verdict.ts';
import { hasExpired } from '../results/waivers.ts';

export interface MergeOptions extends KeyOptions {
  /** The certificate of each shard. */
  shards: readonly string[];
  /** Where to write the certificate of the whole tree. Any other outcome leaves none there. */
  certificate: string;
  config?: Config | string;
  ledger?: string;
}

function reportOf({ tree, controls, narrowings, notAsked }: Predicate, shards: number, { trusted }: Keys): Report {
  return conclude({
    tool: 'leak-sweep',
    findings: [],
    gaps: [],
    controls: { ...controls, missing: [] },
    coverage: { files: tree.files, shards },
    summary: `the tree is covered by ${count(shards, 'shards')} (${count(tree.files, 'files')})`,
    narrowings,
    notAsked: [...notAsked, ...(trusted ? [] : ['who issued the shards (they were not checked against a key)'])],
    warnings: [],
  });
}

/** The line names the build that scanned the shards, not the one that joins them. */
function coveredBy({ tool, tree, registry, engines, options, history, waivers, excluded }: Predicate): Covered {
  return {
    build: tool.build,
    tree: tree.dirHash1,
    links: linksDigest(tree),
    rules: registry.scrypt,
    pepperedRules: registry.peppered,
    engines: engines.map(({ name }) => name),
    ocrLanguages: options.ocrLanguages,
    history: history && { commits: history.commits },
    waivers: waivers?.digest,
    excludedInside: excluded.inside,
    expires: waivers?.expires,
  };
}

function refuseExpired({ waivers }: Predicate, now: Date): void {
  if (!hasExpired(waivers?.expires, now)) return;
  const message = `a shard rests on a waiver or allow entry that expired on ${waivers?.expires}`;
  throw new Refusal('waiver-expired', message, RESCAN);
}

/** Issues one certificate for a tree whose shards were all clean. Any reason not to is thrown. */
export async function merge(options: MergeOptions): Promise<Report> {
  const { certificate } = options;
  withdrawCertificate(certificate, options.shards);
  const keys = await loadKeys(options);
  const ledger = options.ledger ?? (await loadConfig(options.config)).ledger;
  const now = new Date();
  const shards = options.shards.map((file, index) => openCertificate(file, keys.trusted, `certificate ${index + 1}`));
  const statement = mergeShards(shards, now);
  refuseExpired(statement.predicate, now);
  const report = reportOf(statement.predicate, shards.length, keys);
  writeCertificate(certificate, statement, keys.signing);
  try {
    if (ledger !== undefined) appendLine(ledger, runLine(report, coveredBy(statement.predicate)));
  } catch (error) {
    withdrawCertificate(certificate, []);
    throw error;
  }
  return report;
}
