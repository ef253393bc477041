import { createHmac } from "node:crypto";
import {
  checkWorkspace,
  cutOff,
  DAY,
  disconnect,
  findMember,
  getFeed,
  HOUR,
  MINUTE,
  removeFeed,
  removeWorkspace,
  saveCredentials,
  saveFeed,
  tokenOf,
} from "@belay/core";
import { indexMessages, secrets, slackTokens } from "@belay/db";
import { and, eq, like } from "drizzle-orm";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { hearingOf } from "../../../../packages/core/src/features/index/hearing.ts";
import { noteOutage } from "../../../../packages/core/src/features/index/outages.ts";
import { castFeed } from "../../../support/cast.ts";
import { startBelay } from "../../../support/index.ts";
import { ledgerOf } from "../../../support/records.ts";

const belay = await startBelay({ waits: "skipped" });
afterAll(() => belay.close());
afterEach(() => belay.slack.faults.clear());

async function withFeed(options = {}) {
  const acme = await belay.addWorkspace({ feed: true, ...options });
  const { ben } = acme.people;
  const member = await acme.joinFeed(ben);
  await belay.settle();
  return { acme, ben, member };
}

/** What Belay and Slack each hold of a person's agreement. */
async function standing(acme, person, app = acme.feedApp) {
  const member = await findMember(belay.core, acme.id, person.id);
  const theirs = and(eq(slackTokens.workspaceId, acme.id), like(slackTokens.owner, `feed:${member.id}`));
  const grant = acme.team.installation(app).grants.get(person);
  return {
    agreed: member.feedSince !== null,
    stored: (await belay.core.db.$count(slackTokens, theirs)) > 0,
    live: Boolean(
      grant?.tokens.some(({ revoked, refresh }) => (refresh ? !refresh.revoked && !refresh.used : !revoked)),
    ),
  };
}
const IN = { agreed: true, stored: true, live: true };
const OUT = { agreed: false, stored: false, live: false };

const changesOf = async (acme) =>
  (await ledgerOf(belay.core, acme.id))
    .filter(({ tool }) => tool.startsWith("feed."))
    .map(({ tool, detail }) => [tool, detail.reason].filter(Boolean).join(" "));

function send(acme, path: string, secret: string, payload: object) {
  const body = JSON.stringify(payload);
  const timestamp = String(Math.floor(belay.now() / 1000));
  const signature = `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`;
  const headers = { "x-slack-request-timestamp": timestamp, "x-slack-signature": signature };
  return fetch(`${belay.address}/slack/${acme.slug}/${path}`, { method: "POST", headers, body });
}
const envelope = (event: object) => ({ type: "event_callback", event_time: Math.floor(belay.now() / 1000), event });

test.each([true, "socket"])("with feed: %s, a member's DM arrives, until they switch it off", async (feed) => {
  const { acme, ben } = await withFeed({ feed });
  const deliveries = () =>
    belay.slack.events.log.filter(({ type, payload }) => type === "message" && payload.api_app_id === acme.feedApp.id);
  const dm = acme.team.dm(acme.people.cy, ben);
  acme.people.cy.post(dm, "lunch?");
  await belay.settle();
  expect(deliveries()).toMatchObject([{ ok: true }]);
  expect(await getFeed(belay.core, acme.id)).toMatchObject({ unheardSince: null, heardAt: expect.any(Number) });

  const indexed = () => belay.core.db.$count(indexMessages, eq(indexMessages.conversation, dm.id));
  expect(await indexed()).toBe(1);

  await acme.leaveFeed(ben);
  acme.people.cy.post(dm, "coffee?");
  await belay.settle();
  expect([deliveries().length, await indexed()]).toEqual([1, 0]);
  expect(await standing(acme, ben)).toEqual(OUT);
  expect(await changesOf(acme)).toEqual(["feed.add", "feed.join", "feed.leave switched_off"]);
});

