import { defineConfig } from "vitest/config";
import { common } from "../../vitest.config.ts";

/** These files end in `.check.ts`, so that `npm test` needs neither client. */
export default defineConfig({
  ...common,
  test: { ...common.test, include: ["tests/clients/*.check.ts"], testTimeout: 300_000 },
});
