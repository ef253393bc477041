import { addRules, callTool, DAY, handlePayload, loadAgent, MINUTE, toolNamed } from "@belay/core";
import { mentions } from "@belay/db";
import { eq, sql } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { startBelay, until } from "../../../support/index.ts";
import { startWait } from "../../../support/start-wait.ts";
import { relayed } from "../relay/relay.ts";

let belay, acme, people, channels, at;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
afterAll(() => belay.close());
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  at = `<@${acme.bot.id}>`;
});

async function take(agent) {
  await belay.settle();
  const { text, isError } = await agent.call("slack_wait", { mentions: true });
  expect(isError, text).toBe(false);
  return text;
}
const asksIn = (text) => text.match(/ask-\w+/g) ?? [];
const asks = async (agent) => asksIn(await take(agent));
const stored = () => belay.core.db.select().from(mentions).where(eq(mentions.workspaceId, acme.id));

test("every mention comes in order and once, with two workers, and events that are repeated or reversed", async () => {
  const key = await acme.key();
  const second = await acme.client(key.bearer);
  await take(key);
  const held = belay.slack.events.hold();
  const names = Array.from({ length: 8 }, (_, n) => `ask-${n}`);
  for (const name of names) people.cy.post(channels.eng, `${at} ${name}`);
  await held.release("reversed");
  belay.slack.events.repeat();
  people.cy.post(channels.general, `${at} ask-8`);
  const shares = await Promise.all([asks(key), asks(second)]);
  expect(shares.flat().sort()).toEqual([...names, "ask-8"]);
  for (const share of shares) expect(share).toEqual(share.toSorted());
  await belay.advance(5 * MINUTE);
  expect(await asks(key)).toEqual([]);
});

test("mentions that do not fit in one result come in the next", async () => {
  const key = await acme.key();
  const names = Array.from({ length: 14 }, (_, n) => `ask-${n}`);
  for (const name of names) people.cy.post(channels.eng, `${at} ${name} ${"and so on ".repeat(380)}`);
  const first = await take(key);
  expect(first).toContain("More may be waiting");
  expect([...asksIn(first), ...(await asks(key)), ...(await asks(key))]).toEqual(names);
});

test("a key gets its channels' mentions and, if it names a private one, only from those in it", async () => {
  const open = await acme.key({ channels: "#eng" });
  const closed = await acme.key({ name: "closed", channels: "#eng, #secret" });
  await Promise.all([take(open), take(closed)]);
  people.cy.post(channels.eng, `${at} ask-cy`);
  people.ben.post(channels.eng, `${at} ask-ben`);
  people.ben.post(channels.secret, `${at} ask-secret`);
  people.ben.post(channels.general, `${at} ask-general`);
  people.ben.post(acme.team.dm(people.ben, acme.bot), "ask-dm");
  expect(await asks(open)).toEqual(["ask-cy", "ask-ben"]);
  expect((await asks(closed)).sort()).toEqual(["ask-ben", "ask-secret"]);
});

test.each([[["me", "bot"]], [["me"]]])("a member with %j gets only their own mentions and DMs", async (identities) => {
  const ben = await acme.connect(people.ben, { identities });
  for (const who of ["ana", "ben"]) {
    people[who].post(channels.eng, `${at} ask-${who}`);
    people[who].post(acme.team.dm(people[who], acme.bot), `ask-${who}_dm`);
  }
  people.ben.post(channels.eng, "ask-nobody");
  expect((await asks(ben)).sort()).toEqual(["ask-ben", "ask-ben_dm"]);
});

