import { existsSync } from 'node:fs';
import { loadConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import { readUserFile } from '../io/read.ts';
import { Refusal } from '../refusal.ts';
import { type Line, lineSchema } from './line.ts';
import { isLedger, NOT_A_LEDGER } from './write.ts';

export interface LedgerOptions {
  /** The ledger's file. By default the one that the config names. */
  ledger?: string;
  config?: Config | string;
}

export interface Ledger {
  /** Oldest first. */
  lines: Line[];
  /** The numbers of the lines that could not be read, such as one that a crash cut short. */
  damaged: number[];
}

export async function ledgerFile({ ledger, config }: LedgerOptions): Promise<string> {
  const file = ledger ?? (await loadConfig(config)).ledger;
  if (file !== undefined) return file;
  throw new Refusal('no-ledger', 'no ledger is set', 'Add "ledger: FILE" to leak-sweep.yaml, or pass --ledger FILE.');
}

function parseLine(text: string): Line | undefined {
  try {
    return lineSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** A ledger that does not exist yet records nothing. */
export async function readLedger(options: LedgerOptions = {}): Promise<Ledger> {
  const file = await ledgerFile(options);
  const text = existsSync(file) ? readUserFile(file, { label: 'the ledger', reason: 'bad-ledger' }) : '';
  if (!isLedger(text)) throw NOT_A_LEDGER;
  const ledger: Ledger = { lines: [], damaged: [] };
  for (const [index, row] of text.split('\n').entries()) {
    if (row.trim() === '') continue;
    const line = parseLine(row);
    if (line) ledger.lines.push(line);
    else ledger.damaged.push(index + 1);
  }
  // Merging two branches' ledgers can leave their lines out of order.
  ledger.lines.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  return ledger;
}
