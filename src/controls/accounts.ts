import { type InputAccount, shortfallOf } from '../extract/input-account.ts';
import { digits } from '../report/numbers.ts';
import type { Controls } from '../results/report.ts';
import { tally } from './tally.ts';

/** An account that did not add up on the thread that kept it. */
export interface OpenAccount extends InputAccount {
  reader: string;
  /** The way to the file inside the file on disk. It is empty for that file itself, which threads may share. */
  location: string;
}

/** One control for each account of a file on disk, after the shares of all threads are put together. */
export function checkAccounts(controls: Controls, subject: string, accounts: readonly OpenAccount[]): void {
  const joined = new Map<string | number, OpenAccount>();
  for (const [index, account] of accounts.entries()) {
    const key = account.location === '' ? `${account.reader} ${account.unit}` : index;
    const { total = 0, covered = [] } = joined.get(key) ?? {};
    joined.set(key, { ...account, total: Math.max(total, account.total), covered: [...covered, ...account.covered] });
  }
  for (const account of joined.values()) {
    const { unit, total, location } = account;
    const shortfall = shortfallOf(account);
    const file = [subject, location].filter(Boolean).join(' > ');
    tally(
      controls,
      1,
      Number(shortfall === 0),
      () =>
        `${digits(shortfall)} of the ${digits(total)} ${unit} of ${file} were neither searched nor reported as a gap`,
    );
  }
}
