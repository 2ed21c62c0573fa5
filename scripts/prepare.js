// Builds the package with its declarations, for `npm pack` and for an install from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';

const node = (...args) => execFileSync(process.execPath, args, { stdio: ['ignore', 2, 2] });

// Here npm would report success and leave a link to a temporary clone, which it then removes.
const { _PACOTE_NO_PREPARE_: isFromGit, npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (isFromGit && isGlobal === 'true' && copies !== 'true') {
  console.error('To install leak-sweep globally from a git URL, add --install-links.');
  process.exit(1);
}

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
