import { once } from "node:events";
import { request } from "node:http";
import { MINUTE } from "@belay/core";
import { ledger } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startBelay, until } from "../../support/index.ts";

let belay, acme, ben;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
  acme = await belay.addWorkspace();
  ben = await acme.connect(acme.people.ben);
});
afterAll(() => belay.close());

const MB = 2 ** 20;
const HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const ids = (count) => Array.from({ length: count }, (_, n) => `U${String(n).padStart(9, "0")}`);

test("every string and list of every tool is refused past its bound, before Slack is asked", async () => {
  const { tools } = await ben.client.listTools();
  belay.slack.calls.reset();
  const passed = [];
  for (const { name, inputSchema } of tools) {
    for (const [field, { type }] of Object.entries(inputSchema.properties)) {
      const long = "a".repeat(field === "content" ? 1.5 * MB : 200_001);
      const values = { string: [long], array: [ids(101), [long]], object: [{ a: long }, { a: ids(2001) }] }[type];
      for (const value of values ?? []) {
        const { text } = await ben.call(name, { [field]: value });
        if (!text.includes(`"${field}" is too long`)) passed.push(`${name} ${field}`);
      }
    }
  }
  expect(passed).toEqual([]);
  expect(belay.slack.calls.log).toEqual([]);
});

test.each([
  ["slack_read", "slack_read_channel", { channel_id: `a@${".".repeat(50_000)}@` }, /arguments.channel_id.*500/],
  ["slack_read", "slack_read_file", { file_id: "F".repeat(50_000) }, /arguments.file_id.*500/],
  ["slack_act", "slack_create_conversation", { user_ids: ids(1000) }, /arguments.user_ids.*50\b/],
  ["slack_act", "slack_create_conversation", { user_ids: ids(1000).join() }, /arguments.user_ids.*50\b/],
  ["slack_act", "slack_create_conversation", { user_ids: ["a".repeat(50_000)] }, /arguments.user_ids.*500/],
  ["slack_act", "slack_send_message", { channel_id: "#eng", message: "a".repeat(60_000) }, /"message" is too long/],
])("%s refuses an outsize argument of %s, and looks nobody up", async (through, tool, args, fault) => {
  belay.slack.calls.reset();
  expect(await ben.call(through, { tool, arguments: args })).toEqual({
    isError: true,
    text: expect.stringMatching(fault),
  });
  expect(belay.slack.calls.count("users.info")).toBe(0);
});

test("calls past the rate limit leave one row a minute with their count, from any number of replicas", async () => {
  const replicas = await Promise.all([1, 2].map(() => belay.replica({ callsPerMinute: 1 })));
  const { bearer, connection } = await acme.key();
  const clients = await Promise.all(replicas.map((via) => acme.client(bearer, { via })));
  for (const calls of [11, 4]) {
    await belay.advance(2 * MINUTE - (belay.now() % MINUTE));
    await Promise.all(clients.flatMap(({ call }) => Array.from({ length: calls }, () => call("slack_whoami"))));
  }
  await Promise.all(replicas.map((replica) => replica.stop()));
  const rows = await belay.core.db
    .select()
    .from(ledger)
    .where(eq(ledger.connectionId, connection.id))
    .orderBy(ledger.at);
  expect(rows.filter(({ outcome }) => outcome === "refused")).toMatchObject([
    { reasons: ["too_many_calls"], detail: { calls: 20 } },
    { reasons: ["too_many_calls"], detail: { calls: 6 } },
  ]);
});

/** Sends the start of a body of no stated length, and keeps the request open. */
function begin(url, bearer, start) {
  const sent = request(url, {
    method: "POST",
    agent: false,
    headers: { ...HEADERS, authorization: `Bearer ${bearer}` },
  });
  const open = { status: undefined, sent };
  sent.on("error", () => {}).on("response", (response) => (open.status = response.resume().statusCode));
  sent.write(start);
  onTestFinished(() => void sent.destroy());
  return open;
}

test("a bad token is refused from the headers, while its body is still coming", async () => {
  const open = begin(acme.mcpUrl, "nonsense", "{");
  expect(await until(() => open.status, 10_000)).toBe(401);
});

test("one workspace's unfinished bodies take only its share of memory, and give it back", async () => {
  const [greedy, other] = [await belay.addWorkspace(), await belay.addWorkspace()];
  const via = await belay.replica();
  const [mine, theirs] = [await greedy.key({ via }), await other.key({ via })];
  const urlOf = ({ slug }) => `${via.address}/w/${slug}/mcp`;
  const padding = " ".repeat(1.9 * MB);
  async function ping(workspace, { bearer }, before = "") {
    const { sent } = begin(urlOf(workspace), bearer, before);
    const [response] = await once(sent.end('{"jsonrpc":"2.0","id":1,"method":"ping"}'), "response");
    return response.statusCode;
  }

  const open = Array.from({ length: 12 }, () => begin(urlOf(greedy), mine.bearer, padding));
  await until(() => open.filter(({ status }) => status === 429).length >= 4, 10_000);
  expect(await ping(greedy, mine)).toBe(200);
  expect(await ping(other, theirs, padding)).toBe(200);
  for (const { sent } of open) sent.destroy();
  await until(async () => (await ping(greedy, mine, padding)) === 200);
  await via.stop();
});

test("a workspace far past its share of a replica is refused, and its neighbour is served", async () => {
  const [loud, via] = [await belay.addWorkspace(), await belay.replica({ callsPerMinute: 600 })];
  const [mine, theirs] = [await loud.key({ via }), await acme.key({ name: "neighbour", via })];
  const headers = { ...HEADERS, authorization: `Bearer ${mine.bearer}`, "content-length": 2 * MB };
  const statuses = [];
  for (let n = 0; n < 20; n++) {
    const sent = request(`${via.address}/w/${loud.slug}/mcp`, { method: "POST", agent: false, headers });
    sent.on("error", () => {}).on("response", ({ statusCode }) => statuses.push(statusCode));
    sent.flushHeaders();
    onTestFinished(() => void sent.destroy());
  }
  await until(() => statuses.includes(429));
  expect((await theirs.call("slack_whoami")).isError).toBe(false);
});
