import {
  changeSettings,
  createKey,
  cutOff,
  DAY,
  disconnect,
  HOUR,
  MINUTE,
  removeWorkspace,
  revokeConnection,
  revokeGrant,
  SECOND,
  tokenOf,
} from "@belay/core";
import { jobs } from "@belay/db";
import { like } from "drizzle-orm";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { signedIn } from "../../../gateway/console/browse.ts";
import { startBelay } from "../../../support/index.ts";
import { addRule, ledgerOf, receiptIn } from "../../../support/records.ts";

const DELETE = "chat.deleteScheduledMessage";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterEach(() => belay.slack.faults.clear());
afterAll(() => belay.close());

/** A workspace in which Ben's agent has scheduled one message in #eng as each identity. */
async function setUp({ at = "1h", settings = {}, person = "ben", identities = ["me", "bot"] } = {}) {
  const acme = await belay.addWorkspace({ settings });
  const admin = await acme.member(acme.people.ana);
  const agent = await acme.connect(acme.people[person]);
  const schedule = async (as, more = {}) => {
    const reply = await agent.call("slack_post_message", { channel: "#eng", text: `later as ${as}`, at, as, ...more });
    expect(reply.text).toContain("Scheduled for");
    return receiptIn(reply);
  };
  const receipts = [];
  for (const identity of identities) receipts.push(await schedule(identity));
  await belay.settle();
  return {
    acme,
    admin,
    agent,
    schedule,
    receipts,
    change: (typed) => changeSettings(belay.core, admin, typed),
    waiting: () => acme.team.scheduled.map(({ text }) => text),
    told: (who = acme.people[person]) => acme.team.dm(who, acme.bot).messages.map(({ text }) => text),
    rows: async () => (await ledgerOf(belay.core, acme.id)).filter(({ tool }) => tool === "scheduled.cancel"),
  };
}

