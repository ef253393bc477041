import { HOUR } from "@belay/core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay, until } from "../../support/index.ts";

const metricsToken = "metrics-token-for-tests";
let belay;
beforeAll(async () => {
  belay = await startBelay({ metricsToken, callMs: 5000 });
});
afterAll(() => belay.close());

test.each([{}, { events: "socket" }, { rotation: true }])(
  "a workspace with %j works on a second replica, a day later, and after a restart",
  async (options) => {
    const acme = await belay.addWorkspace(options);
    acme.people.ana.post(acme.channels.eng, "walnut");
    const replica = await belay.replica();
    const agents = [await acme.connect(acme.people.ben), await acme.key()];
    const read = async (agent) => (await agent.call("slack_read_messages", { channel: "#eng" })).text;
    expect(await read(await acme.connect(acme.people.cy, { via: replica, legacy: true }))).toContain("walnut");
    await replica.stop();
    await belay.advance(24 * HOUR);
    await belay.restart();
    for (const agent of agents) expect(await read(agent)).toContain("walnut");
  },
);

test("a 429 that one replica meets pauses the other", async () => {
  const acme = await belay.addWorkspace();
  const replica = await belay.replica();
  const heard = [];
  replica.core.bus.subscribe("slack pause", (pause) => heard.push(pause));
  const [here, there] = [await acme.key(), await acme.key({ via: replica })];
  const method = "conversations.history";
  belay.slack.faults.add({ method, workspace: acme.team, kind: "ratelimited", retryAfter: 600 });
  expect((await here.call("slack_read_messages", { channel: "#eng" })).isError).toBe(true);
  await until(() => heard.length);
  expect((await there.call("slack_read_messages", { channel: "#eng" })).text).toMatch(/limiting/);
  expect(belay.slack.calls.count(method, acme.team)).toBe(1);
  await replica.stop();
});

test("a request's ID finds its line in the log, which has neither the path nor the query", async () => {
  const headers = { "x-request-id": "chosen-by-the-client", "x-forwarded-for": "203.0.113.9" };
  for (const path of ["/setup/set_hush?code=hush", "/hush/hush?hush"]) {
    const response = await fetch(belay.url + path, { headers });
    const id = response.headers.get("x-request-id");
    expect(id).not.toBe(headers["x-request-id"]);
    const line = belay.logs.find((entry) => entry.id === id);
    expect(line).toMatchObject({ method: "GET", status: response.status, address: "127.0.0.1" });
  }
  expect(JSON.stringify(belay.logs)).not.toContain("hush");
});

test("an unknown address is JSON for a program and a page for a browser", async () => {
  expect(await (await fetch(`${belay.url}/nothing`)).json()).toMatchObject({ error: "not_found" });
  const page = await fetch(`${belay.url}/nothing`, { headers: { accept: "text/html" } });
  expect([page.status, page.headers.get("content-type")]).toEqual([404, expect.stringContaining("text/html")]);
});

test("metrics need their token, count calls, and name no workspace", async () => {
  const acme = await belay.addWorkspace();
  await (await acme.key()).call("slack_whoami");
  const scrape = (at, token) => fetch(`${at}/metrics`, { headers: { authorization: `Bearer ${token}` } });
  expect((await scrape(belay.url, "wrong")).status).toBe(401);
  const text = await (await scrape(belay.url, metricsToken)).text();
  expect(text).toContain('belay_tool_call_seconds_count{tool="slack_whoami",outcome="ok"} 1');
  expect(text).toMatch(/belay_slack_request_seconds_count\{method="auth.test"/);
  expect(text).not.toMatch(new RegExp(`${acme.slug}|${acme.id}`));
  const without = await belay.replica({ metricsToken: undefined });
  expect((await scrape(without.address, metricsToken)).status).toBe(404);
  await without.stop();
});
