const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Innermost first, so that a program is stopped before its folder goes. */
const pending: (() => void)[] = [];

function listen(how: 'prependListener' | 'off'): void {
  process[how]('exit', cleanAll);
  for (const signal of SIGNALS) process[how](signal, interrupt);
}

function cleanAll(): void {
  listen('off');
  for (const clean of pending.splice(0)) clean();
}

/** The signal then has the effect that it would have had: a host's own handler decides, or else the process ends. */
function interrupt(signal: NodeJS.Signals): void {
  cleanAll();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

/**
 * Runs `clean` when the work ends, and before that if the process exits or is interrupted, so it must bear being run
 * twice. No handler stays installed afterwards.
 */
export async function withCleanup<Result>(clean: () => void, work: () => Promise<Result>): Promise<Result> {
  if (pending.unshift(clean) === 1) listen('prependListener');
  try {
    return await work();
  } finally {
    clean();
    if (pending.includes(clean)) pending.splice(pending.indexOf(clean), 1);
    if (pending.length === 0) listen('off');
  }
}
