import { availableParallelism } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";

/** These run the same whichever database is named, so a run on PostgreSQL leaves them out. */
const SAME_ON_BOTH = [
  "apps/desktop/**",
  "packages/{files,markdown,sandbox,slack}/**",
  "packages/db/src/{embedded,postgres}/**",
  "tests/{chaos,scripts,gateway/cli}/**",
  "**/*.browser.test.ts",
  "apps/gateway/src/pages/**",
];

export default defineConfig({
  oxc: { jsx: { runtime: "automatic", importSource: "hono/jsx" } },
  test: {
    include: ["{apps,packages,tests}/**/*.test.{ts,tsx}"],
    exclude: [...configDefaults.exclude, ...(process.env.TEST_DATABASE_URL ? SAME_ON_BOTH : [])],
    // Vitest's own choice leaves a core idle, and tests spend much of their time waiting. Each holds a database.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    // Core keeps no state outside a Core, and importing it anew for each file would cost more than many files' tests.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    coverage: { include: ["{apps,packages}/*/src/**/*.{ts,tsx}"], reporter: ["text-summary", "html"] },
  },
});
