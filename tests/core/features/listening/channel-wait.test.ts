import { addRules, handlePayload, MINUTE, userScopes } from "@belay/core";
import { indexListeners, indexMessages, indexWaits } from "@belay/db";
import { chatter } from "@belay/sandbox";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { admitMember } from "../../../../packages/core/src/app/sign-in/admit.ts";
import { startBelay, until } from "../../../support/index.ts";
import { startWait } from "../../../support/start-wait.ts";

let belay, patient, acme, ci, eng, ana;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
  patient = await belay.replica({ waits: "real" });
});
afterAll(() => belay.close());
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ci = await acme.key({ channels: "#eng, #random, #secret" });
  ({ eng } = acme.channels);
  ({ ana } = acme.people);
});

const wait = async (args) => (await ci.call("slack_wait", { channel: "#eng", ...args })).text;
const cursorIn = (text) => /cursor ([\d.]+)\]/.exec(text)[1];

const reads = () =>
  belay.slack.calls.log.filter(
    ({ method, workspace }) => workspace === acme.team.id && /^conversations\.(history|replies)$/.test(method),
  ).length;

/** Gives a way to take all that has come since it was last called, by the words that start with "w-". */
async function follow(args = {}) {
  let cursor = cursorIn(await wait(args));
  await belay.advance(10);
  return async () => {
    await belay.settle();
    for (const seen = []; ; ) {
      const text = await wait({ ...args, cursor });
      cursor = cursorIn(text);
      if (text.includes("No post yet")) return seen;
      seen.push(...text.match(/w-\w+/g));
    }
  };
}

test("since catches an earlier post, and the cursor gives each later one once, over pages too", async () => {
  ana.post(eng, "too old");
  await belay.advance(600_000);
  ana.post(eng, "just before");
  await belay.settle();
  expect(await wait()).toContain("No post yet");
  const first = await wait({ since: "5m" });
  expect(first).toMatch(/^(?!.*too old).*just before/s);

  const posts = Array.from({ length: 12 }, (_, n) => ana.post(eng, `step-${n} ${"and so on ".repeat(380)}`));
  let [text, seen, pages] = [first, [], 0];
  for (; !text.includes("No post yet"); pages++) {
    text = await wait({ since: "5m", cursor: cursorIn(text) });
    seen.push(...(text.match(/step-\d+/g) ?? []));
  }
  expect(seen).toEqual(posts.map((_, n) => `step-${n}`));
  expect(pages).toBeGreaterThan(2);
  ana.post(eng, "between waits");
  expect(await wait({ cursor: cursorIn(text) })).toContain("between waits");
});

test("from takes a person or a webhook's name, and nobody passes for a person", async () => {
  const hook = { subtype: "bot_message", bot_id: "B0HOOK", user: undefined };
  ana.post(eng, { ...hook, username: "ben", text: "impostor" });
  ana.post(eng, { ...hook, username: "Deploy Bot", text: "", attachments: [{ title: "Build 7", text: "passed" }] });
  acme.people.ben.post(eng, "the real one");
  expect(await wait({ since: "1m", from: " @Ben " })).toMatch(/^(?!.*impostor).*the real one/s);
  expect(await wait({ since: "1m", from: "deploy bot", contains: "PASSED" })).toContain("Build 7");
  expect(await wait({ since: "1m", from: "deplyo" })).toMatch(/No post yet.*Nobody here is named deplyo/s);
});

test("contains sees words as shown: through formatting, but not an author's name or a secret", async () => {
  const secret = `ghp_${"a1B2c3".repeat(6)}`;
  ana.post(eng, `<https://ci.example/42|Build 42> *passed* for my_app with ${secret}`);
  const found = await wait({ since: "1m", contains: "build 42  passed for my_app" });
  expect(found).toContain("Posted");
  expect(found).not.toContain(secret);
  for (const contains of [secret.slice(0, 16), "ana", "nobody"])
    expect(await wait({ since: "1m", contains }), contains).toContain("No post yet");
});

test("a thread with a filter waits there, and a channel's wait leaves replies out", async () => {
  const parent = ana.post(eng, "Deploy 9");
  const waiter = await acme.key({ name: "patient", via: patient });
  const { result } = await startWait(waiter, { channel: parent.permalink, contains: "done" });
  ana.post(eng, "done elsewhere");
  acme.bot.reply(parent, "done here");
  expect((await result).text).toMatch(/^(?!.*elsewhere).*done here/s);
  expect(await wait({ since: "1m", contains: "done here" })).toContain("No post yet");
});

