import { defineConfig } from 'vitest/config';

/** These need the real engines, which take minutes to build, so only `npm run test:engines` runs them. */
const ENGINE_TESTS = 'test/engines/**/*.test.ts';

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'engines' ? ENGINE_TESTS : 'test/**/*.test.ts'],
    exclude: mode === 'engines' ? [] : [ENGINE_TESTS],
    globalSetup: ['test/support/build.ts'],
    setupFiles: ['test/support/seed.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
