import type { ReportFlags } from './program.ts';

export const isInteractive = (stream: NodeJS.WriteStream): boolean => Boolean(stream.isTTY) && !process.env.CI;

/** A count on a terminal's stderr once a scan has run for a second. It names no file, and leaves nothing behind. */
export function progressOf({ quiet }: ReportFlags): ((done: number, total: number) => void) | undefined {
  if (quiet || !isInteractive(process.stderr)) return undefined;
  const started = performance.now();
  let line = 'Reading';
  const draw = (): boolean =>
    process.stderr.write(`\r\x1b[K${line}, ${Math.round((performance.now() - started) / 1000)} s`);
  const timer = setInterval(draw, 1000).unref();
  return (done, total) => {
    line = `Reading, ${Math.floor((100 * done) / total)}% of the files done`;
    if (done < total) return;
    clearInterval(timer);
    process.stderr.write('\r\x1b[K');
  };
}
