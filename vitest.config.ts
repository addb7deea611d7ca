import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/clients/**', 'test/browser/**', 'test/fixtures/**'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/isolate.ts',
    // Loading the source afresh for each file, on all cores but one, doubles the time.
    isolate: false,
    maxWorkers: '100%',
    // Keeps the transformed source between runs.
    experimental: { fsModuleCache: true },
    // Most tests start real processes, and a busy machine must not fail them.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