test.each(["channel", "thread"])("a rule that is added during a %s's wait hides what comes", async (kind) => {
  const parent = ana.post(eng, "Plans");
  const waiter = await acme.key({ name: "patient", via: patient });
  const { result } = await startWait(waiter, { channel: kind === "thread" ? parent.permalink : "#eng" });
  await addRules(patient.core, await acme.operator(), { verdict: "deny", access: "read", channels: "#eng" });
  ana.reply(parent, { text: "marzipan", broadcast: true });
  expect(await result).toEqual({ isError: true, text: expect.stringMatching(/^(?!.*marzipan).*rule/s) });
});

test("a wait that Slack fails keeps its place", async () => {
  const cursor = cursorIn(await wait());
  ana.post(eng, "while it failed");
  await belay.settle();
  // By then its text has left memory.
  await belay.advance(3 * MINUTE);
  const fault = belay.slack.faults.add({ method: "conversations.history", kind: "ratelimited", retryAfter: 120 });
  const text = await wait({ cursor });
  fault.remove();
  expect(text).toContain("Slack did not answer");
  await belay.advance(121_000);
  expect(await wait({ cursor: cursorIn(text) })).toContain("while it failed");
});

test("what cannot work is refused, with its fix", async () => {
  expect(await wait({ channel: "#random" })).toContain("/invite");
  const ben = await acme.connect(acme.people.ben);
  expect((await ben.call("slack_wait", { channel: "#random" })).text).toMatch(/\/invite.*admin.*feed/);
  const { secret } = acme.channels;
  const asBen = async ({ id }) => (await ben.call("slack_wait", { channel: id })).text;
  expect(await asBen(secret)).toContain("No post yet");
  secret.remove(acme.bot, ana);
  await belay.settle();
  expect(await asBen(secret)).toContain("/invite");
  expect(await wait({ channel: "#general" })).toContain("does not name");
  expect(await wait({ cursor: "next" })).toContain("not a cursor");
  for (const args of [{ mentions: true }, { cancel: true }, { ticket: "tkt_1" }, { channel: "", from: "ana" }])
    expect(await wait(args)).toContain('Give "ticket"');
  belay.withoutEvents(() => chatter(eng, { count: 1300, seed: 1 }));
  expect(await wait({ since: "2020-01-01" })).toContain("Over 1,000");
});

test("idle waits of every kind cost at most two reads a minute in all, and waits that wake share a read", async () => {
  const places = Array.from({ length: 8 }, (_, n) =>
    acme.team.addChannel({ name: `ci-${n}`, members: [ana, acme.bot] }),
  );
  const parents = places.map((place) => ana.post(place, "Deploy"));
  await belay.settle();
  await belay.advance(3 * MINUTE);
  const key = await acme.key({ name: "many" });
  const kinds = (place, parent) => [
    { channel: place.id },
    { channel: place.id, cursor: parent.ts },
    { channel: place.id, since: "2m", contains: "done" },
    { channel: parent.permalink },
  ];
  const waits = places.map((place, n) => kinds(place, parents[n])[n % 4]);
  async function round() {
    for (const { text } of await Promise.all(waits.map((args) => key.call("slack_wait", args))))
      expect(text).toMatch(/No (post|answer) yet/);
    await belay.advance(45_000);
  }
  await round();
  const before = reads();
  for (let n = 0; n < 12; n++) await round();
  expect(reads() - before).toBeLessThanOrEqual(2 * 9);

  const agent = await acme.key({ name: "patient", via: patient });
  const cursor = cursorIn((await key.call("slack_wait", waits[0])).text);
  const others = await Promise.all([1, 2, 3].map(() => startWait(agent, waits[0])));
  await belay.advance(10);
  const idle = reads();
  ana.post(places[0], "walnut");
  // The event came to the first replica, so the other reads its text: once for all three.
  for (const { result } of others) expect((await result).text).toContain("walnut");
  expect((await key.call("slack_wait", { ...waits[0], cursor })).text).toContain("walnut");
  expect(reads() - idle).toBeLessThanOrEqual(1);
});

