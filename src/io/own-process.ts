// A V8 flag holds for the whole process. The commands may set one, and the library must leave its caller's alone.
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';

const KEY = 'leak-sweep owns this process';

export function claimProcess(): void {
  setEnvironmentData(KEY, true);
}

/** True on every thread of a command. */
export function ownsProcess(): boolean {
  return getEnvironmentData(KEY) === true;
}
