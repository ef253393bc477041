import { DAY, decideWrite, HOUR, MINUTE, revokeConnection } from "@belay/core";
import { receipts, tickets } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { queueTicketJob } from "../../../../packages/core/src/calls/tickets/store.ts";
import { startBelay, until } from "../../../support/index.ts";
import { ledgerOf, receiptIn, ticketIn } from "../../../support/records.ts";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
beforeEach(async () => {
  belay.slack.faults.clear();
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const post = (args, caller = ben) =>
  caller.call("slack_post_message", { channel: "eng", text: "hello", as: "bot", ...args });
const wait = async (ticket) => (await ben.call("slack_wait", { ticket })).text;
const dm = () => acme.team.dm(acme.bot, people.ben);
const loseAnswer = (method) => belay.slack.faults.add({ method, kind: "drop", after: true });

describe("after approval", () => {
  let careful;
  beforeEach(async () => {
    careful = await acme.connect(people.ben, { approval: "always" });
  });
  async function approve(ticket) {
    await decideWrite(belay.core, await acme.row(), people.ben.id, ticket, { choice: "approve" });
    await belay.settle();
  }

  test.each([
    ["slack_reply_thread", { text: "hi", as: "bot" }],
    ["slack_upload_file", { filename: "a.txt", content: "hi", as: "bot" }],
    ["ask_on_slack", { question: "hi?" }],
  ])("%s does not go to the whole channel when its thread has been deleted meanwhile", async (tool, args) => {
    const parent = people.ana.post(channels.eng, "parent");
    const ticket = ticketIn(await careful.call(tool, { channel: "eng", threadTs: parent.ts, ...args }));
    people.ana.delete(parent);
    await approve(ticket);
    expect(channels.eng.all).toEqual([]);
    expect(await wait(ticket)).toMatch(/can no longer be done.*no message with that ts/);
  });

  test("a write that Slack kept from running is not said to have gone unapproved", async () => {
    const ticket = ticketIn(await post({}, careful));
    await belay.advance(2 * MINUTE);
    belay.slack.faults.add({ method: /^(users\.)?conversations/, kind: "ratelimited", retryAfter: 60, probability: 1 });
    await approve(ticket);
    await belay.advance(DAY + HOUR);
    expect(await wait(ticket)).toContain("It was approved, but");
    expect(channels.eng.all).toEqual([]);
  });

  test("a write that was sent is reported as sent, though its replica died and its connection ended", async () => {
    const ticket = ticketIn(await post({}, careful));
    // As a replica leaves things that dies between saving Slack's answer and ending the ticket.
    const { db } = belay.core;
    await db.update(tickets).set({ state: "approved" }).where(eq(tickets.id, ticket));
    await db
      .update(receipts)
      .set({ state: "sent", summary: "Sent.", ticketId: null })
      .where(eq(receipts.ticketId, ticket));
    await revokeConnection(belay.core, careful, careful.connection.id);
    await belay.settle();
    expect(await wait(ticket)).toContain("Sent. Done as bot");
    expect(JSON.stringify(dm().all[0].json)).toContain("Approved, and done");
  });
});

describe("when Slack's answer is lost", () => {
  test("an undo is unknown rather than failed, and can be run again at once", async () => {
    const receipt = receiptIn(await post());
    loseAnswer("chat.delete");
    expect((await ben.call("slack_undo", { receipt })).text).toContain("Outcome unknown");
    expect((await ledgerOf(belay.core, acme.id)).at(-1).outcome).toBe("unknown");
    expect((await ben.call("slack_undo", { receipt })).text).toContain("already gone");
  });

  test("an edit still counts as a change, so the edit before it can be made again, and it after that", async () => {
    await post();
    const [message] = channels.eng.all;
    const edit = (text) => ben.call("slack_edit_message", { channel: "eng", messageTs: message.ts, text });
    await edit("one");
    loseAnswer("chat.update");
    expect((await edit("two")).text).toContain("Outcome unknown");
    await edit("one");
    expect(message.text).toBe("one");
    await edit("two");
    expect(message.text).toBe("two");
  });

  test("a question is not said to be waiting for an answer before it is known to be there", async () => {
    belay.slack.faults.add({ method: "chat.postMessage", kind: "drop" });
    const asked = await ben.call("ask_on_slack", { question: "Red?" });
    expect(asked.text).toContain("may not have reached Slack");
    await belay.advance(2 * MINUTE);
    expect(await wait(ticketIn(asked))).toContain("never reached Slack");
  });
});

test("an approved question whose replica died after posting it leads to its answer", async () => {
  const careful = await acme.connect(people.ben, { approval: "always" });
  const ticket = ticketIn(await careful.call("ask_on_slack", { question: "Red?", channel: "eng" }));
  await people.ben.press(dm().all[0], "Approve");
  await belay.settle();
  // Back to how things stood before Slack's answer was saved.
  const { db } = belay.core;
  await db.update(tickets).set({ state: "approved", endedAt: null, result: null }).where(eq(tickets.id, ticket));
  await db.update(receipts).set({ state: "running", summary: null }).where(eq(receipts.workspaceId, acme.id));
  people.ben.reply(channels.eng.all[0], "Yes");
  await belay.advance(2 * MINUTE);
  await queueTicketJob(belay.core, { id: ticket, workspaceId: acme.id });
  await belay.settle();
  expect(await wait(ticket)).toMatch(/answered.*Yes/s);
});

test.each(["never", "always"])(
  "in mode %s, a question whose replica stalls after posting it is asked once, and its answer arrives",
  async (approval) => {
    const caller = await acme.connect(people.ben, { approval });
    const other = await belay.replica({ waits: "none" });
    onTestFinished(other.stop);
    const elsewhere = await acme.client(caller.bearer, { via: other });
    const ask = (client = caller) => client.call("ask_on_slack", { question: "Red?", channel: "eng" });
    const stalled = belay.slack.faults.add({ method: "chat.postMessage", kind: "hold", channel: channels.eng });
    const first = ask();
    if (approval === "always") await people.ben.press(await until(() => dm().all[0]), "Approve");
    await stalled.reached;
    const ticket = ticketIn(await ask(elsewhere));
    stalled.release();
    await first;
    people.ben.reply(channels.eng.all[0], "Yes");
    await belay.settle();
    expect(await wait(ticket)).toMatch(/answered.*Yes/s);
    expect(channels.eng.messages).toHaveLength(1);
  },
);

describe("a plain reply that could answer either of two questions", () => {
  const ask = async (question, expires) => ticketIn(await ben.call("ask_on_slack", { question, expires }));

  test("is not given to the first because the second's post has yet to return", async () => {
    const first = await ask("Red or blue?");
    loseAnswer("chat.postMessage");
    const second = await ask("Tea or coffee?");
    people.ben.post(dm(), "Tea");
    await belay.settle();
    expect(await wait(first)).toContain("No answer yet");
    await until(() => dm().messages.length === 4);
    await people.ben.press(dm().messages.at(-1), "Tea or coffee?");
    expect(await wait(second)).toContain("Tea");
  });

  test("is not given to the other once the one that it answered has been erased", async () => {
    const first = await ask("Red or blue?", "6d");
    await ask("Tea or coffee?");
    people.ben.post(dm(), "Tea");
    await until(() => dm().messages.length === 4);
    await people.ben.press(dm().messages.at(-1), "Tea or coffee?");
    await belay.advance(DAY + MINUTE);
    await belay.advance(6 * MINUTE);
    expect(await wait(first)).toContain("No answer yet");
    people.ben.reply(dm().all[0], "Red");
    await belay.settle();
    expect(await wait(first)).toMatch(/answered.*Red/s);
  });
});