test("where nobody waits, a message costs one statement and no notice", async () => {
  ana.post(eng, "first");
  await belay.settle();
  const { core } = belay;
  const workspace = await acme.row();
  const event = { type: "message", channel: eng.id, user: ana.id, text: "hello", ts: (belay.now() / 1000).toFixed(6) };
  const spies = [vi.spyOn(core, "query"), vi.spyOn(core.db, "select"), vi.spyOn(core.bus, "publish")];
  onTestFinished(() => vi.restoreAllMocks());
  const authorizations = [{ user_id: acme.bot.id }];
  // Background work uses the database too, so the cheapest of a few tries counts.
  const costs = [];
  for (let n = 0; n < 10; n++) {
    vi.clearAllMocks();
    await handlePayload(core, workspace, "event", { type: "event_callback", event, authorizations });
    costs.push(spies.map(({ mock }) => mock.calls.length));
  }
  expect(costs).toContainEqual([1, 0, 0]);
});

describe("edits and deletions", () => {
  test("a card that is edited to the word ends a wait, once", async () => {
    const card = acme.bot.post(eng, "w-card is running");
    const earlier = acme.bot.post(eng, "w-earlier succeeded");
    await belay.settle();
    await belay.advance(2000);
    const waiter = await acme.key({ name: "patient", via: patient });
    const { result } = await startWait(waiter, { channel: card.permalink, contains: "succeeded" });
    const [next, anyPost] = [await follow({ contains: "succeeded" }), await follow()];
    belay.slack.events.repeat({ type: "message" });
    acme.bot.edit(card, "w-card succeeded");
    expect((await result).text).toContain("w-card succeeded");
    expect(await next()).toEqual(["w-card"]);
    acme.bot.edit(card, "w-card succeeded in 3 minutes");
    acme.bot.edit(earlier, "w-earlier succeeded, as was said");
    expect([await next(), await anyPost()]).toEqual([[], []]);
  });

  test("the cursor loses and repeats nothing when events are late, repeated or reversed", async () => {
    const next = await follow({ contains: "ok" });
    const late = belay.slack.events.hold({ type: "message", times: 1 });
    ana.post(eng, "w-late ok");
    belay.slack.events.repeat({ type: "message" });
    ana.post(eng, "w-early ok");
    const card = ana.post(eng, "w-card running");
    expect(await next()).toEqual(["w-early"]);
    await late.release();
    expect(await next()).toEqual(["w-late"]);

    const held = belay.slack.events.hold();
    ana.delete(ana.post(eng, "w-deleted ok"));
    ana.edit(ana.post(eng, "w-retracted ok"), "w-retracted failed");
    ana.edit(card, "w-card ok");
    ana.edit(card, "w-card ok at last");
    await held.release("reversed");
    expect(await next()).toEqual(["w-card"]);
    await belay.advance(2 * 60 * MINUTE);
    expect([await next(), await next()]).toEqual([[], []]);
  });
});

test("a reply whose deletion came first ends no watch", async () => {
  const parent = ana.post(eng, "Plans");
  const [ticket] = /tkt_\w+/.exec(await wait({ channel: parent.permalink }));
  const held = belay.slack.events.hold();
  ana.delete(ana.reply(parent, "oops"));
  await held.release("reversed");
  expect(await wait({ channel: undefined, ticket })).toContain("No answer yet");
});

test("a wait from now loses nothing if Slack's clock is behind, and gives nothing that was there", async () => {
  const post = (text) => ana.post(eng, { text, at: belay.now() - MINUTE });
  for (let n = 0; n < 25; n++) post("w-before");
  await belay.settle();
  const next = await follow();
  post("w-after");
  expect(await next()).toEqual(["w-after"]);
});

