import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    globalSetup: ['test/support/announce.ts'],
    testTimeout: 300_000,
    maxWorkers: '100%',
    // The quick run loads and warms up the solver once for each worker, and not for each file.
    isolate: Boolean(process.env.TREMAUX_THOROUGH),
    // Tests run the built package as Node loads it, worker threads included.
    server: { deps: { external: [/\/dist\//] } },
  },
});
