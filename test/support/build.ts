import { execFileSync } from 'node:child_process';

/** The commands and the worker threads run from dist/, so every test run starts with a fresh bundle. */
export default function setup() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}
