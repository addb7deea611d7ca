import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/hosts/**', 'test/browser/**', 'test/fixtures/**'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/isolate.ts',
    // Most tests start real processes, and a busy machine must not fail them.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
