// Builds the pinned engines into .cache/engines, unless the same pins were built there before. Needs Go.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const GOBIN = fileURLToPath(new URL('../.cache/engines', import.meta.url));
const MODULE = fileURLToPath(new URL('../test/engines/tools', import.meta.url));

const INSTALLS = {
  // Without the tag, which its releases have, Gitleaks is five times slower.
  gitleaks: ['-tags', 'gore2regex', 'github.com/zricethezav/gitleaks/v8@v8.30.1'],
  betterleaks: ['github.com/betterleaks/betterleaks@v1.10.1'],
  // It needs replace lines, which only a module of ours can give.
  trufflehog: ['tool'],
};

const pins = hash('sha256', JSON.stringify(INSTALLS) + readFileSync(join(MODULE, 'go.mod')));
const stamp = join(GOBIN, 'pins');
if (existsSync(stamp) && readFileSync(stamp, 'utf8') !== pins) rmSync(GOBIN, { recursive: true });

for (const [name, args] of Object.entries(INSTALLS)) {
  if (existsSync(join(GOBIN, process.platform === 'win32' ? `${name}.exe` : name))) continue;
  console.log(`Building ${name}. The first build of all three takes about ten minutes.`);
  execFileSync('go', ['install', ...args], { cwd: MODULE, env: { ...process.env, GOBIN }, stdio: 'inherit' });
}
writeFileSync(stamp, pins);
