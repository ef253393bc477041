// Installs Belay outside the checkout, from a packed file and from a git URL, and has each do the main job.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { tryDemo } from "../tests/support/demo.ts";
import { copySource } from "../tests/support/source.ts";

const [scratch] = process.argv.slice(2);
const source = join(scratch, "source");
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });

copySource(source);
run(source, "git", "init", "--quiet");
run(source, "git", "add", ".");
run(source, "git", "-c", "user.name=CI", "-c", "user.email=ci@example.com", "commit", "--quiet", "--message=Source");
// From a bare copy, so this also proves that packing installs and builds what is missing.
const packed = join(source, run(source, "npm", "pack", "--silent").trim().split("\n").at(-1));

for (const [way, from] of Object.entries({ pack: packed, git: `git+file://${source}` })) {
  const prefix = join(scratch, way);
  mkdirSync(prefix);
  run(prefix, "npm", "install", "--global", "--install-links", "--no-audit", "--no-fund", "--prefix", prefix, from);
  await tryDemo([join(prefix, "bin/belay")], prefix);
  console.log(`Installed by way of ${way}, \`belay demo\` does the main job.`);
}
