// Node 20 runs no TypeScript, and the harness shares src/site/prove, so it is bundled first.
import { build } from 'rolldown';

const file = '.cache/mutations.mjs';
await build({ input: './scripts/mutations/main.ts', platform: 'node', external: /^[a-z](?!:)/, output: { file } });
await import(`../../${file}`);
