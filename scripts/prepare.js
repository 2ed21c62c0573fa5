// Builds the package with its declarations, for `npm pack` and for an install from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';

const node = (...args) => execFileSync(process.execPath, args, { stdio: ['ignore', 2, 2] });

// In a global install from git, as pre-commit makes, npm passes --global on to the install of the build's tools, and so
// leaves them out.
if (!existsSync('node_modules/typescript'))
  node(
    process.env.npm_execpath,
    'ci',
    '--global=false',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  );

node('scripts/build.js');
// The declarations refer to zod's, which is why zod is a dependency although it is bundled.
node('node_modules/typescript/bin/tsc');
writeFileSync('dist/types/package.json', '{ "type": "module" }\n');
