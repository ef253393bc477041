import { changeChoices, MINUTE, removeWorkspace, sendTestMessage, tokenOf } from "@belay/core";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { addRules } from "../../../../packages/core/src/app/rules/edit.ts";
import { connectBot, verifyBotToken } from "../../../../packages/core/src/app/setup/bot.ts";
import { startBelay, until } from "../../../support/index.ts";

const belay = await startBelay({ switches: { rateLimits: true } });
const second = await belay.replica();
const { slack } = belay;
afterAll(() => belay.close());
afterEach(() => slack.faults.clear());

const read = (agent, channel, as = "me") => agent.call("slack_read_messages", { channel, as });
const names = async (acme, kind) => {
  const sql = "select name from directory_entries where workspace_id = $1 and kind = $2 order by key";
  return (await belay.core.query(sql, [acme.id, kind])).map(({ name }) => name);
};
/** Another replica learns of a change over the bus, which on PostgreSQL takes a moment. */
const refused = (ask) => until(async () => (await ask()).isError, 5_000);

describe.each(["http", "socket"])("by %s", (events) => {
  const workspace = () => belay.addWorkspace({ events });

  test("the test DM's button proves that Slack reaches Belay", async () => {
    const acme = await workspace();
    const { ana, ben } = acme.people;
    await expect(sendTestMessage(belay.core, await acme.member(ben))).rejects.toThrow("admin");
    await sendTestMessage(belay.core, await acme.member(ana));
    await belay.settle();
    expect((await acme.row()).eventsProvedAt).toBeNull();
    const [message] = acme.team.dm(ana, acme.bot).messages;
    expect((await ana.press(message, "Test")).ok).toBe(true);
    await until(async () => (await acme.row()).eventsProvedAt && message.buttons.length === 0);
  });

  test("the directory ends up right though events come twice and backwards", async () => {
    const acme = await workspace();
    const held = slack.events.hold();
    const made = acme.team.addChannel({ name: "first" });
    made.rename("second");
    made.rename("third");
    const dee = acme.team.addPerson({ name: "dee" });
    dee.update({ displayName: "deirdre" });
    await held.release("reversed");
    slack.events.repeat();
    acme.channels.eng.makePrivate();
    await belay.settle();
    expect(await names(acme, "channel")).toEqual(["general", "partners", "random", "third"]);
    expect(await names(acme, "person")).toEqual(["ana", "Belay", "ben", "cy", "deirdre", "gus"]);
  });

  test("leaving a private channel, or sharing one with outsiders, counts at once on another replica", async () => {
    const acme = await workspace();
    const ben = await acme.connect(acme.people.ben, { via: second });
    const post = (text) => ben.call("slack_post_message", { channel: "#eng", text, as: "bot" });
    expect((await read(ben, "#secret", "bot")).isError).toBeFalsy();
    expect((await post("before")).isError).toBeFalsy();
    acme.people.ben.leave(acme.channels.secret);
    acme.channels.eng.share();
    await belay.settle();
    await refused(() => read(ben, acme.channels.secret.id, "bot"));
    await refused(() => post(`after ${Math.random()}`));
  });

  test("a deactivated person is out at once, on every replica", async () => {
    const acme = await workspace();
    const ben = await acme.connect(acme.people.ben, { identities: ["bot"], via: second });
    expect((await read(ben, "#eng", "bot")).isError).toBeFalsy();
    acme.people.ben.deactivate();
    await slack.events.idle();
    await until(() => read(ben, "#eng", "bot").then(() => false, Boolean), 5_000);
  });

  test("a revoked token is dropped, and nobody else's", async () => {
    const acme = await workspace();
    const [ben, cy] = [await acme.member(acme.people.ben), await acme.member(acme.people.cy)];
    expect(await tokenOf(second.core, acme.id, ben.member.id)).toBeDefined();
    acme.people.ben.revoke(acme.app);
    await belay.settle();
    await until(async () => !(await tokenOf(second.core, acme.id, ben.member.id)), 5_000);
    for (const owner of ["bot", cy.member.id]) expect(await tokenOf(second.core, acme.id, owner)).toBeDefined();
  });
});