describe("the feed's secret proves nothing about the first app", () => {
  test("each secret opens only its own app's route", async () => {
    const [acme, other] = [await belay.addWorkspace({ feed: true }), await belay.addWorkspace()];
    const [feed, first] = [acme.feedApp.signingSecret, acme.app.signingSecret];
    const status = async (...to: [unknown, string, string]) =>
      (await send(...to, { type: "url_verification", challenge: "x" })).status;
    expect([await status(acme, "feed/events", feed), await status(acme, "events", first)]).toEqual([200, 200]);
    expect([
      await status(acme, "events", feed),
      await status(acme, "interactions", feed),
      await status(acme, "feed/events", first),
      await status(other, "feed/events", feed),
      await status(acme, "feed/interactions", feed),
    ]).toEqual([401, 401, 401, 401, 404]);
  });

  test("its events and presses change nothing of the first app's", async () => {
    const { acme, ben, member } = await withFeed();
    const [before, rows] = [await acme.row(), await ledgerOf(belay.core, acme.id)];
    // Had the first app been told of it, Belay would ask Slack and drop this token.
    acme.team.installation(acme.app).revoke([acme.bot], { quiet: true });
    const payloads = [
      envelope({ type: "tokens_revoked", tokens: { oauth: [ben.id], bot: [acme.bot.id] } }),
      envelope({ type: "app_uninstalled" }),
      envelope({ type: "user_change", user: { id: ben.id, deleted: true } }),
      { type: "block_actions", user: { id: ben.id }, actions: [{ action_id: "belay_test" }] },
    ];
    for (const payload of payloads)
      expect((await send(acme, "feed/events", acme.feedApp.signingSecret, payload)).status).toBe(200);
    await belay.settle();
    expect(await tokenOf(belay.core, acme.id, "bot")).toBeDefined();
    expect(await tokenOf(belay.core, acme.id, member.id)).toBeDefined();
    expect(await acme.row()).toMatchObject({ botUserId: before.botUserId, eventsProvedAt: null, uninstalledAt: null });
    expect(await ledgerOf(belay.core, acme.id)).toEqual(rows);
    expect(await standing(acme, ben)).toEqual(IN);
  });

  test("the two apps share no credential, whichever is saved last", async () => {
    const acme = await belay.addWorkspace({ feed: true });
    const { app, feedApp } = acme;
    const own = { events: "http", clientId: feedApp.clientId };
    const operator = await acme.operator();
    for (const shared of [
      { clientId: app.clientId, clientSecret: app.clientSecret },
      { signingSecret: app.signingSecret },
      { events: "socket", appToken: app.appToken },
    ])
      await expect(saveFeed(belay.core, operator, { ...own, ...shared })).rejects.toThrow("belongs to the first app");
    const first = { clientId: app.clientId, pkce: false, sendSecret: false };
    for (const shared of [{ clientId: feedApp.clientId }, { signingSecret: feedApp.signingSecret }])
      await expect(
        saveCredentials(belay.core, await acme.member(acme.people.ana), { ...first, ...shared }),
      ).rejects.toThrow("belongs to the feed");
  });

  test("a feed token does not pass for a sign that the first app is still installed", async () => {
    const { acme, ben } = await withFeed();
    await belay.advance(10 * MINUTE);
    acme.team.installation(acme.app).uninstall();
    await belay.settle();
    expect((await acme.row()).uninstalledAt).not.toBeNull();
    expect(await standing(acme, ben)).toEqual(OUT);
  });
});

describe("an agreement ends, and its token is revoked,", () => {
  test.each([
    [
      "account_was_disconnected",
      async (acme, member) => disconnect(belay.core, { workspace: await acme.row(), member }, "me"),
    ],
    ["member_ended", async (acme, member) => cutOff(belay.core, await acme.operator(), member.id)],
    ["revoked_at_slack", (acme) => acme.people.ben.revoke(acme.feedApp)],
    ["account_was_disconnected", (acme) => acme.people.ben.revoke(acme.app)],
  ])("for the reason %s", async (reason, end) => {
    const { acme, ben, member } = await withFeed();
    await acme.joinFeed(acme.people.cy);
    await end(acme, member);
    await belay.settle();
    expect([await standing(acme, ben), await standing(acme, acme.people.cy)]).toEqual([OUT, IN]);
    expect((await changesOf(acme)).at(-1)).toBe(`feed.leave ${reason}`);
  });

  test("when Slack deactivates the member", async () => {
    const { acme, ben } = await withFeed();
    ben.update({ deactivated: true });
    await belay.settle();
    expect(await standing(acme, ben)).toMatchObject({ agreed: false, stored: false });
  });

  test("within an hour, if Slack's event about it is lost", async () => {
    const { acme, ben } = await withFeed();
    belay.withoutEvents(() => ben.revoke(acme.feedApp));
    await belay.settle();
    expect((await standing(acme, ben)).agreed).toBe(true);
    await belay.advance(HOUR);
    expect(await standing(acme, ben)).toEqual(OUT);
  });

  test("at once while Slack is down, and the token once it is back", async () => {
    const { acme, ben } = await withFeed();
    const down = belay.slack.faults.add({ kind: "error", error: "fatal_error", method: "auth.revoke", times: 100 });
    await acme.leaveFeed(ben);
    expect(await standing(acme, ben)).toEqual({ ...IN, agreed: false });
    down.remove();
    await belay.advance(MINUTE);
    expect(await standing(acme, ben)).toEqual(OUT);
  });

  test("unless the member agrees again before Slack is back", async () => {
    const { acme, ben } = await withFeed();
    const down = belay.slack.faults.add({ kind: "error", error: "fatal_error", method: "auth.revoke", times: 100 });
    await acme.leaveFeed(ben);
    await acme.joinFeed(ben);
    down.remove();
    await belay.advance(MINUTE);
    expect(await standing(acme, ben)).toEqual(IN);
  });

  test("when the feed is removed, or replaced by another app, but not for a new secret", async () => {
    const { acme, ben } = await withFeed();
    const operator = await acme.operator();
    acme.feedApp.signingSecret = "0".repeat(32);
    await saveFeed(belay.core, operator, {
      events: "http",
      clientId: acme.feedApp.clientId,
      signingSecret: "0".repeat(32),
    });
    await belay.settle();
    expect(await standing(acme, ben)).toEqual(IN);

    const { feedCredentials } = castFeed(acme.team, { belayUrl: belay.url, slug: acme.slug });
    await expect(saveFeed(belay.core, operator, feedCredentials)).rejects.toThrow("the one member who has it on");
    await saveFeed(belay.core, operator, { ...feedCredentials, replace: true });
    await belay.settle();
    expect(await standing(acme, ben)).toEqual(OUT);
    await expect(acme.joinFeed(ben)).rejects.toThrow("replaced or removed");
    expect(await standing(acme, ben)).toEqual(OUT);

    const second = await withFeed();
    expect(await removeFeed(belay.core, await second.acme.operator())).toBe(1);
    await belay.settle();
    expect(await standing(second.acme, second.ben)).toEqual(OUT);
  });
});

