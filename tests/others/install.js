// Installs the tools that package-lock.json pins, unless they are there already. An argument names another such folder.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(process.argv[2] ?? ".", import.meta.url)));

const stamp = "node_modules/.package-lock.json";
if (!existsSync(stamp) || statSync(stamp).mtimeMs < statSync("package-lock.json").mtimeMs) {
  // Errors only: npm would warn that they want a newer Node, which is found for them when they run.
  const command = "npm ci --prefix . --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error";
  process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
}
