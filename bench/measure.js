import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FOLDER } from './inputs.js';

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Runs one whole process under GNU time, which gives its peak memory. */
function runOnce({ command, exits = [0] }) {
  const memoryFile = join(FOLDER, 'memory.txt');
  const started = performance.now();
  const { status, error } = spawnSync('time', ['-q', '-f', '%M', '-o', memoryFile, ...command], {
    cwd: FOLDER,
    stdio: 'ignore',
  });
  const seconds = (performance.now() - started) / 1000;
  if (error) throw new Error('GNU time is needed on the PATH');
  if (status === 127) return { failure: 'not installed' };
  // A tool that stops early is fast, so a time counts only with the exit code of a finished scan.
  if (!exits.includes(status)) return { failure: `exit ${status}` };
  return { seconds, megabytes: Number(readFileSync(memoryFile, 'utf8')) / 1024 };
}

/** Times each contender, in turns so that all meet the same machine, after one run to warm the caches. */
export function measure(contenders, runs) {
  const results = contenders.map((contender) => ({ contender, warmUp: runOnce(contender), runs: [] }));
  for (let round = 0; round < runs; round++) {
    for (const result of results) {
      const isSlow = result.warmUp.seconds > 8 && round > 0;
      if (!result.warmUp.failure && !isSlow) result.runs.push(runOnce(result.contender));
    }
  }
  return results.map(({ contender: { name }, warmUp, runs }) => {
    const failure = [warmUp, ...runs].find((run) => run.failure)?.failure;
    if (failure) return { name, failure };
    return {
      name,
      seconds: median(runs.map((run) => run.seconds)),
      megabytes: Math.max(...runs.map((run) => run.megabytes)),
    };
  });
}
