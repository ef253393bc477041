import { existsSync } from "node:fs";
import { readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasPostgres, until } from "../../support/index.ts";
import { visitor } from "../../support/sign-in.ts";
import { postgresServer, site } from "./site.ts";

const status = (url) => fetch(url).then((response) => response.status);

test("every fault in the settings is named at once, with no value, and nothing is made", async () => {
  const { refusal, env } = await site();
  const bad = { BELAY_URL: "nowhere", PORT: "eighty", BELAY_SECRET_KEY: "hunter2", DATABASE_URL: "mysql://hunter2" };
  const said = await refusal("serve", bad);
  for (const name of Object.keys(bad)) expect(said).toContain(`${name} must be`);
  expect(said).not.toContain("hunter2");
  expect(await refusal("workspace list")).toContain("There is no Belay data in");
  expect(await readdir(env.BELAY_DATA_DIR)).toEqual([]);
});

test("the embedded database admits one process, survives kill -9, and opens only with its key", async () => {
  const { serve, refusal, addWorkspace, env } = await site();
  const first = await serve();
  expect((await visitor().go(first.setup)).status).toBeLessThan(400);
  expect(await refusal("serve", { PORT: "0" })).toContain("Another Belay process is using the embedded database");
  const acme = await addWorkspace();
  const { stderr } = await first.stop("SIGKILL");
  expect(stderr).not.toContain(first.setup.split("/").at(-1));

  expect(await refusal("serve", { BELAY_SECRET_KEY: "w".repeat(32) })).toContain("is not the key");
  const keyFile = join(env.BELAY_DATA_DIR, "secret-key");
  await rename(keyFile, `${keyFile}.away`);
  expect(await refusal("serve")).toContain("a key that is missing");
  expect(existsSync(keyFile)).toBe(false);
  await rename(`${keyFile}.away`, keyFile);

  const second = await serve();
  expect(second.setup).toBeUndefined();
  expect(await acme.read()).toContain("walnut");
  expect((await second.stop()).code).toBe(0);
}, 120_000);

describe.skipIf(!hasPostgres())("on PostgreSQL", () => {
  test("SIGTERM lets a send finish, and has a wait return its ticket", async () => {
    const { serve, addWorkspace, slack } = await site({ DATABASE_URL: (await postgresServer()).url });
    const gateway = await serve();
    const acme = await addWorkspace();
    const agent = await acme.client();
    const asking = agent.call("ask_on_slack", { question: "Red or blue?", to: "@ben", channel: "#eng" });
    await until(() => acme.channels.eng.messages.some(({ text }) => text.includes("Red or blue?")));
    const held = slack.faults.add({ method: "chat.postMessage", kind: "hold" });
    const send = { name: "slack_post_message", arguments: { channel: "#eng", text: "Last words" } };
    // Asking for progress makes the answer a stream, which outlives its handler.
    const sending = agent.client.callTool(send, { onprogress: () => {} });
    await held.reached;

    const ended = gateway.stop();
    expect((await asking).text).toMatch(/tkt_/);
    await expect(status(`${gateway.address}/healthz`)).rejects.toThrow();
    held.release();
    expect((await sending).content[0].text).toContain("rcp_");
    const { code, stderr } = await ended;
    expect(code).toBe(0);
    const lines = stderr.trim().split("\n");
    expect(lines.map((line) => JSON.parse(line).msg)).toContain("stopped");
    for (const secret of [acme.key, acme.bot.token, "Last words", "Red or blue"]) expect(stderr).not.toContain(secret);
  });

  test("two replicas share a key, survive the database's restart, and both drop a revoked key", async () => {
    const server = await postgresServer();
    const { serve, addWorkspace, json, refusal } = await site({ DATABASE_URL: server.url });
    const replicas = (await Promise.all([serve(), serve({ PORT: "0" })])).map(({ address }) => address);
    expect(await refusal("serve")).toContain("another program is using it");
    const acme = await addWorkspace();
    const agents = await Promise.all(replicas.map((address) => acme.client(address)));
    const read = (agent) => agent.call("slack_read_messages", { channel: "#eng" });
    for (const agent of agents) expect((await read(agent)).text).toContain("walnut");

    await server.stop("immediate");
    for (const address of replicas)
      expect([await status(`${address}/healthz`), await status(`${address}/readyz`)]).toEqual([200, 503]);
    for (const agent of agents) await expect(read(agent)).rejects.toThrow(/cannot reach its database/);
    expect(await refusal("workspace list")).toContain("PostgreSQL cannot be used");

    await server.start();
    for (const address of replicas) await until(async () => (await status(`${address}/readyz`)) === 200);
    for (const agent of agents) expect((await read(agent)).text).toContain("walnut");
    await json("key revoke acme ci");
    for (const agent of agents)
      await until(() =>
        read(agent)
          .then(Boolean, () => false)
          .then((works) => !works),
      );
  });
});
