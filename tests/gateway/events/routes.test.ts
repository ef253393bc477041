import { createHmac } from "node:crypto";
import { changeChoices, MINUTE, tokenOf } from "@belay/core";
import { sql } from "drizzle-orm";
import fc from "fast-check";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { addRules } from "../../../packages/core/src/app/rules/edit.ts";
import { startBelay, until } from "../../support/index.ts";

const belay = await startBelay();
const [acme, other] = [await belay.addWorkspace(), await belay.addWorkspace()];
afterAll(() => belay.close());

function send(body, { slug = acme.slug, secret = acme.app.signingSecret, at = belay.now(), path = "events" } = {}) {
  const timestamp = String(Math.floor(at / 1000));
  const signature = `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`;
  const headers = { "x-slack-request-timestamp": timestamp, "x-slack-signature": signature };
  return fetch(`${belay.address}/slack/${slug}/${path}`, { method: "POST", headers, body });
}

const CHALLENGE = JSON.stringify({ type: "url_verification", challenge: "<b>é</b>" });
const envelope = (event, more = {}) =>
  JSON.stringify({ type: "event_callback", event_time: Math.floor(belay.now() / 1000), event, ...more });

test("a signed challenge is answered", async () => {
  expect(await (await send(CHALLENGE)).json()).toEqual({ challenge: "<b>é</b>" });
});

test("whatever is not signed now, by this workspace's secret, gets the same refusal", async () => {
  const socketed = await belay.addWorkspace({ events: "socket" });
  const responses = await Promise.all([
    fetch(`${belay.address}/slack/${acme.slug}/events`, { method: "POST", body: CHALLENGE }),
    send(CHALLENGE, { secret: other.app.signingSecret }),
    send(CHALLENGE, { at: belay.now() - 6 * MINUTE }),
    send(CHALLENGE, { at: belay.now() + 6 * MINUTE }),
    send(CHALLENGE, { slug: "nobody" }),
    send(CHALLENGE, { slug: socketed.slug, secret: "" }),
    send("payload={}", { path: "interactions", secret: other.app.signingSecret }),
  ]);
  expect(responses.map(({ status }) => status)).toEqual(Array(7).fill(401));
  expect(new Set(await Promise.all(responses.map((response) => response.text()))).size).toBe(1);
});

test("a signing secret stops counting when its workspace moves to Socket Mode", async () => {
  const moved = await belay.addWorkspace();
  await changeChoices(belay.core, await moved.operator(), { events: "socket", rotation: false, orgWide: false });
  expect((await send(CHALLENGE, { slug: moved.slug, secret: moved.app.signingSecret })).status).toBe(401);
});

test("the app's removal from another team of the org signs nobody out here", async () => {
  const { member } = await acme.member(acme.people.ben);
  await belay.advance(10 * MINUTE);
  expect((await send(envelope({ type: "app_uninstalled" }, { team_id: other.team.id }))).status).toBe(200);
  expect(await tokenOf(belay.core, acme.id, member.id)).toBeDefined();
});

test("a rule follows its channel to a new ID, and stays where it is in other workspaces", async () => {
  const team = await belay.addWorkspace();
  const { secret, eng } = team.channels;
  const ana = await team.connect(team.people.ana);
  await addRules(belay.core, ana, { verdict: "deny", access: "read", channels: "#secret", who: "everyone" });
  const change = envelope({ type: "channel_id_changed", old_channel_id: secret.id, new_channel_id: eng.id });
  const isRefused = async () => Boolean((await ana.call("slack_read_messages", { channel: eng.id })).isError);
  await send(change);
  expect(await isRefused()).toBe(false);
  await send(change, { slug: team.slug, secret: team.app.signingSecret });
  expect(await isRefused()).toBe(true);
});

test("an oversized or broken body is refused", async () => {
  expect((await send("{")).status).toBe(400);
  expect((await send("payload=", { path: "interactions" })).status).toBe(400);
  expect((await send(" ".repeat(2 ** 20 + 1))).status).toBe(413);
});

test("a workspace's events affect it alone, whichever team they name", async () => {
  const ben = await other.connect(other.people.ben);
  const theirs = {
    team_id: other.team.id,
    api_app_id: other.app.id,
    event_time: Math.floor(belay.now() / 1000) + 3600,
  };
  const events = [
    { type: "app_uninstalled" },
    { type: "tokens_revoked", tokens: { oauth: [other.people.ben.id], bot: [other.bot.id] } },
    { type: "user_change", user: { ...other.people.ben.toJSON(), deleted: true } },
    { type: "channel_deleted", channel: other.channels.random.id },
  ];
  for (const event of events) expect((await send(envelope(event, theirs))).status).toBe(200);
  expect(await tokenOf(belay.core, other.id, "bot")).toBeDefined();
  expect((await ben.call("slack_read_messages", { channel: "#random" })).isError).toBeFalsy();
});

test("an event whose effect cannot be committed is not acknowledged", async () => {
  const event = envelope({ type: "team_join", user: acme.people.cy.toJSON() });
  await belay.core.query("alter table directory_entries rename to away", []);
  const response = await send(event).finally(() =>
    belay.core.query("alter table away rename to directory_entries", []),
  );
  expect(response.status).toBe(500);
  expect((await send(event)).status).toBe(200);
});

test("a message's text reaches neither the log nor a job", async () => {
  acme.people.ben.post(acme.channels.eng, "walnut");
  await belay.settle();
  expect(belay.slack.events.log.at(-1)).toMatchObject({ type: "message", ok: true });
  expect(JSON.stringify([belay.logs, await belay.core.query("select * from jobs", [])])).not.toContain("walnut");
});

test("a signed event of any shape is acknowledged", async () => {
  const type = fc.constantFrom(
    "message",
    "user_change",
    "tokens_revoked",
    "channel_rename",
    "member_left_channel",
    "x",
  );
  const plain = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom("C1", "U1", "\0", "1700000000.000001"));
  const value = fc.oneof(plain, fc.record({ id: fc.constant("U1"), name: plain, profile: plain, team_id: plain }));
  const event = fc.record(
    { type, channel: value, user: value, ts: value, text: value, tokens: value },
    { requiredKeys: ["type"] },
  );
  const acknowledged = fc.asyncProperty(event, async (each) => (await send(envelope(each))).status === 200);
  await fc.assert(acknowledged, { seed: 3, numRuns: 150 });
});

test.each([
  ["http", "a payload failed after Slack was told to send it again"],
  ["socket", "A Socket Mode payload was not acknowledged"],
])("by %s, a handler that fails after Slack has stopped waiting is logged", async (events, msg) => {
  const team = await belay.addWorkspace({ events });
  if (events === "socket") await until(() => team.app.sockets.size > 0);
  await belay.settle();
  // This caches the workspace, since the embedded database will answer no query meanwhile.
  await send(CHALLENGE, { slug: team.slug, secret: team.app.signingSecret });

  const before = belay.slack.events.log.length;
  // The handler waits for the table's lock, and then finds the table gone.
  await belay.core.db.transaction(async (tx) => {
    await tx.execute(sql`alter table directory_entries rename to away`);
    team.team.addPerson({ name: "walnut" });
    await until(() => belay.slack.events.log.slice(before).some(({ ok }) => ok === false));
  });
  onTestFinished(() => belay.core.query("alter table away rename to directory_entries", []));
  const line = await until(() => belay.logs.find((line) => line.msg === msg), 10_000);
  expect(line).toMatchObject({ workspace: team.id, error: expect.anything() });
  expect(JSON.stringify(belay.logs)).not.toContain("walnut");
});