test.runIf(process.env.TEST_DATABASE_URL)(
  "a post that one replica commits after another's later one is not lost",
  async () => {
    const next = await follow();
    const [slow, quick] = belay.withoutEvents(() => [ana.post(eng, "w-slow"), ana.post(eng, "w-quick")]);
    const { db, query } = belay.core;
    await query(
      `create function linger() returns trigger language plpgsql as $$ begin
      if new.ts = '${slow.ts}' then perform pg_sleep(1.5); end if; return new; end $$`,
      [],
    );
    await db.execute(sql`create trigger slow after insert on index_messages for each row execute function linger()`);
    onTestFinished(() => db.execute(sql`drop function linger cascade`));
    const deliver = async ({ core }, { json }) =>
      handlePayload(core, await acme.row(), "event", { type: "event_callback", event: { ...json, channel: eng.id } });
    const committed = deliver(patient, slow);
    await until(async () => (await query("select from pg_stat_activity where wait_event = 'PgSleep'", [])).length);
    await deliver(belay, quick);
    const first = await next();
    await committed;
    expect([...first, ...(await next())].sort()).toEqual(["w-quick", "w-slow"]);
  },
);

describe("when events are missing", () => {
  test("nothing is lost or repeated, whichever events are reordered, or lost in an outage", async () => {
    const next = await follow({ contains: "ok" });
    let seed = 7;
    function pick(count) {
      seed = (seed * 48271) % 2147483647;
      return seed % count;
    }
    const [live, given, wanted] = [[], [], new Set()];
    for (let round = 0, n = 0; round < 10; round++) {
      const lost = round % 4 === 3;
      await belay.advance(2000);
      const held = lost ? belay.slack.events.drop({ times: Infinity }) : belay.slack.events.hold();
      for (let step = 0; step < 4; step++) {
        const [act, index, state] = [pick(5), pick(live.length || 1), pick(3) ? "running" : "ok"];
        const message = live[index];
        if (act < 2 || !message) live.push(ana.post(eng, `w-${n++} ${state}`));
        else if (act < 4) ana.edit(message, `${message.text.split(" ")[0]} ${pick(2) ? state : "ok"} ${round}.${step}`);
        else ana.delete(...live.splice(index, 1));
      }
      if (lost) {
        held.remove();
        await handlePayload(belay.core, await acme.row(), "event", { type: "app_rate_limited" });
        await belay.advance(2 * MINUTE);
      } else await held.release("shuffled");
      for (const { text } of live) if (text.includes("ok")) wanted.add(text.split(" ")[0]);
      given.push(...(await next()));
      expect(given.toSorted(), `round ${round}`).toEqual([...wanted].sort());
    }
    expect(given.length).toBeGreaterThan(4);
  });

  test("the slow check finds a post whose event was lost", async () => {
    const next = await follow();
    belay.withoutEvents(() => ana.post(eng, "w-lost"));
    ana.post(eng, "w-heard");
    expect(await next()).toEqual(["w-heard"]);
    for (const _ of [1, 2]) await belay.advance(2 * MINUTE).then(next);
    await belay.advance(1.5 * MINUTE);
    expect(await next()).toEqual(["w-lost"]);
  });

  test("a wait reads the period of an outage, edits too", async () => {
    const card = ana.post(eng, "w-card running");
    await belay.settle();
    const next = await follow({ contains: "ok" });
    await belay.advance(2000);
    belay.withoutEvents(() => [ana.post(eng, "w-capped ok"), ana.edit(card, "w-card ok")]);
    await handlePayload(belay.core, await acme.row(), "event", { type: "app_rate_limited" });
    await belay.advance(2 * MINUTE);
    expect(await next()).toEqual(["w-card", "w-capped"]);
  });

  test("a cursor outlives the index", async () => {
    const next = await follow();
    ana.post(eng, "w-before");
    expect(await next()).toEqual(["w-before"]);
    await belay.advance(10);
    ana.post(eng, "w-after");
    await belay.settle();
    await belay.advance(10);
    for (const table of [indexMessages, indexListeners, indexWaits]) await belay.core.db.delete(table);
    expect(await next()).toEqual(["w-after"]);
  });
});

test("text in memory is not shown to a token that lacks the conversation's history scope", async () => {
  const { secret } = acme.channels;
  const ben = await acme.connect(acme.people.ben, { identities: ["me"] });
  const cursor = cursorIn(await wait({ channel: "#secret" }));
  await belay.advance(10);
  ana.post(secret, "marzipan");
  await belay.settle();
  const asBen = async () => (await ben.call("slack_wait", { channel: "#secret", cursor })).text;
  expect(await asBen()).toContain("marzipan");
  const scopes = userScopes("read").filter((scope) => scope !== "groups:history");
  const token = acme.people.ben.userToken(acme.app, scopes);
  acme.people.ben.withdrawScopes(acme.app, "groups:history");
  const set = { token: { accessToken: token, scopes }, level: "read", mayLower: true };
  await admitMember(belay.core, await acme.row(), set);
  expect(await asBen()).toMatch(/^(?!.*marzipan).*groups:history/s);
});

