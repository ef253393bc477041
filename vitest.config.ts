import { availableParallelism } from "node:os";
import { defaultExclude, defineConfig } from "vitest/config";

const END_TO_END = "{apps,packages,tests}/**/*.e2e.test.{ts,tsx}";

/** What every suite shares. */
export const common = defineConfig({
  oxc: { jsx: { runtime: "automatic", importSource: "hono/jsx" } },
  test: {
    // Each worker imports the product and starts a database, so one more than the cores is enough to fill the waits.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    // Core keeps no state outside a Core, and importing it anew for each file would cost more than many files' tests.
    isolate: false,
    // Both save CPU: rarer collections of garbage, and no second compilation of the database's WebAssembly.
    execArgv: ["--max-semi-space-size=64", "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"],
    setupFiles: ["tests/support/each-test.ts"],
    experimental: { fsModuleCache: true },
    unstubEnvs: true,
    restoreMocks: true,
    expect: { poll: { timeout: 30_000 } },
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});

const suite = (test) => ({ ...common, test: { ...common.test, ...test } });

export default defineConfig({
  test: {
    projects: [
      suite({
        name: "quick",
        include: ["{apps,packages,tests}/**/*.test.{ts,tsx}"],
        exclude: [...defaultExclude, END_TO_END],
        // This suite needs nothing but Node, so it can find no other program.
        env: { PATH: "" },
      }),
      suite({ name: "e2e", include: [END_TO_END] }),
    ],
    coverage: { include: ["{apps,packages}/*/src/**/*.{ts,tsx}"], reporter: ["text-summary", "html"] },
  },
});
