// Installs what is missing and builds the command. The build is imported only once its packages are there.
import { readdirSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import "./install.js";

const { buildCommand } = await import("./build.js");
// esbuild has already printed what is wrong.
const built = await buildCommand().catch((error) => (error.errors ? process.exit(1) : Promise.reject(error)));
for (const path of readdirSync("dist").map((name) => resolve("dist", name))) {
  if (!built.includes(path)) rmSync(path, { recursive: true, force: true });
}
