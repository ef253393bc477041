import { DAY, disconnect, HOUR, SECOND, slackClientFor, tokenOf } from "@belay/core";
import { slackTokens } from "@belay/db";
import { eq, sql } from "drizzle-orm";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { startBelay, until } from "../../../support/index.ts";

const REFRESH = "oauth.v2.user.access";

let belay;
let second;
beforeAll(async () => {
  belay = await startBelay();
  second = await belay.replica();
});
afterEach(async () => {
  belay.slack.faults.clear();
  belay.slack.switches.refreshGraceSeconds = 0;
  // So that no test's refreshes are counted in the next.
  await belay.core.db.delete(slackTokens);
});
afterAll(() => belay.close());

/** Ben, in a workspace whose tokens rotate, with a client on each replica. */
async function setUp(options = { rotation: true }) {
  const acme = await belay.addWorkspace(options);
  const here = await acme.connect(acme.people.ben);
  const there = await acme.client(here.bearer, { via: second });
  const read = (client = here, n = 0) =>
    client.call("slack_read_messages", { channel: acme.channels.eng.id, as: "me", limit: 10 + n });
  const token = () => tokenOf(belay.core, acme.id, here.member.id);
  for (const client of [here, there]) expect((await read(client)).isError).toBe(false);
  belay.slack.calls.reset();
  return { acme, here, there, read, token };
}

const refreshes = () => belay.slack.calls.count(REFRESH);

describe("an expired token", () => {
  test("met by five calls at once on two replicas is refreshed once, and all five succeed", async () => {
    const { here, there, read } = await setUp();
    belay.slack.expireTokens();
    belay.slack.faults.add({ method: REFRESH, kind: "delay", ms: 200 });
    const results = await Promise.all([here, there, here, there, here].map(read));
    expect(results.map(({ isError }) => isError)).toEqual(Array(5).fill(false));
    expect(refreshes()).toBe(1);
  });

  test("met by a send, or at Slack's MCP server, is refreshed and the message arrives once", async () => {
    const { acme, here } = await setUp();
    belay.slack.expireTokens();
    expect((await here.call("slack_post_message", { channel: "#eng", text: "once", as: "me" })).isError).toBe(false);
    expect(acme.channels.eng.messages.filter(({ text }) => text === "once")).toHaveLength(1);
    belay.slack.expireTokens();
    const found = await here.call("slack_read", { tool: "slack_search_public", arguments: { query: "once" } });
    expect(found).toEqual({ isError: false, text: expect.stringContaining("once") });
    expect(refreshes()).toBe(2);
  });

  test("that cannot be refreshed gives a link to reconnect, not an empty tool list", async () => {
    const { acme, here, read, token } = await setUp();
    const tools = await here.toolNames();
    belay.slack.expireTokens();
    belay.slack.faults.add({ method: REFRESH, kind: "error", error: "invalid_refresh_token" });
    expect(await read()).toEqual({ isError: true, text: expect.stringContaining(`${belay.url}/w/${acme.slug}`) });
    expect(await token()).toBeUndefined();
    expect(await here.toolNames()).toEqual(tools);
    await acme.member(acme.people.ben);
    expect((await read()).isError).toBe(false);
  });

  test.each([
    [{ kind: "error", error: "bad_client_secret" }, "client ID or secret"],
    [{ kind: "error", error: "invalid_client_id" }, "client ID or secret"],
    [{ kind: "http", status: 500 }, "did not renew"],
  ])("survives %j", async (fault, text) => {
    const { read } = await setUp();
    belay.slack.expireTokens();
    belay.slack.faults.add({ method: REFRESH, ...fault });
    expect(await read()).toEqual({ isError: true, text: expect.stringContaining(text) });
    expect((await read()).isError).toBe(false);
  });

  test("whose refresh lost its answer is refreshed again, unasked, within Slack's grace", async () => {
    const { read } = await setUp();
    belay.slack.switches.refreshGraceSeconds = 60;
    belay.slack.expireTokens();
    belay.slack.faults.add({ method: REFRESH, kind: "drop", after: true });
    expect((await read()).isError).toBe(true);
    await belay.advance(25 * SECOND);
    await belay.advance(60 * SECOND);
    expect((await read()).isError).toBe(false);
    expect(refreshes()).toBe(2);
  });

  test("keeps its new pair when the database fails after Slack answered, even past the lease", async () => {
    const { acme, here, there, read } = await setUp();
    const { db } = belay.core;
    belay.slack.expireTokens();
    const held = belay.slack.faults.add({ method: REFRESH, kind: "hold" });
    const first = slackClientFor(belay.core, here.workspace, here.member.id).call("auth.test");
    await held.reached;
    await db.execute(sql`alter table slack_tokens rename to out_of_reach`);
    held.release();
    await until(() => belay.logs.some(({ msg }) => msg.includes("waits for the database")));
    await belay.advance(30 * SECOND);
    await db.execute(sql`alter table out_of_reach rename to slack_tokens`);
    expect((await read(there)).isError).toBe(false);
    expect(await first).toMatchObject({ user_id: acme.people.ben.id });
    expect(refreshes()).toBe(1);
  });

  test("is refreshed though a replica died holding the lease", async () => {
    const { here, read } = await setUp();
    await belay.core.db
      .update(slackTokens)
      .set({ leaseUntil: belay.now() + 300 })
      .where(eq(slackTokens.owner, here.member.id));
    belay.slack.expireTokens();
    expect((await read()).isError).toBe(false);
  });

  test("being refreshed does not overwrite a sign-in that came meanwhile", async () => {
    const { acme, read, token } = await setUp();
    belay.slack.expireTokens();
    const held = belay.slack.faults.add({ method: REFRESH, kind: "hold" });
    const reading = read();
    await held.reached;
    await acme.member(acme.people.ben);
    const { accessToken } = await token();
    held.release();
    expect((await reading).isError).toBe(false);
    expect(await token()).toMatchObject({ accessToken });
  });
});

