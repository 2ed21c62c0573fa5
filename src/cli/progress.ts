import type { OnProgress } from '../workers/progress.ts';
import type { ReportFlags } from './program.ts';

export const isInteractive = (stream: NodeJS.WriteStream): boolean => Boolean(stream.isTTY) && !process.env.CI;

/** Before this much time and work, a forecast would be a guess. */
const FORECAST_FROM = { seconds: 3, fraction: 0.02 };

/** A line on a terminal's stderr once a scan has run for a second. It names no file, and leaves nothing behind. */
export function progressOf({ quiet }: ReportFlags): OnProgress | undefined {
  if (quiet || !isInteractive(process.stderr)) return undefined;
  const started = performance.now();
  let latest = 0;
  const draw = (): boolean =>
    process.stderr.write(`\r\x1b[K${describeProgress(latest, (performance.now() - started) / 1000)}`);
  const timer = setInterval(draw, 1000).unref();
  return (done, total, fraction) => {
    latest = Math.max(latest, fraction);
    if (done < total) return;
    clearInterval(timer);
    process.stderr.write('\r\x1b[K');
  };
}

export function describeProgress(fraction: number, seconds: number): string {
  const line = `Reading, ${Math.floor(100 * fraction)}% done in ${durationOf(seconds)}`;
  if (seconds < FORECAST_FROM.seconds || fraction < FORECAST_FROM.fraction) return line;
  return `${line}, about ${durationOf((seconds * (1 - fraction)) / fraction)} left`;
}

function durationOf(seconds: number): string {
  return seconds < 100 ? `${Math.max(1, Math.round(seconds))} s` : `${Math.round(seconds / 60)} min`;
}
