// Has Compose itself read docker-compose.yml, and checks what it makes of it. The arguments are Compose's command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readSettings } from "../apps/gateway/src/settings/read.ts";
import { MANUAL, namesIn, SETTINGS } from "./settings.ts";

const [program, ...before] = process.argv.slice(2);

const folder = mkdtempSync(join(tmpdir(), "belay-compose-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
copyFileSync("docker-compose.yml", join(folder, "docker-compose.yml"));

/** What Compose makes of the file, with these settings in the `.env` beside it. */
function services(settings, ...flags) {
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}\n`);
  writeFileSync(join(folder, ".env"), lines.join(""));
  const args = [...before, ...flags, "config", "--format", "json"];
  const { PATH, HOME } = process.env;
  return JSON.parse(execFileSync(program, args, { cwd: folder, env: { PATH, HOME }, encoding: "utf8" })).services;
}

const plain = services({});
assert.deepEqual(Object.keys(plain).sort(), ["gateway", "postgres", "proxy"]);
assert.equal(readSettings(plain.gateway.environment).url, undefined);
assert.equal(readSettings(plain.gateway.environment).proxies, 1);
assert.equal(plain.postgres.network_mode, "none");
assert.equal(plain.postgres.ports, undefined);
assert.equal(plain.proxy.ports[0].host_ip, "127.0.0.1");
// Either would stop a second replica.
assert.equal(plain.gateway.ports ?? plain.gateway.container_name, undefined);
assert.ok(plain.gateway.volumes.some(({ type, target }) => type === "volume" && target === "/data"));

const secure = services({ BELAY_DOMAIN: "belay.example.com" }, "--profile", "tls");
assert.equal(readSettings(secure.gateway.environment).url, "https://belay.example.com");
assert.equal(secure.tls.environment.SITE, "belay.example.com");

const fixed = namesIn(/^Compose sets .*? itself/ms.exec(MANUAL)[0]).flatMap((name) => [name, `${name}_FILE`]);
const { environment } = services(Object.fromEntries(SETTINGS.map((name) => [name, `my-${name}`]))).gateway;
assert.deepEqual(
  SETTINGS.filter((name) => environment[name] !== `my-${name}`),
  SETTINGS.filter((name) => fixed.includes(name)),
  "Every setting in .env must reach the gateway, except those that the manual says Compose sets itself.",
);

// A file that is put where the manual says must be at the path that it gives.
mkdirSync(join(folder, "secrets"));
writeFileSync(join(folder, "secrets/key"), "k".repeat(32));
const { gateway } = services({ BELAY_SECRET_KEY_FILE: "/secrets/key" });
const mount = gateway.volumes.find(({ target }) => target === "/secrets");
assert.ok(mount?.read_only, "The folder of secrets must be mounted, read-only.");
const BELAY_SECRET_KEY_FILE = gateway.environment.BELAY_SECRET_KEY_FILE.replace(mount.target, mount.source);
assert.deepEqual(readSettings({ ...gateway.environment, BELAY_SECRET_KEY_FILE }).secretKeys, ["k".repeat(32)]);
console.log("Compose accepts the file, with and without TLS, and gives the gateway its settings.");
