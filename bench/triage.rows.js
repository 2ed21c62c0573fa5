// What a review costs on top of a scan: the reports of 5,000 findings, and 1,000 waivers that accept as many names.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { once, rules } from './inputs.js';
import * as tools from './tools.js';

const NAMES = 1000;

/** So many pages, each of which mentions every name once. */
const pages = (count) =>
  once(`mentions-${count}`, (path) => {
    const names = readFileSync(rules(NAMES).list, 'utf8').trim().split('\n');
    mkdirSync(path);
    for (let page = 0; page < count; page++)
      writeFileSync(join(path, `${page}.txt`), names.map((name) => `Case ${page} was for ${name}.\n`).join(''));
  });

const scan = (name, path, exit, ...flags) => ({
  ...tools.leakSweep(path, rules(NAMES), ...flags),
  name,
  exits: [exit],
});

const waivers = () =>
  once('waivers.json', (path) => {
    const [program, ...words] = scan('', pages(1), 1, '--suggest-waivers', '--format', 'json').command;
    const { suggestedWaivers } = JSON.parse(spawnSync(program, words, { maxBuffer: 1 << 26 }).stdout);
    writeFileSync(
      path,
      JSON.stringify({ waivers: suggestedWaivers.map((waiver) => ({ ...waiver, reason: 'Public' })) }),
    );
  });

export const ROWS = {
  waivers: {
    title: '1,000 findings of 1,000 names',
    contenders: () => [scan('with 1,000 waivers', pages(1), 0, '--waivers', waivers()), scan('with none', pages(1), 1)],
  },
  reports: {
    title: '5,000 findings of 1,000 names',
    contenders: () => [
      scan('the review page', pages(5), 1, '--reveal', '--format', 'html'),
      scan('the text report', pages(5), 1),
      scan('the verdict alone', pages(5), 1, '--quiet'),
    ],
  },
};
