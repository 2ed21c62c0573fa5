import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

/** As for `npm test`, but with every suite, and leaving dist/ as it is: most faults need no new bundle. */
export default defineConfig((environment) => ({
  test: { ...base(environment).test, exclude: [], globalSetup: [], maxWorkers: 1 },
}));
