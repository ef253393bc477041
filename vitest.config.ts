import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  oxc: { jsx: { runtime: "automatic", importSource: "hono/jsx" } },
  test: {
    include: ["{apps,packages,tests}/**/*.test.{ts,tsx}"],
    // Vitest's own choice leaves cores idle, and tests spend much of their time waiting. Each holds a database.
    maxWorkers: Math.min(availableParallelism() + 2, 8),
    // Core keeps no state outside a Core, and importing it anew for each file would cost more than many files' tests.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    coverage: { include: ["{apps,packages}/*/src/**/*.{ts,tsx}"], reporter: ["text-summary", "html"] },
  },
});
