import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** Starts the Chromium that is on the PATH. Its sandbox cannot run as root, as in a CI container. */
export function launchChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = folders.flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)));
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error('There is no chromium on the PATH. Install it: apt-get install chromium');
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0 });
}
