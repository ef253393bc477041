import { createHmac } from "node:crypto";
import { rotateKey, userScopes } from "@belay/core";
import { ledger } from "@belay/db";
import { startSandbox } from "@belay/sandbox";
import { pino } from "pino";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { assembleCore } from "../../apps/gateway/src/assemble/core.ts";
import { assembleGateway } from "../../apps/gateway/src/assemble/gateway.ts";
import { listen } from "../../apps/gateway/src/http/listen.ts";
import { castWorkspace, mcpClient, testDatabase } from "../support/index.ts";
import { oauthClient, visitor } from "../support/sign-in.ts";
import { fixtures, HELD_TEXT, majorVersion, SECRET_KEY, slackFacts } from "./fixture.ts";
import { fromBackup, fromDatabase, startOldSlack } from "./reopen.ts";

const cases = fixtures().flatMap((fixture) => [
  [`a backup made by ${fixture.version}`, fixture, fromBackup],
  [`a database left by ${fixture.version}`, fixture, fromDatabase],
]);

describe.each(cases)("%s", (_, fixture, reopen) => {
  const { facts } = fixture;
  const closers = [];
  const now = () => facts.madeAt + Math.round(performance.now());
  let slack;
  let acme;
  let parts;
  let address;
  let ledgerRows;

  beforeAll(async () => {
    const { database, drop } = await reopen(fixture);
    ledgerRows = await database.db.$count(ledger);
    slack = await startSandbox({ now, switches: { rateLimits: false } });
    acme = castWorkspace(slack, facts.url, { slug: "acme", rotation: true });
    acme.people.ben.userToken(acme.app, userScopes("send"));
    const oldSlack = await startOldSlack(slack.url, facts.slack, slackFacts(slack, acme));
    const listener = await listen("127.0.0.1", 0);
    address = `http://127.0.0.1:${listener.port}`;
    parts = {
      ...{ database, listener, now, url: facts.url, secretKeys: [SECRET_KEY], log: pino({ level: "silent" }) },
      ...{ slackUrl: oldSlack.url, slackMcpUrl: slack.mcpUrl, signup: "invite", proxies: 0, callsPerMinute: 600 },
    };
    closers.push((await assembleGateway(parts)).stop, oldSlack.close, slack.close, drop);
  });
  afterAll(async () => {
    for (const close of closers) await close();
  });

  const call = async (bearer, tool, args) =>
    (await (await mcpClient(`${address}/w/acme/mcp`, bearer)).call(tool, args)).text;

  /** A press of a button that was posted back then. */
  async function press(action) {
    const { ben, team, app, signingSecret } = facts.slack;
    const payload = {
      type: "block_actions",
      api_app_id: app,
      user: { id: ben },
      team: { id: team },
      actions: [action],
    };
    const body = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
    const timestamp = String(Math.floor(now() / 1000));
    const signature = `v0=${createHmac("sha256", signingSecret).update(`v0:${timestamp}:${body}`).digest("hex")}`;
    const headers = { "x-slack-request-timestamp": timestamp, "x-slack-signature": signature };
    expect((await fetch(`${address}/slack/acme/interactions`, { method: "POST", headers, body })).status).toBe(200);
  }

  test("its ledger is whole", () => {
    const stored = fixture.backup.split('{"table":').find((part) => part.startsWith('"ledger"'));
    expect(ledgerRows).toBe(stored.match(/^\{"row"/gm).length);
  });

  test("its key reads as the bot, within its rules", async () => {
    acme.people.ana.post(acme.channels.eng, "walnut");
    expect(await call(facts.key, "slack_read_messages", { channel: "#eng" })).toContain("walnut");
    expect(await call(facts.key, "slack_read_messages", { channel: "#general" })).toMatch(/Refused.*rule/);
  });

  test("its held write can be approved", async () => {
    await press(facts.buttons.approve);
    expect(await call(facts.grant.accessToken, "slack_wait", { ticket: facts.held })).toContain("Done as me");
    expect(acme.channels.eng.messages.at(-1)).toMatchObject({ text: HELD_TEXT, author: acme.people.ben });
  });

  test("its open question can be answered", async () => {
    await press(facts.buttons.blue);
    expect(await call(facts.grant.accessToken, "slack_wait", { ticket: facts.question })).toMatch(/answered.*Blue/s);
  });

  test("nobody is signed out: not of a client, not of Slack, not of the console", async () => {
    const client = oauthClient({ mcpUrl: `${facts.url}/w/acme/mcp`, clientId: facts.grant.clientId, address });
    const { access_token } = await client.refresh(facts.grant.refreshToken);
    acme.people.ana.post(acme.channels.eng, "hazelnut");
    slack.expireTokens();
    for (const as of ["me", "bot"])
      expect(await call(access_token, "slack_read_messages", { channel: "#eng", as })).toContain("hazelnut");
    const page = await visitor(address).go(`${facts.url}/w/acme/setup/done`, undefined, { cookie: facts.cookie });
    expect(page.status).toBe(200);
  });

  test("every sealed value opens, and can be put under a new key", async () => {
    await closers.shift()();
    const secretKeys = ["n".repeat(32), SECRET_KEY];
    const core = await assembleCore({ ...parts, secretKeys }, new AbortController().signal);
    const { resealed, total } = await rotateKey(core).finally(() => core.slack.close());
    expect(resealed).toBe(total);
    expect(total).toBeGreaterThanOrEqual(fixture.backup.match(/_sealed": "/g).length);
  });
});

// A data folder opens only under the major version of PostgreSQL that wrote it.
test("the embedded database's files are of the format that every version wrote", async () => {
  const store = await testDatabase("");
  const major = await majorVersion(await store.open()).finally(store.drop);
  expect(new Set(fixtures().map(({ facts }) => facts.embeddedMajor))).toEqual(new Set([major]));
});
