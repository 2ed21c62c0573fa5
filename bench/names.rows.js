// A real list of organisations against the site: everyday words, short names and derived forms all cost time.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { installed, site, writeRules } from './inputs.js';
import * as tools from './tools.js';

/** The first 2,000 holders of a block of MAC addresses, from the IEEE's public register in Debian's ieee-data. */
function realNames() {
  const rows = parse(readFileSync(installed('/usr/share/ieee-data/oui.csv', 'ieee-data')), { columns: true });
  const names = rows
    .map((row) => row['Organization Name'].trim())
    .filter((name) => /^[A-Za-z][\w ,.&-]{2,}$/.test(name))
    .map((name) => name.replace(/,(?! )/g, ', '));
  return writeRules('real-names', [...new Set(names)].slice(0, 2000));
}

/** BENCH_BEFORE names the leak-sweep.js of another build, to time beside this one. */
function otherBuild({ command: [node, , ...words] }) {
  const program = process.env.BENCH_BEFORE;
  return program ? [{ name: 'the other build', command: [node, program, ...words], exits: [1] }] : [];
}

export const ROWS = {
  'real-names': {
    title: 'The site, 2,000 real names, no OCR',
    contenders() {
      const ours = { ...tools.leakSweep(site(), realNames(), '--no-ocr'), exits: [1] };
      return [ours, ...otherBuild(ours)];
    },
  },
};
