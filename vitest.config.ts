import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

/** Folders of tests that take minutes or need a system program, each run by `npm run test:NAME`. */
const APART = ['engines', 'hard', 'browser', 'guides'];

export default defineConfig(({ mode }) => ({
  test: {
    include: [APART.includes(mode) ? `test/${mode}/**/*.test.ts` : 'test/**/*.test.ts'],
    exclude: APART.includes(mode) ? [] : APART.map((name) => `test/${name}/**`),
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
