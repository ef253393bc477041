// Installs what is missing. It runs in a bare clone, so it imports only Node.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const packagesIn = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {});
const installed = packagesIn("node_modules/.package-lock.json");
const missing = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) =>
    path.includes("node_modules/") && !optional && installed[path]?.version !== version,
);

if (missing) {
  // The flags undo what an outer npm passes down: NODE_ENV=production, `install -g`, `pack --dry-run`.
  const flags = "--include=dev --ignore-scripts --global=false --dry-run=false --prefix . --no-audit --no-fund";
  const verb = existsSync("node_modules") ? "install --no-save" : "ci";
  // Standard output belongs to whatever follows, such as `npm pack --json`.
  const { status } = spawnSync(`npm ${verb} ${flags}`, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(1);
}
