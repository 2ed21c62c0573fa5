import { linksDigest } from '../certificate/digests.ts';
import { type KeyOptions, loadKeys } from '../certificate/keys.ts';
import { openCertificate } from '../certificate/open.ts';
import { mergeShards } from '../certificate/shards.ts';
import { withdrawCertificate, writeCertificate } from '../certificate/store.ts';
import { RESCAN } from '../certificate/types.ts';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import { appendLine, runLine } from '../ledger/write.ts';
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

/** Issues one certificate for a tree whose shards were all clean. Any reason not to is thrown. */
export async function merge(options: MergeOptions): Promise<Report> {
  withdrawCertificate(options.certificate, options.shards);
  const { signing, trusted } = await loadKeys(options);
  const ledger = options.ledger ?? (await loadConfig(options.config)).ledger;
  const now = new Date();
  const shards = options.shards.map((file, index) => openCertificate(file, trusted, `certificate ${index + 1}`));
  const statement = mergeShards(shards, now);
  const { tree, registry, engines, waivers, controls, narrowings, notAsked } = statement.predicate;
  if (hasExpired(waivers?.expires, now))
    throw new Refusal('waiver-expired', `a shard rests on a waiver that expired on ${waivers?.expires}`, RESCAN);

  const report = conclude({
    tool: 'leak-sweep',
    findings: [],
    gaps: [],
    controls: { ...controls, missing: [] },
    coverage: { files: tree.files, shards: shards.length },
    summary: `the tree is covered by ${count(shards.length, 'shards')} (${count(tree.files, 'files')})`,
    narrowings,
    notAsked: [...notAsked, ...(trusted ? [] : ['who issued the shards (they were not checked against a key)'])],
    warnings: [],
  });
  if (ledger !== undefined) {
    const covered = {
      tree: tree.dirHash1,
      links: linksDigest(tree),
      rules: registry.scrypt,
      expires: waivers?.expires,
    };
    appendLine(ledger, runLine(report, { ...covered, engines: engines.map(({ name }) => name) }));
  }
  writeCertificate(options.certificate, statement, signing);
  return report;
}
