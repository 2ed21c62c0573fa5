import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FOLDER } from './inputs.js';

/** A contender that takes longer than this is timed once: cold caches and noise are a small part of such a run. */
const SLOW_SECONDS = 4;

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Runs one whole process under GNU time, which gives its processor time and peak memory. */
function runOnce({ command, exits = [0], cwd = FOLDER }) {
  const usageFile = join(FOLDER, 'usage.txt');
  const started = performance.now();
  const { status, error } = spawnSync('time', ['-q', '-f', '%U %S %M', '-o', usageFile, ...command], {
    cwd,
    stdio: 'ignore',
  });
  const seconds = (performance.now() - started) / 1000;
  if (error) throw new Error('GNU time is needed on the PATH');
  if (status === 127) return { failure: 'not installed' };
  // A tool that stops early is fast, so a time counts only with the exit code of a finished scan.
  if (!exits.includes(status)) return { failure: `exit ${status}` };
  const [user, system, kilobytes] = readFileSync(usageFile, 'utf8').split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: kilobytes / 1024 };
}

/** Times each contender, in turns so that all meet the same machine, after one run to warm the caches. */
export function measure(contenders, rounds) {
  const results = contenders.map((contender) => ({ contender, first: runOnce(contender), repeats: [] }));
  const quick = results.filter(({ first }) => first.seconds < SLOW_SECONDS);
  for (let round = 0; round < rounds; round++) {
    for (const { contender, repeats } of quick) repeats.push(runOnce(contender));
  }
  return results.map(({ contender, first, repeats }) => {
    const runs = repeats.length > 0 ? repeats : [first];
    const failure = runs.find((run) => run.failure)?.failure;
    if (failure) return { ...contender, failure };
    return {
      ...contender,
      runs: runs.length,
      seconds: median(runs.map((run) => run.seconds)),
      cpuSeconds: median(runs.map((run) => run.cpuSeconds)),
      megabytes: Math.max(...runs.map((run) => run.megabytes)),
    };
  });
}