test("a rotating token is renewed with the feed's own credentials, and both halves are revoked", async () => {
  const { acme, ben, member } = await withFeed({ rotation: true });
  const first = await tokenOf(belay.core, acme.id, `feed:${member.id}`);
  await belay.advance(DAY);
  expect((await tokenOf(belay.core, acme.id, `feed:${member.id}`)).accessToken).not.toBe(first.accessToken);
  expect(await standing(acme, ben)).toEqual(IN);
  await acme.leaveFeed(ben);
  expect(await standing(acme, ben)).toEqual(OUT);
});

test("a deleted workspace's feed token is revoked once Slack is back, and then forgotten", async () => {
  const { acme } = await withFeed();
  const live = () => belay.slack.tokens().filter(({ app }) => app === acme.feedApp);
  const kept = await belay.core.db.$count(secrets);
  const down = belay.slack.faults.add({ kind: "error", error: "fatal_error", method: "auth.revoke", times: 100 });
  await removeWorkspace(belay.core, await acme.operator());
  await belay.advance(2 * MINUTE);
  expect(live()).toHaveLength(1);
  down.remove();
  await belay.advance(2 * MINUTE);
  expect([live(), await belay.core.db.$count(secrets)]).toEqual([[], kept]);
});

test("the feed counts as down, and fails its health check, from a wrong secret until Slack gets through", async () => {
  const { acme, ben } = await withFeed();
  const operator = await acme.operator();
  const health = async (name = "Feed") =>
    (await checkWorkspace(belay.core, operator)).find((check) => check.name === name);
  const isDown = async () =>
    (await hearingOf(belay.core, operator.workspace, [])).lost.feed.some(([, to]) => to > belay.now());
  const save = (signingSecret: string) =>
    saveFeed(belay.core, operator, { events: "http", clientId: acme.feedApp.clientId, signingSecret });
  expect([await isDown(), (await health()).status]).toEqual([false, "ok"]);

  await save("0".repeat(32));
  ben.post(acme.channels.random, "lost");
  await belay.settle();
  expect([await isDown(), await health()]).toMatchObject([
    true,
    { status: "fail", fix: expect.stringContaining("Signing Secret") },
  ]);
  await save(acme.feedApp.signingSecret);
  expect(await isDown()).toBe(true);
  ben.post(acme.channels.random, "heard");
  await belay.settle();
  expect([await isDown(), await health()]).toMatchObject([
    false,
    { status: "ok", detail: expect.stringContaining("one member") },
  ]);

  await send(acme, "feed/events", acme.feedApp.signingSecret, { type: "app_rate_limited" });
  expect(await health()).toMatchObject({ status: "fail", detail: expect.stringContaining("Slack dropped events") });
  for (const [app, name] of [
    ["feed", "Feed"],
    ["bot", "Events"],
  ] as const) {
    await noteOutage(belay.core, { workspaceId: acme.id, app, cause: "missed", startsAt: belay.now(), endsAt: null });
    expect(await health(name)).toMatchObject({
      status: "fail",
      fix: expect.stringContaining("Event Subscriptions on again"),
    });
  }
});
