// Has Compose itself read docker-compose.yml, and checks what it makes of it. The arguments are Compose's command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readSettings } from "../apps/gateway/src/settings/read.ts";

const [program, ...before] = process.argv.slice(2);

function services(env, ...flags) {
  const args = [...before, "--env-file", "/dev/null", ...flags, "config", "--format", "json"];
  const { PATH, HOME } = process.env;
  return JSON.parse(execFileSync(program, args, { env: { PATH, HOME, ...env }, encoding: "utf8" })).services;
}

const plain = services({});
assert.deepEqual(Object.keys(plain).sort(), ["gateway", "postgres", "proxy"]);
assert.equal(readSettings(plain.gateway.environment).url, undefined);
assert.equal(plain.postgres.network_mode, "none");
assert.equal(plain.postgres.ports, undefined);
assert.equal(plain.proxy.ports[0].host_ip, "127.0.0.1");
// Either would stop a second replica.
assert.equal(plain.gateway.ports ?? plain.gateway.container_name, undefined);
assert.ok(plain.gateway.volumes.some(({ type, target }) => type === "volume" && target === "/data"));

const secure = services({ BELAY_DOMAIN: "belay.example.com" }, "--profile", "tls");
assert.equal(readSettings(secure.gateway.environment).url, "https://belay.example.com");
assert.equal(secure.tls.environment.SITE, "belay.example.com");
console.log("Compose accepts the file, with and without TLS.");