test("only what a full member typed, and still stands, is delivered", async () => {
  const [key, ben] = [await acme.key(), await acme.connect(people.ben)];
  const app = acme.team.install(acme.team.addApp({ name: "other" }));
  channels.eng.add(app);
  app.post(channels.eng, `${at} ask-app`);
  people.gus.post(channels.eng, `${at} ask-guest`);
  people.oli.post(channels.partners, `${at} ask-outsider`);
  const typed = people.ben.post(channels.eng, `${at} hello`);
  for (const [tool, args] of [
    ["slack_post_message", { channel: "#eng", text: `${at} ask-agent`, as: "me" }],
    ["slack_edit_message", { channel: typed.permalink, text: `${at} ask-rewritten` }],
  ]) {
    expect((await ben.call(tool, args)).isError).toBe(false);
  }
  expect(channels.eng.messages.filter(({ text }) => text.startsWith(`${at} ask-`))).toHaveLength(4);
  people.cy.delete(people.cy.post(channels.eng, `${at} ask-deleted`));
  people.cy.edit(people.cy.post(channels.eng, `${at} ask-typo`), `${at} ask-fixed`);
  expect([await asks(key), await asks(ben)]).toEqual([["ask-fixed"], []]);
});

test("an agent's edit is not delivered while Slack's answer to it is on its way", async () => {
  const [key, ben] = [await acme.key(), await acme.connect(people.ben)];
  const typed = people.ben.post(channels.eng, `${at} hello`);
  await belay.settle();
  const slow = belay.slack.faults.add({ kind: "hold", after: true, method: "chat.update" });
  const edit = ben.call("slack_edit_message", { channel: typed.permalink, text: `${at} ask-rewritten` });
  await until(() => typed.text.includes("ask-rewritten"));
  const { text } = await key.call("slack_wait", { mentions: true });
  slow.release();
  await edit;
  expect(text).toContain("No mention yet");
});

test("an answer to a question is not a mention, and what follows it is", async () => {
  const ben = await acme.connect(people.ben);
  const dm = acme.team.dm(people.ben, acme.bot);
  await ben.call("ask_on_slack", { question: "Which branch?" });
  people.ben.post(dm, "ask-answer");
  expect(await asks(ben)).toEqual([]);
  people.ben.post(dm, "ask-next");
  expect(await asks(ben)).toEqual(["ask-next"]);
});

