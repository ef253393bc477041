// Rebuilds and restarts at each change. `npm run dev -- demo` does so with the sandbox.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { context } from "esbuild";
import { options } from "./build.js";

const command = process.argv.length > 2 ? process.argv.slice(2) : ["serve"];
let gateway;

// The old one must have let go of the port and the database before the new one starts.
async function stop() {
  if (gateway?.kill()) await once(gateway, "exit");
}

async function restart({ errors }) {
  if (errors.length > 0) return;
  await stop();
  gateway = spawn(process.execPath, ["--enable-source-maps", "dist/belay.js", ...command], { stdio: "inherit" });
}

const plugins = [{ name: "restart", setup: (build) => build.onEnd(restart) }];
const builder = await context({ ...options, sourcemap: true, plugins });
await builder.watch();
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => builder.dispose().then(stop));
