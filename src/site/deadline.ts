import { createContext, Script } from 'node:vm';
import { causeOf, Refusal } from '../refusal.ts';

const SECONDS = 30;
const CALL = new Script('work()');
let context: object | undefined;

/** Runs work that never yields, such as a pattern that backtracks, and refuses it if it does not end. */
export function withDeadline<Result>(work: () => Result, { what, remedy }: { what: string; remedy: string }): Result {
  try {
    context ??= createContext();
    return CALL.runInContext(Object.assign(context, { work }), { timeout: SECONDS * 1000 });
  } catch (error) {
    if (error instanceof RangeError) throw new Refusal('too-deep', `${what} went too deep`, remedy);
    if (causeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Refusal('timeout', `${what} took more than ${SECONDS} s`, remedy);
  }
}