describe("with the feed", () => {
  let ben, cy, hidden, agent;
  beforeEach(async () => {
    acme = await belay.addWorkspace({ feed: true });
    ({ ana, ben, cy } = acme.people);
    hidden = acme.team.addChannel({ name: "hidden", private: true, members: [ana, ben, cy] });
    agent = await acme.connect(ben);
    await Promise.all([ana, ben].map(acme.joinFeed));
    await belay.settle();
  });
  const ask = async (who, args) => (await who.call("slack_wait", args)).text;

  test("a member waits for a post or a reply where the bot is not", async () => {
    const dm = acme.team.dm(ana, ben);
    const parent = ana.post(hidden, "Plans");
    const waiter = await acme.connect(ben, { via: patient });
    const post = await startWait(waiter, { channel: dm.id, from: "ana" });
    const reply = await startWait(waiter, { channel: parent.permalink });
    await belay.advance(10);
    ana.post(dm, "walnut");
    cy.reply(parent, "pecan");
    expect((await post.result).text).toContain("walnut");
    expect((await reply.result).text).toMatch(/cy answered.*pecan/s);
  });

  test("a reply or a post whose event was lost is read with the member's token", async () => {
    const parent = ana.post(hidden, "Plans");
    const [ticket] = /tkt_\w+/.exec(await ask(agent, { channel: parent.permalink }));
    await belay.advance(10);
    const cursor = cursorIn(await ask(agent, { channel: "#hidden" }));
    await belay.advance(10);
    belay.withoutEvents(() => [cy.reply(parent, "pecan"), cy.post(hidden, "walnut")]);
    for (const _ of [1, 2, 3]) await belay.advance(2 * MINUTE).then(() => ask(agent, { channel: "#hidden", cursor }));
    await belay.advance(MINUTE);
    expect(await ask(agent, { ticket })).toContain("pecan");
    expect(await ask(agent, { channel: "#hidden", cursor })).toContain("walnut");
  });

  test("nobody else gains by it: not a member without it, a key, or one who has left", async () => {
    const dm = acme.team.dm(ana, cy);
    const anas = await acme.connect(ana);
    const cursor = cursorIn(await ask(agent, { channel: "#hidden" }));
    await Promise.all([hidden, dm].map(({ id }) => ask(anas, { channel: id })));
    await belay.advance(10);
    hidden.remove(ben, ana);
    for (const place of [hidden, dm, acme.channels.random]) ana.post(place, "marzipan");
    await belay.settle();
    expect(await ask(anas, { channel: "#hidden", cursor })).toContain("marzipan");
    for (const { id } of [hidden, dm])
      expect(await ask(agent, { channel: id, cursor })).toMatch(/^(?!.*marzipan).*not/s);
    expect(await ask(await acme.connect(cy), { channel: "#hidden", cursor })).toMatch(/\/invite.*switch the feed on/);
    expect(await ask(agent, { channel: "#random", cursor, as: "bot" })).toMatch(/^(?!.*marzipan).*\/invite/s);
    expect(await ask(await acme.key(), { channel: "#random", cursor })).toMatch(/^(?!.*marzipan).*\/invite/s);
  });

  test("its copy of a message is no mention and no answer, and does not make the bot's copy a repeat", async () => {
    const [ticket] = /tkt_\w+/.exec((await agent.call("ask_on_slack", { question: "Which?" })).text);
    await ask(agent, { mentions: true });
    const bots = belay.slack.events.hold({ app: acme.app });
    ben.post(acme.team.dm(ben, acme.bot), "walnut");
    ben.post(acme.channels.eng, `<@${acme.bot.id}> pecan`);
    const both = async () => (await ask(agent, { ticket })) + (await ask(agent, { mentions: true }));
    expect(await both()).toMatch(/No answer yet.*No mention yet/s);
    await bots.release();
    await belay.settle();
    expect(await both()).toMatch(/walnut.*pecan/s);
  });
});
