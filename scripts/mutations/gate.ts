import { availableParallelism } from 'node:os';
import { execa } from 'execa';
import { runTrials, type Trial, type TrialResult } from '../../src/site/prove/trials.ts';
import { belowFloor, editOf, type NamedFault } from './faults.ts';
import { judge, runTests } from './tests.ts';

/** Each lane has its own copy and baseline, which so many faults repay. */
const FAULTS_PER_LANE = 10;

const CONTROL = {
  file: 'src/results/verdict.ts',
  replace: "return 'findings';",
  test: 'test/scan/candidate.test.ts > dotfiles and ignored files are scanned',
};

/** If the first is not caught, the tests do not see the copy. If the second is, they fail whatever is planted. */
const CONTROLS = [
  { fault: { ...CONTROL, name: 'the positive control', with: '{ findings.length = 0; }' }, outcome: 'caught' },
  { fault: { ...CONTROL, name: 'the negative control', with: "return ('findings');" }, outcome: 'not-caught' },
];

function trialOf(fault: NamedFault): Trial {
  return {
    fault: { description: fault.name, edits: [editOf(fault)] },
    async run(root) {
      const script = fault.file.startsWith('src/') ? 'scripts/bundle.js' : 'scripts/build.js';
      const build = () => execa(process.execPath, [script], { cwd: root, reject: false });
      if (fault.bundled && (await build()).failed) return { isCaught: false, detail: 'the build failed' };
      return judge(fault.test, await runTests(root, [fault.test]));
    },
  };
}

function runLane(faults: readonly NamedFault[], onResult?: (result: TrialResult) => void): Promise<TrialResult[]> {
  const baseline = async (root: string): Promise<Trial[]> => {
    const tests = faults.map(({ test }) => test);
    const problems = belowFloor(faults, await runTests(root, tests));
    if (problems.length > 0) throw new Error(['The baseline is not clean.', ...problems].join('\n'));
    return faults.map(trialOf);
  };
  return runTrials('.', baseline, onResult);
}

/** Plants each fault in a copy of the working directory. Throws if a baseline or a control goes wrong. */
export async function runGate(
  faults: readonly NamedFault[],
  onResult: (result: TrialResult) => void,
): Promise<TrialResult[]> {
  const controls = await runLane(CONTROLS.map(({ fault }) => fault));
  for (const [index, { fault, outcome }] of CONTROLS.entries()) {
    const result = controls[index];
    if (result?.outcome !== outcome) throw new Error(`The gate is broken: ${fault.name} gave ${result?.outcome}.`);
  }
  const count = Math.min(availableParallelism(), Math.ceil(faults.length / FAULTS_PER_LANE));
  const lanes = Array.from({ length: count }, (_, lane) => faults.filter((_, index) => index % count === lane));
  return (await Promise.all(lanes.map((lane) => runLane(lane, onResult)))).flat();
}
