import { DAY, HOUR } from "@belay/core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startBelay, until } from "../support/index.ts";
import { receiptIn } from "../support/records.ts";

let belay, acme, ben;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ben = await acme.connect(acme.people.ben, { level: "send", approval: "risky" });
});

const cards = () =>
  acme.team.dm(acme.people.ben, acme.bot).all.filter(({ json }) => json.blocks?.[0]?.type === "header");

/** One call, whose one card Ben approves. Gives its result, and what the card showed. */
async function approved(agent, tool, args) {
  const before = cards().length;
  const result = agent.call(tool, args);
  await until(() => cards().length > before);
  const card = JSON.stringify(cards().at(-1).json.blocks);
  await acme.people.ben.press(cards().at(-1), "Approve");
  return { ...(await result), card };
}

test("draft a reply, even after a private read: 1 call, no prompt", async () => {
  const { people, channels } = acme;
  const question = people.ana.post(channels.eng, "Can we ship on Friday?");
  people.ana.post(channels.secret, "The budget is frozen");
  await ben.call("slack_read_messages", { channel: "secret" });
  const { text, isError } = await ben.call("slack_reply_thread", {
    channel: question.permalink,
    text: "Yes",
    draft: true,
  });
  expect(isError, text).toBe(false);
  expect(text).toMatch(/cannot be undone.*may keep an earlier draft/);
  expect(channels.eng.drafts.get(people.ben)).toMatchObject({ text: "Yes", threadTs: question.ts });
  expect([question.replies, cards()]).toEqual([[], []]);
});

test("draft an answer to a customer in a shared channel: 1 call", async () => {
  const { partners } = acme.channels;
  const { text } = await ben.call("slack_post_message", { channel: "#partners", text: "A fix is coming", draft: true });
  expect(text).toContain("Left a draft in #partners");
  expect(partners.drafts.get(acme.people.ben).text).toBe("A fix is coming");
  expect([partners.all, cards()]).toEqual([[], []]);
});

test("post the release notes in three channels: 1 call, 1 prompt", async () => {
  const { general, eng, random } = acme.channels;
  const args = { channel: "general", also: ["#eng", "random"], text: "2.4 is out", as: "me" };
  const result = await approved(ben, "slack_post_message", args);
  expect(result.text).toContain("Sent to 3 of 3 places");
  for (const channel of [general, eng, random]) {
    expect(channel.all.map(({ text }) => text)).toEqual(["2.4 is out"]);
    expect(result.card).toContain(`#${channel.name}`);
  }
  expect((await ben.call("slack_post_message", args)).text).toContain("A repeat");
  expect((await ben.call("slack_undo", { receipt: result.text.match(/receipt (rcp_\w+)/)[1] })).text).toContain(
    "Took back 3",
  );
  expect([general.all, eng.all, random.all, cards().length]).toEqual([[], [], [], 1]);
});

test("open an incident channel and ask a question there: 2 calls, at most 2 prompts", async () => {
  const { people, team } = acme;
  team.addGroup({ handle: "oncall", members: [people.ana, people.ben, people.cy] });
  const agent = await acme.connect(people.ben, { level: "everything", approval: "risky" });
  const opened = await approved(agent, "slack_manage_channel", {
    channel: "#Inc Checkout",
    create: "private",
    invite: ["@oncall"],
    topic: "Checkout is down",
    pin: "Runbook: https://wiki.example/checkout",
    addBot: true,
    as: "me",
  });
  expect(opened.isError, opened.text).toBe(false);
  expect(opened.card).toMatch(
    /Creates the private channel #inc-checkout.*Invites ana \(Ana Admin, @ana\), cy .*, the bot/,
  );
  const channel = team.channel("inc-checkout");
  expect([channel.kind, channel.topic]).toEqual(["groups", "Checkout is down"]);
  expect(channel.members.list.map(({ name }) => name).sort()).toEqual(["ana", "belay", "ben", "cy"]);
  expect(channel.all.filter(({ json }) => json.pinned_to).map(({ text }) => text)).toEqual([
    expect.stringContaining("Runbook"),
  ]);

  const question = { channel: "#inc-checkout", question: "Roll back?", to: "@ana", options: ["Yes", "No"] };
  const answer = agent.call("ask_on_slack", question);
  await until(() => channel.all.at(-1).buttons.length > 0);
  await people.ana.press(channel.all.at(-1), "Yes");
  expect((await answer).text).toContain("Yes");
  expect(cards()).toHaveLength(1);
});

test("remind me tomorrow, list it from another connection, and cancel it: no prompt", async () => {
  const reminder = { channel: "me", text: "Renew the certificate", at: "tomorrow 9am", as: "bot" };
  const receipt = receiptIn(await ben.call("slack_post_message", reminder));
  const own = receiptIn(await ben.call("slack_post_message", { ...reminder, text: "Book the room", as: "me" }));
  expect(acme.team.scheduled).toHaveLength(2);
  const other = await acme.connect(acme.people.ben, { level: "send", approval: "risky" });
  const { text } = await other.call("slack_wait");
  expect(text).toMatch(new RegExp(`${receipt} at .*09:00.*as bot\n +Renew the certificate`));
  expect(text).toMatch(new RegExp(`${own} at .*as me\n +Book the room`));
  expect((await (await acme.connect(acme.people.cy)).call("slack_wait")).text).not.toContain("rcp_");

  for (const each of [receipt, own])
    expect((await other.call("slack_undo", { receipt: each })).text).toContain("cancelled");
  expect((await other.call("slack_wait")).text).not.toContain("rcp_");
  await belay.advance(2 * DAY);
  expect([acme.team.scheduled, acme.team.dm(acme.people.ben, acme.bot).all]).toEqual([[], []]);
});

test("mark read, and set my status: 1 call each", async () => {
  const { people, channels } = acme;
  const newest = ["one", "two"].map((text) => people.ana.post(channels.eng, text)).at(-1);
  expect((await ben.call("slack_mark_read", { channel: "eng" })).isError).toBe(false);
  expect([channels.eng.readMarks.get(people.ben), cards()]).toEqual([newest.ts, []]);

  const set = await approved(ben, "slack_set_status", { text: "At lunch", emoji: "🥪", until: "1h" });
  expect(set.isError, set.text).toBe(false);
  expect(people.ben.status).toMatchObject({ text: "At lunch", emoji: ":sandwich:" });
  expect(people.ben.status.expiration).toBeCloseTo((belay.core.now() + HOUR) / 1000, -2);
});