test("what is said to the relay is not a mention", async () => {
  // A held hook waits again whenever a wait ends, so with waits of 1 ms it would never let other work run.
  const via = await belay.replica({ waits: "real" });
  onTestFinished(via.stop);
  const { ben, agent, dm, held } = await relayed(belay, { via });
  const { card, output } = await held("Stop");
  ben.reply(card.parent, "ask-relay");
  await output;
  ben.post(dm, "away off");
  ben.post(dm, "ask-inbox");
  expect(await take(agent)).toMatch(/^\[1 mention.*ask-inbox$/s);
});

test('"away on" does nothing between two colleagues, or when it is read back after an outage', async () => {
  const { acme, ben, dm, agent, actor } = await relayed(belay, { away: false });
  await take(agent);
  // An admin has subscribed the first app to its users' DMs.
  acme.app.userEvents = ["message.im"];
  for (const text of ["away on", "lunch?"]) ben.post(acme.team.dm(ben, acme.people.ana), text);
  await belay.settle();
  expect((await actor()).member.away).toBe(false);
  expect(await take(agent)).toContain("No mention yet");

  belay.withoutEvents(() => [ben.post(dm, "away on"), ben.post(dm, "walnut")]);
  await handlePayload(belay.core, await acme.row(), "event", { type: "app_rate_limited" });
  await belay.advance(5 * MINUTE);
  expect(await take(agent)).toMatch(/^\[1 mention.*walnut/s);
  expect((await actor()).member.away).toBe(false);
});

test("rules, masking and the leak guard apply", async () => {
  const ben = await acme.connect(people.ben, { approval: "risky" });
  await addRules(belay.core, await acme.operator(), { verdict: "deny", access: "read", channels: "#general" });
  const secret = `ghp_${"a1B2c3".repeat(6)}`;
  const words = "the merger with the northern bakery closes on the ninth of March at noon";
  people.ben.post(channels.general, `${at} ask-denied`);
  people.ben.reply(people.ana.post(channels.secret, words), `${at} ask-private ${secret}`);
  const text = await take(ben);
  expect(asksIn(text)).toEqual(["ask-private"]);
  expect(text).not.toContain(secret);
  expect((await ben.call("slack_post_message", { channel: "#eng", text: words, as: "bot" })).text).toContain("tkt_");
  expect(JSON.stringify(acme.team.dm(people.ben, acme.bot).messages.at(-1).json)).toMatch(/quot/i);
});

test("a taken mention gets a reaction unless outsiders would see it, and an untaken one a notice", async () => {
  const key = await acme.key();
  const told = () => channels.eng.ephemerals.map(({ user }) => user.id ?? user);
  people.cy.post(channels.eng, `${at} ask-before_any_use`);
  await belay.settle();
  await belay.advance(11 * MINUTE);
  const shared = people.ben.post(channels.partners, `${at} ask-shared`);
  await belay.advance(10);
  const plain = people.ben.post(channels.eng, `${at} ask-plain`);
  expect(await asks(key)).toEqual(["ask-shared", "ask-plain"]);
  await until(() => plain.json.reactions?.length);
  await belay.advance(MINUTE);
  expect([shared.json.reactions, told()]).toEqual([undefined, []]);

  people.gus.post(channels.eng, `${at} ask-guest`);
  people.cy.post(channels.eng, `${at} ask-later`);
  await belay.settle();
  await belay.advance(MINUTE);
  await belay.advance(MINUTE);
  expect(told()).toEqual([people.cy.id]);
  expect(await asks(key)).toEqual(["ask-later"]);
  expect(await asks(await acme.key({ name: "successor" }))).toEqual([]);
});

test("a mention whose reply never reached its agent comes again, and after a day it is erased", async () => {
  const key = await acme.key();
  people.cy.post(channels.eng, `${at} ask-lost`);
  await belay.settle();
  const agent = await loadAgent(belay.core, acme.id, key.connection.id);
  const lost = await callTool(belay.core, agent, toolNamed("slack_wait"), { mentions: true }, { onDelivered() {} });
  expect([asksIn(lost.content[0].text), await asks(key)]).toEqual([["ask-lost"], []]);
  await belay.advance(3 * MINUTE);
  // Belay cannot tell this from a replica that was killed just after it had written the reply.
  expect(await take(key)).toMatch(/offered before.*ask-lost/s);

  people.cy.post(channels.eng, `${at} ask-stale`);
  await belay.settle();
  expect(JSON.stringify(await stored())).toMatch(new RegExp(`^(?!.*ask-).*${people.cy.id}`));
  await belay.advance(DAY);
  expect([await asks(key), await stored()]).toEqual([[], []]);
});

test("a delivery is saved although the database drops the first try, so the mention does not come again", async () => {
  const { db } = belay.core;
  const key = await acme.key();
  await db.execute(sql`create sequence tries`);
  await db.execute(sql`create function fail_at_first() returns trigger language plpgsql as $$ begin
    if nextval('tries') = 1 then raise connection_failure; end if; return new; end $$`);
  await db.execute(
    sql`create trigger flaky before update on mention_claims for each row execute function fail_at_first()`,
  );
  onTestFinished(() => db.execute(sql`drop function fail_at_first cascade`));
  people.cy.post(channels.eng, `${at} ask-once`);
  expect(await asks(key)).toEqual(["ask-once"]);
  await until(async () => (await stored())[0].takenAt, 3000).catch(() => {});
  await belay.advance(3 * MINUTE);
  expect(await asks(key)).toEqual([]);
});

test("in a burst, no author is told that no agent is waiting while some are", async () => {
  const via = await belay.replica({ waits: "real" });
  onTestFinished(via.stop);
  const key = await acme.key({ via });
  const workers = await Promise.all([1, 2, 3, 4].map(() => acme.client(key.bearer, { via })));
  const waits = await Promise.all(workers.map((worker) => startWait(worker, { mentions: true })));
  const slow = belay.slack.faults.add({ kind: "hold", method: "conversations.replies", probability: 1 });
  const goOn = () => [slow.remove(), slow.release()];
  onTestFinished(() => void goOn());
  const names = Array.from({ length: 11 }, (_, n) => `ask-${n}`);
  for (const name of names) people.cy.post(channels.eng, `${at} ${name}`);
  await belay.settle();
  await belay.advance(6000);
  expect(channels.eng.ephemerals).toHaveLength(0);
  goOn();
  await until(async () => (await stored()).some(({ takenAt }) => takenAt));
  await belay.advance(45_000);
  const taken = (await Promise.all(waits.map(({ result }) => result))).flatMap(({ text }) => asksIn(text));
  expect([...taken, ...(await asks(await acme.client(key.bearer)))].sort()).toEqual(names.toSorted());
});

test("a mention that a person's edit adds to an old message comes once, and an agent's does not", async () => {
  const [key, ben] = [await acme.key(), await acme.connect(people.ben)];
  const old = (text) => people.ben.post(channels.eng, { text, at: belay.now() - 3 * DAY });
  const [byHand, byAgent, typo] = belay.withoutEvents(() => [old("one"), old("two"), old(`${at} ask-old`)]);
  await take(key);
  belay.slack.events.repeat({ type: "message" });
  people.ben.edit(byHand, `${at} ask-added`);
  people.ben.edit(typo, `${at} ask-old, please`);
  await ben.call("slack_edit_message", { channel: byAgent.permalink, text: `${at} ask-agent` });
  expect(byAgent.text).toContain("ask-agent");
  expect(await asks(key)).toEqual(["ask-added"]);
  people.ben.edit(byHand, `${at} ask-added, please`);
  expect(await asks(key)).toEqual([]);
});

test("a mention whose event was lost unseen is found by the slow check", async () => {
  const key = await acme.key({ channels: "#eng" });
  await take(key);
  belay.withoutEvents(() => people.cy.post(channels.eng, `${at} ask-lost`));
  await belay.advance(31 * MINUTE);
  expect(await asks(key)).toEqual(["ask-lost"]);
});

test("a socket that was down is a gap in events too", async () => {
  const { app, bot, people, channels, key } = await belay.addWorkspace({ events: "socket" });
  const agent = await key();
  await take(agent);
  belay.slack.events.drop({ type: "message" });
  people.cy.post(channels.eng, `<@${bot.id}> ask-missed`);
  belay.slack.faults.add({ method: "apps.connections.open", kind: "error", error: "invalid_auth" });
  app.disconnect();
  await until(async () => (await take(agent)).includes("ask-missed"));
});

test.each(["a long stop", "Slack's cap on events"])("after %s, the check finds what was missed", async (gap) => {
  const key = await acme.key();
  people.cy.post(channels.eng, `${at} ask-done`);
  expect(await asks(key)).toEqual(["ask-done"]);
  people.cy.post(channels.eng, `${at} ask-kept`);
  await belay.settle();
  belay.slack.events.drop({ type: "message", times: 2 });
  people.cy.post(channels.eng, `${at} ask-missed`);
  await belay.advance(10);
  people.cy.post(channels.general, `${at} ask-missed_too`);
  belay.withoutEvents(() => {
    for (let n = 0; n < 1300; n++) people.ana.post(channels.general, `later ${n}`);
  });
  await belay.settle();
  if (gap === "a long stop") {
    await belay.stop();
    await belay.advance(6 * MINUTE);
    await belay.restart();
  } else await handlePayload(belay.core, await acme.row(), "event", { type: "app_rate_limited" });
  await belay.advance(5 * MINUTE);
  await until(async () => (await stored()).length === 4, 10_000);

  const worker = await acme.client(key.bearer);
  const text = await take(worker);
  expect(asksIn(text)).toEqual(["ask-kept", "ask-missed", "ask-missed_too"]);
  expect(text).toContain("mentions in threads may be missing");
  await until(async () => !(await take(worker)).includes("may be missing"));
});
