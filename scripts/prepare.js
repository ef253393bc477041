// Installs what is missing and builds the command. It runs in a bare clone, so it imports only Node at first.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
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

const { buildCommand } = await import("./build.js");
// esbuild has already printed what is wrong.
const built = await buildCommand().catch((error) => (error.errors ? process.exit(1) : Promise.reject(error)));
for (const path of readdirSync("dist").map((name) => resolve("dist", name))) {
  if (!built.includes(path)) rmSync(path, { recursive: true, force: true });
}
