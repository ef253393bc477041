// Carries out the Dockerfile's instructions without Docker, under the Node given, with a folder standing in for the
// image's root. Then it runs the start command and the health check.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { startProgram } from "../tests/support/command.ts";
import { copySource } from "../tests/support/source.ts";
import { freePort } from "../tests/support/waiting.ts";

const [node, root] = process.argv.slice(2);
const rooted = (text) => text.replace(/(?<=^|[ =])\/(src|app|data|usr\/local\/bin)\b/g, `${root}$&`);
const asThisUser = (text) => text.replace("-o 1000 -g 1000", `-o ${process.getuid()} -g ${process.getgid()}`);

mkdirSync(rooted("/usr/local/bin"), { recursive: true });
const PATH = `${rooted("/usr/local/bin")}:${dirname(node)}:${process.env.PATH}`;
const image = { env: { PATH }, cwd: root, user: "root", ENTRYPOINT: [], CMD: [], HEALTHCHECK: [] };

const instructions = readFileSync("Dockerfile", "utf8").replaceAll("\\\n", "");
for (const [, name, rest] of instructions.matchAll(/^([A-Z]+) (.*)$/gm)) {
  const words = rooted(rest).split(" ");
  if (name === "FROM") assert.match(rest, /^node:24-/);
  else if (name === "WORKDIR") {
    image.cwd = words[0];
    mkdirSync(image.cwd, { recursive: true });
  } else if (name === "COPY" && rest === ". .") copySource(image.cwd);
  else if (name === "COPY") cpSync(words[1], resolve(image.cwd, words[2]), { recursive: true });
  else if (name === "RUN") {
    execSync(asThisUser(rooted(rest)), { cwd: image.cwd, env: { ...process.env, ...image.env }, stdio: "inherit" });
  } else if (name === "ENV") Object.assign(image.env, Object.fromEntries(words.map((word) => word.split(/=(.*)/))));
  else if (name === "USER") image.user = rest;
  else if (name in image) image[name] = JSON.parse(rest.slice(rest.indexOf("[")));
  else assert.match(name, /^(VOLUME|EXPOSE)$/, `This check does not know ${name}`);
}

assert.doesNotMatch(image.user, /^(root|0)\b/);
const slack = `http://127.0.0.1:${await freePort()}`;
const env = { ...image.env, HOST: "127.0.0.1", PORT: String(await freePort()), BELAY_SLACK_URL: slack };
const [checker, ...check] = image.HEALTHCHECK;
const checkHealth = () => execFileSync(checker, check, { env, stdio: "ignore" });

assert.throws(checkHealth);
const gateway = startProgram([...image.ENTRYPOINT, ...image.CMD], { env, cwd: image.cwd });
try {
  await gateway.printed(/is serving/);
  checkHealth();
  assert.match(readFileSync(join(env.BELAY_DATA_DIR, "secret-key"), "utf8"), /^\S{32,}/);
} finally {
  assert.equal((await gateway.stop()).code, 0);
}
console.log("The image's steps build a gateway that starts, passes its health check and stops.");