test.each(["tokens_revoked", "app_uninstalled"])(
  "an uninstall, without %s, drops every token and the directory",
  async (type) => {
    const acme = await belay.addWorkspace();
    await acme.member(acme.people.ben);
    await belay.advance(10 * MINUTE);
    await acme.member(acme.people.cy);
    slack.events.drop({ type });
    acme.team.uninstall(acme.app);
    await belay.settle();
    expect(await belay.core.query("select id from slack_tokens where workspace_id = $1", [acme.id])).toEqual([]);
    expect((await acme.row()).botUserId).toBeNull();
    expect(await names(acme, "person")).toEqual([]);
  },
);

test("an uninstall event that arrives after a reinstall leaves the new tokens alone", async () => {
  const acme = await belay.addWorkspace();
  const held = slack.events.hold();
  await acme.member(acme.people.ben);
  acme.team.uninstall(acme.app);
  const bot = acme.team.install(acme.app);
  const auth = await verifyBotToken(belay.core, acme.id, bot.token);
  await connectBot(belay.core, await acme.operator(), { token: { accessToken: bot.token, scopes: auth.scopes }, auth });
  const ben = await acme.connect(acme.people.ben);
  acme.channels.eng.add(bot);
  await held.release();
  await belay.settle();
  for (const as of ["bot", "me"]) expect((await read(ben, "#eng", as)).isError).toBeFalsy();
});

test("while Slack is limiting, an event is acknowledged, a deactivation holds, and the rest follows", async () => {
  const acme = await belay.addWorkspace();
  const { member } = await acme.member(acme.people.ben);
  const limited = { workspace: acme.team, kind: "ratelimited", retryAfter: 50 };
  for (const method of ["conversations.info", "users.info"]) slack.faults.add({ ...limited, method });
  acme.team.addChannel({ name: "later" });
  acme.people.ben.deactivate();
  await belay.settle();
  expect(slack.events.log.filter(({ payload, ok }) => payload.team_id === acme.team.id && !ok)).toEqual([]);
  expect(await belay.core.query("select status from members where id = $1", [member.id])).toEqual([
    { status: "deactivated" },
  ]);
  expect(await names(acme, "channel")).not.toContain("later");
  await belay.advance(MINUTE);
  expect(await names(acme, "channel")).toContain("later");
});

test("a new status costs no call to Slack", async () => {
  const acme = await belay.addWorkspace();
  await acme.member(acme.people.ben);
  const before = slack.calls.count(undefined, acme.team);
  acme.people.ben.update({ title: "On holiday" });
  await belay.settle();
  expect(slack.events.log.at(-1)).toMatchObject({ type: "user_change", ok: true });
  expect(slack.calls.count(undefined, acme.team)).toBe(before);
});

test("joining a user group makes its rule apply at once", async () => {
  const acme = await belay.addWorkspace();
  const group = acme.team.addGroup({ handle: "interns" });
  await belay.settle();
  const rule = { verdict: "deny", access: "read", channels: "#eng", who: "group", whoName: "@interns" };
  await addRules(belay.core, await acme.member(acme.people.ana), rule);
  const ben = await acme.connect(acme.people.ben);
  expect((await read(ben, "#eng")).isError).toBeFalsy();
  group.set([acme.people.ben]);
  await belay.settle();
  expect((await read(ben, "#eng")).isError).toBe(true);
});

test("each replica holds one socket for as long as the workspace takes its events that way", async () => {
  const acme = await belay.addWorkspace({ events: "socket" });
  const open = (count) => until(() => acme.app.sockets.size === count);
  const choose = async (events) =>
    changeChoices(belay.core, await acme.operator(), { events, rotation: false, orgWide: false });
  await open(2);
  await choose("http");
  await open(0);
  await choose("socket");
  await open(2);
  await removeWorkspace(belay.core, await acme.operator());
  await open(0);
});
