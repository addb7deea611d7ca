import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/clients/**/*.test.ts'],
    globalSetup: ['test/support/build.ts', 'test/clients/rig/install-clients.ts'],
    setupFiles: 'test/support/isolate.ts',
    // Each client is a large program: one at a time, with room for a slow machine.
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
