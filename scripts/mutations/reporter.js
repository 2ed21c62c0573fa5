// Vitest's JSON report gives a failure's stack alone, which does not tell an assertion from a crash or a time-out.
import { writeFileSync } from 'node:fs';

/** fast-check wraps what a property throws. */
const kindOf = (error) =>
  error.name !== 'AssertionError' && error.cause ? kindOf(error.cause) : (error.name ?? 'Error');

export default class Reporter {
  onTestRunEnd(modules) {
    const cases = modules.flatMap((module) =>
      [...module.children.allTests()].map((test) => {
        const { state, errors = [] } = test.result();
        const status = state === 'pending' ? 'skipped' : state;
        return { trail: [module.relativeModuleId, test.fullName], status, errors: errors.map(kindOf) };
      }),
    );
    writeFileSync(process.env.CASES_FILE, JSON.stringify(cases));
  }
}
