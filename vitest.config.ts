import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

/** The tests that take minutes or need a system program, each suite run by `npm run test:NAME`. */
const SUITES: Record<string, string[]> = {
  git: ['test/gate/{git,ledger,ranges,shards}.test.ts', 'test/wiring/{action,hooks}.test.ts'],
  engines: ['test/engines/**/*.test.ts'],
  hard: ['test/hard/**/*.test.ts'],
  browser: ['test/browser/**/*.test.ts'],
  guides: ['test/guides/**/*.test.ts'],
};

export default defineConfig(({ mode }) => ({
  test: {
    include: SUITES[mode] ?? ['test/**/*.test.ts'],
    exclude: mode in SUITES ? [] : Object.values(SUITES).flat(),
    globalSetup: ['test/support/build.ts'],
    setupFiles: ['test/support/seed.ts', 'test/support/restore-spies.ts'],
    maxWorkers: '100%',
    // Loading src/ anew for each file would take a third of the time. In return no test may leave a spy or stub behind.
    isolate: false,
    unstubEnvs: true,
    unstubGlobals: true,
    experimental: { fsModuleCache: true, fsModuleCachePath: resolve('.cache/transforms') },
    env: {
      // The pepper of short registries is kept here, not in the developer's home folder.
      XDG_STATE_HOME: resolve('.cache/state'),
      // No test opens a connection, and loading certificates would slow the start of every command.
      NODE_EXTRA_CA_CERTS: '',
    },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
