#!/usr/bin/env node
import { explain } from "./cli/output.ts";
import { createProgram } from "./cli/program.ts";

// The reader has gone, as with `belay export | head`.
process.stdout.on("error", () => process.exit(1));

try {
  await createProgram().parseAsync();
} catch (error) {
  console.error(`belay: ${explain(error)}`);
  process.exitCode = 1;
}
