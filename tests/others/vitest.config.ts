import { defineConfig } from "vitest/config";
import { common } from "../../vitest.config.ts";

/** These files end in `.check.ts`, so that `npm test` needs none of their tools. */
export default defineConfig({
  ...common,
  test: { ...common.test, include: ["tests/others/*.check.ts"], testTimeout: 180_000 },
});