test.each([
  ["agents are paused", "paused", ({ change }) => change({ paused: true })],
  ["its member is cut off", "member_ended", ({ admin, agent }) => cutOff(belay.core, admin, agent.member.id)],
  ["its channel is shared", "outsiders", ({ acme }) => acme.channels.eng.share()],
  ["its connection is revoked", "revoked", ({ agent }) => revokeConnection(belay.core, agent, agent.connection.id)],
  ["a rule denies it", "rule", ({ acme }) => addRule(belay.core, acme, { channels: "#e*", access: "write" })],
  ["agents are capped at reading", "level", ({ change }) => change({ maxLevel: "read" })],
])("a scheduled message is cancelled when %s, and its owner is told", async (_, reason, act) => {
  const scene = await setUp();
  await act(scene);
  await belay.settle();
  expect(scene.waiting()).toEqual([]);
  expect(scene.told()).toEqual(Array(2).fill(expect.stringMatching(/cancelled .*#eng/s)));
  const rows = await scene.rows();
  expect(rows.map(({ receiptId }) => receiptId).sort()).toEqual(scene.receipts.sort());
  for (const row of rows)
    expect(row).toMatchObject({ outcome: "ok", reasons: [reason], memberId: scene.agent.member.id });
});

test("a message that is still allowed posts, whatever happens to others, and after its client signs out", async () => {
  const { acme, admin, agent, change, told } = await setUp();
  const other = await setUp();
  await other.change({ paused: true });
  await addRule(belay.core, acme, { channels: "#general" });
  await cutOff(belay.core, admin, (await acme.member(acme.people.cy)).member.id);
  await change({ retentionDays: 5 });
  await revokeGrant(belay.core, { token: agent.refreshToken, clientId: "test-client" });
  await expect(agent.call("slack_whoami")).rejects.toThrow();
  for (const minutes of [51, 7.5, 2]) await belay.advance(minutes * MINUTE);
  expect(acme.channels.eng.messages.map(({ text }) => text).sort()).toEqual(["later as bot", "later as me"]);
  expect(told()).toEqual([]);
});

test("the pause control says how many messages it will cancel", async () => {
  const { acme, agent, receipts, schedule, waiting } = await setUp();
  await schedule("bot", { text: "a third" });
  const admin = await signedIn(belay, acme, acme.people.ana);
  expect((await admin.get("/settings")).text).toContain("It cancels 3 scheduled messages.");
  await agent.call("slack_undo", { receipt: receipts[0] });
  expect((await admin.get("/settings")).text).toContain("It cancels 2 scheduled messages.");
  await admin.post("/settings/pause");
  await belay.settle();
  expect(waiting()).toEqual([]);
  expect((await admin.get("/settings")).text).not.toMatch(/\d scheduled message/);
});

test("a guest's is cancelled when guests are shut out", async () => {
  const { change, waiting } = await setUp({ person: "gus", settings: { guests: true }, identities: ["me"] });
  await change({ guests: false });
  await belay.settle();
  expect(waiting()).toEqual([]);
});

test("what a deactivated member scheduled through the bot is cancelled, and their token goes", async () => {
  const { acme, agent, waiting } = await setUp();
  acme.people.ben.deactivate();
  await belay.settle();
  await belay.advance(MINUTE);
  expect(waiting()).not.toContain("later as bot");
  expect(await tokenOf(belay.core, acme.id, agent.member.id)).toBeUndefined();
});

test.each([
  ["approver", { approver: "cy" }, "cy"],
  ["maker", {}, "ana"],
])("a revoked key's is cancelled, and its %s is told", async (_, terms, owner) => {
  const { acme, admin, waiting, told } = await setUp({ identities: [] });
  const made = await createKey(belay.core, admin, { name: "nightly", level: "send", channels: "#eng", ...terms });
  await (await acme.client(made.key)).call("slack_post_message", { channel: "#eng", text: "report", at: "1h" });
  expect(waiting()).toEqual(["report"]);
  await revokeConnection(belay.core, admin, made.connection.id);
  await belay.settle();
  expect(waiting()).toEqual([]);
  expect(told(acme.people[owner])).toEqual([expect.stringContaining("nightly")]);
});

test("disconnecting an identity cancels its messages first, and waits while Slack is down", async () => {
  const { acme, admin, agent, waiting, told } = await setUp();
  const down = belay.slack.faults.add({ method: DELETE, kind: "http", probability: 1 });
  await expect(disconnect(belay.core, agent, "me")).rejects.toThrow(/1 scheduled message/);
  expect(await tokenOf(belay.core, acme.id, agent.member.id)).toBeDefined();
  down.remove();
  await disconnect(belay.core, agent, "me");
  expect(waiting()).toEqual(["later as bot"]);
  await disconnect(belay.core, admin, "bot");
  expect(waiting()).toEqual([]);
  expect(told()).toHaveLength(2);
});

test("a workspace is removed only once its messages are cancelled", async () => {
  const { acme, admin, waiting, told } = await setUp();
  const down = belay.slack.faults.add({ method: DELETE, kind: "http", probability: 1 });
  await expect(removeWorkspace(belay.core, admin)).rejects.toThrow(/2 scheduled messages/);
  expect((await acme.row()).settings.paused).toBe(true);
  down.remove();
  await removeWorkspace(belay.core, admin);
  expect(waiting()).toEqual([]);
  expect(told()).toHaveLength(2);
});

test("a cut-off keeps the token until Slack has cancelled, through a restart", async () => {
  const { acme, admin, agent, waiting } = await setUp({ identities: ["me"] });
  const live = () => belay.slack.tokens().some(({ person }) => person === acme.people.ben);
  const down = belay.slack.faults.add({ method: DELETE, kind: "http", probability: 1 });
  await cutOff(belay.core, admin, agent.member.id);
  await belay.advance(MINUTE);
  await expect(agent.call("slack_whoami")).rejects.toThrow();
  expect([waiting().length, live()]).toEqual([1, true]);
  await belay.restart();
  down.remove();
  for (let round = 0; round < 2; round++) await belay.advance(MINUTE);
  expect([waiting().length, live()]).toEqual([0, false]);
});

test("a pause cancels even if it is over when Slack answers, and a lost answer counts once", async () => {
  const { change, waiting, told, rows } = await setUp();
  belay.slack.faults.add({ method: DELETE, kind: "http" });
  belay.slack.faults.add({ method: DELETE, kind: "drop", after: true });
  await change({ paused: true });
  await change({ paused: false });
  for (let round = 0; round < 3; round++) await belay.advance(MINUTE);
  expect(waiting()).toEqual([]);
  expect((await rows()).map(({ outcome }) => outcome)).toEqual(["ok", "ok"]);
  expect(told()).toHaveLength(2);
});

test("a message that Slack is still accepting when agents are paused is cancelled", async () => {
  const { schedule, change, waiting } = await setUp({ identities: [] });
  const held = belay.slack.faults.add({ method: "chat.scheduleMessage", kind: "hold" });
  const scheduling = schedule("me");
  await held.reached;
  await change({ paused: true });
  await change({ paused: false });
  held.release();
  await scheduling;
  await belay.advance(5 * SECOND);
  expect(waiting()).toEqual([]);
});

test("in its last minute a message cannot be cancelled, and its owner is told so once", async () => {
  const { change, waiting, told, rows } = await setUp({ at: "5m", identities: ["me"] });
  await belay.advance(4 * MINUTE + 10 * SECOND);
  await change({ paused: true });
  await belay.settle();
  await change({ paused: true });
  await belay.settle();
  expect(waiting()).toHaveLength(1);
  expect(told()).toEqual([expect.stringContaining("could not cancel")]);
  expect(await rows()).toMatchObject([{ outcome: "failed" }]);
});

test("a share whose event was lost is found shortly before the message is due", async () => {
  const { acme, waiting } = await setUp();
  await belay.advance(55 * MINUTE);
  const lost = belay.slack.events.drop({ type: "channel_shared" });
  acme.channels.eng.share();
  await belay.settle();
  lost.remove();
  expect(waiting()).toHaveLength(2);
  await belay.advance(3 * MINUTE + 10 * SECOND);
  expect(waiting()).toEqual([]);
});

test("a message is cancelled after its channel gets a new ID", async () => {
  const { acme, schedule, waiting, rows } = await setUp({ identities: [] });
  await schedule("me", { channel: "#secret" });
  await belay.settle();
  acme.channels.secret.changeId();
  await belay.settle();
  expect([waiting().length, await rows()]).toEqual([1, []]);
  acme.channels.secret.share();
  await belay.settle();
  expect(waiting()).toEqual([]);
});

test("a receipt with no job, as 0.1.0 left them, is checked after a start", async () => {
  const { acme, waiting } = await setUp();
  await belay.core.db.delete(jobs).where(like(jobs.kind, "scheduled.%"));
  const lost = belay.slack.events.drop({ type: "channel_shared" });
  acme.channels.eng.share();
  await belay.settle();
  lost.remove();
  await belay.restart();
  await belay.settle();
  expect(waiting()).toEqual([]);
});

test("a receipt outlasts the ledger's retention until its message is due", async () => {
  const { change, waiting } = await setUp({ at: "10d", settings: { retentionDays: 1 } });
  await belay.advance(2 * DAY + HOUR);
  await change({ paused: true });
  await belay.settle();
  expect(waiting()).toEqual([]);
});
