import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./database.ts";

/** Copies the work tree as a fresh clone would have it: nothing installed, nothing built. */
export function copySource(to: string): void {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const path of execFileSync("git", args, { cwd: ROOT, encoding: "utf8" }).split("\0")) {
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(to, path));
  }
}
