// What a scan writes: its certificate and its line in the ledger. Each module is loaded only if it is asked for.
import type { Source } from '../candidate/candidate.ts';
import type { SelectedRun } from '../candidate/select-files.ts';
import type { KeyOptions, Keys } from '../certificate/keys.ts';
import type { Config } from '../config/schema.ts';
import { isWithin, realPath, refuseOutputInside } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import type { BuiltReport } from '../results/build-report.ts';
import type { Gap, Report } from '../results/report.ts';
import { reportOfError } from '../results/verdict.ts';
import { type ConfigOptions, loadConfigWithWaivers } from './load-config.ts';

export interface RecordOptions extends ConfigOptions, KeyOptions, Pick<Source, 'paths'> {
  /** Where to write the certificate of a clean scan. Any other outcome leaves none there, unless it is `since` and still true. */
  certificate?: string;
  /** An earlier certificate. The files that it covers unchanged are not read again. */
  since?: string;
  /** The file to record this run in. By default the one that the config names, if any. */
  ledger?: string;
}

export interface Records {
  keys: Keys;
  config: Config;
  /** Records a run that was refused or that crashed, and throws its error on. */
  rethrow(error: unknown): Promise<never>;
  /** Records and reports a run that these gaps kept from starting. */
  notStarted(gaps: Gap[]): Promise<Report>;
  finish(run: SelectedRun, built: BuiltReport, report: Report): Promise<void>;
}

const loadStore = () => import('../certificate/store.ts');

/** Removes an older certificate before anything else can fail, and loads the keys. */
async function prepareCertificate({ paths = [], certificate, since, key, publicKey }: RecordOptions): Promise<Keys> {
  if (certificate !== undefined) {
    refuseOutputInside(certificate, paths, 'the certificate');
    (await loadStore()).withdrawCertificate(certificate, [since]);
  } else if (key !== undefined) throw new Refusal('usage', '--key has nothing to sign', 'Add --certificate FILE.');
  if (key === undefined && publicKey === undefined) return {};
  if (typeof key === 'string' && paths.some((path) => isWithin(realPath(key), realPath(path))))
    throw new Refusal('bad-key', 'the private key lies in what is being checked', 'Move it out before you publish.');
  return (await import('../certificate/keys.ts')).loadKeys({ key, publicKey });
}

export async function prepareRecords(options: RecordOptions): Promise<Records> {
  const { certificate, paths = [] } = options;
  const keys = await prepareCertificate(options);
  const config = await loadConfigWithWaivers(options);
  const ledger = options.ledger ?? config.ledger;
  if (ledger !== undefined) refuseOutputInside(ledger, paths, 'the ledger');

  async function record(report: Report, finished?: { run: SelectedRun; built: BuiltReport }): Promise<Report> {
    if (ledger === undefined) return report;
    const { recordRun } = await import('../ledger/record-run.ts');
    await recordRun(ledger, report, finished && { ...finished, key: keys.signing });
    return report;
  }

  /** A run is clean only if both its certificate and its line are written, so either failure undoes the other. */
  async function certify(file: string, run: SelectedRun, built: BuiltReport, report: Report): Promise<void> {
    try {
      await (await import('../certificate/issue.ts')).issueCertificate(file, run, built, keys.signing);
    } catch (error) {
      await record(reportOfError('leak-sweep', error), { run, built });
      throw error;
    }
    await record(report, { run, built }).catch(async (error: unknown) => {
      (await loadStore()).withdrawCertificate(file, []);
      throw error;
    });
  }

  return {
    keys,
    config,
    async rethrow(error) {
      await record(reportOfError('leak-sweep', error));
      throw error;
    },
    notStarted: (gaps) => record({ ...reportOfError('leak-sweep', undefined), gaps, notAsked: ['names', 'secrets'] }),
    async finish(run, built, report) {
      if (certificate !== undefined && report.verdict === 'clean') return certify(certificate, run, built, report);
      if (certificate !== undefined)
        (await import('../certificate/withdraw-disproved.ts')).withdrawIfDisproved(certificate, run, built);
      await record(report, { run, built });
    },
  };
}
