import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The full path of the first of these programs that is installed. */
export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Whether tests that need a program can run. It says so when they cannot, and in CI that is a failure. */
export function foundOrSkipped(program: string, path: string | undefined): boolean {
  if (path) return true;
  if (process.env.CI === "true") throw new Error(`${program} is not installed, and no test may be skipped in CI.`);
  process.stderr.write(`${program} is not installed: the tests that need it are skipped.\n`);
  return false;
}
