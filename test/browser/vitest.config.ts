import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/browser/**/*.test.ts'],
    setupFiles: 'test/support/isolate.ts',
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