test("idle tokens are refreshed ahead of expiry, once each time, and outlive a PKCE app's 30 days", async () => {
  const { acme, read } = await setUp({ rotation: true, app: { pkce: true } });
  await belay.advance(9 * HOUR);
  expect(refreshes()).toBe(0);
  await belay.advance(1.5 * HOUR);
  expect([refreshes(), belay.slack.calls.count("oauth.v2.access")]).toEqual([1, 1]);
  await belay.advance(20 * DAY);
  await belay.advance(20 * DAY);
  expect((await read()).isError).toBe(false);
  expect(await slackClientFor(belay.core, await acme.row(), "bot").call("auth.test")).toMatchObject({
    user_id: acme.bot.id,
  });
  expect(belay.slack.calls.log.filter(({ error }) => error === "token_expired")).toEqual([]);
});

test("invalid_auth, which may be an IP restriction, drops no token and causes one refresh only", async () => {
  const { read } = await setUp();
  const fault = belay.slack.faults.add({
    method: "conversations.history",
    kind: "error",
    error: "invalid_auth",
    times: 99,
  });
  for (let n = 0; n < 3; n++)
    expect(await read()).toEqual({ isError: true, text: expect.stringContaining("IP address") });
  expect(refreshes()).toBe(1);
  fault.remove();
  expect((await read()).isError).toBe(false);
});

test("a token that was revoked at Slack is dropped, even when no event says so", async () => {
  const { acme, read, token } = await setUp({});
  belay.slack.events.drop({ type: "tokens_revoked" });
  acme.people.ben.revoke(acme.app);
  expect(await read()).toEqual({ isError: true, text: expect.stringContaining("Connect your Slack account") });
  expect(await token()).toBeUndefined();
});

describe("disconnecting", () => {
  test("revokes both tokens at Slack, and leaves the other identity working", async () => {
    const { acme, here, read, token } = await setUp();
    await disconnect(belay.core, here, "me");
    expect(belay.slack.calls.of("auth.revoke").map(({ error }) => error)).toEqual([undefined, undefined]);
    expect(belay.slack.tokens().filter(({ person }) => person === acme.people.ben)).toEqual([]);
    expect(await token()).toBeUndefined();
    expect((await read()).isError).toBe(true);
    expect((await here.call("slack_read_messages", { channel: "#eng", as: "bot" })).isError).toBe(false);
  });

  test("the bot takes an admin, and leaves members' tokens", async () => {
    const { acme, here, read } = await setUp({});
    await expect(disconnect(belay.core, here, "bot")).rejects.toMatchObject({ code: "forbidden" });
    await disconnect(belay.core, await acme.member(acme.people.ana), "bot");
    expect((await acme.row()).botUserId).toBeNull();
    expect(belay.slack.tokens().filter(({ person }) => person === acme.bot)).toEqual([]);
    expect((await read()).isError).toBe(false);
  });

  test("keeps the token for another try while Slack is failing", async () => {
    const { here, token } = await setUp({});
    belay.slack.faults.add({ method: "auth.revoke", kind: "http" });
    await expect(disconnect(belay.core, here, "me")).rejects.toThrow("did not confirm");
    expect(await token()).toBeDefined();
  });
});
