import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { buildCommand, connect } from "../testing/companion.ts";

// No display and no bus: these tests must never reach a real Slack on the machine that runs them.
const env = { DBUS_SESSION_BUS_ADDRESS: "disabled:", AT_SPI_BUS_ADDRESS: "disabled:" };
const onLinux = it.runIf(process.platform === "linux");
let command;
beforeAll(() => {
  command = buildCommand();
  return command.remove;
});

const run = (args, more = {}) =>
  spawnSync(process.execPath, [command.file, ...args], { env: { ...env, ...more }, encoding: "utf8", input: "" });

it("serves HTTP on loopback, to the holder of the token alone", async () => {
  const child = spawn(process.execPath, [command.file, "--http", "0"], { env });
  onTestFinished(() => void child.kill());
  const [, url, authorization] = /(http:\S+)\nAuthorization: (.*)/.exec(String(await once(child.stderr, "data")));
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  const status = async (headers) => {
    const [response] = await once(request(url, { method: "POST", headers }).end("{}"), "response");
    return response.resume().statusCode;
  };
  expect(await status({})).toBe(401);
  expect(await status({ authorization: "Bearer wrong" })).toBe(401);
  expect(await status({ authorization, origin: "https://evil.example" })).toBe(403);
  expect(await status({ authorization, host: "evil.example" })).toBe(403);

  for (const options of [{}, { versionNegotiation: { mode: "auto" } }]) {
    const client = new Client({ name: "test", version: "1" }, options);
    await client.connect(
      new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { authorization } } }),
    );
    expect((await client.listTools()).tools).toHaveLength(8);
    await client.close();
  }
});

it("refuses a weak token and a bad port", () => {
  expect(run(["--http", "0"], { BELAY_DESKTOP_TOKEN: "secret" }).stderr).toContain("32 or more");
  expect(run(["--http", "web"]).stderr).toContain("Give a port");
});

it("accepts the profile that it prints, and names each fault in another", () => {
  const file = join(dirname(command.file), "profile.json");
  writeFileSync(file, `\uFEFF${run(["profile"]).stdout}`);
  expect(run(["--profile", file])).toMatchObject({ status: 0, stderr: "" });
  writeFileSync(
    file,
    JSON.stringify({ selectors: { composer: "role:Edit &&", sidbar: "#x" }, patterns: { time: "(" } }),
  );
  const { status, stderr } = run(["--profile", file]);
  expect(status).toBe(1);
  for (const fault of ["column 13", "selectors.composer", "sidbar", "patterns.time"]) expect(stderr).toContain(fault);
});

onLinux("says how to turn accessibility on, in doctor and in a tool's result", async () => {
  const { status, stdout } = run(["doctor", "--json"]);
  expect(status).toBe(1);
  expect(JSON.parse(stdout)[0]).toMatchObject({ status: "fail", detail: expect.stringContaining("--force-renderer") });
  const companion = await connect(command.file, env);
  onTestFinished(companion.close);
  expect(await companion.refused("desktop_tree")).toContain("--force-renderer-accessibility");
});
