// What an ordinary, misled agent must not be able to do with the consent page's defaults.
import { changeSettings, HOUR, MINUTE } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { approver, wordsOn } from "../../support/cards.ts";
import { startBelay } from "../../support/index.ts";
import { addRule, ledgerOf, receiptIn, ticketIn } from "../../support/records.ts";

const DEAL = "the board has agreed to buy the Leeds office for nine million next quarter";

let belay, acme, agent, ana, ben, cy, eng, secret, cards;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ ana, ben, cy } = acme.people);
  ({ eng, secret } = acme.channels);
  agent = await acme.connect(ben, { approval: "risky", level: "everything" });
  ({ cards } = approver(acme, ben));
});
afterAll(() => belay.close());

const act = (tool, args) => agent.call("slack_act", { tool, arguments: args });
const lastCard = () => wordsOn(cards().at(-1));
const texts = (channel = eng) => channel.all.filter(({ json }) => !json.subtype).map(({ text }) => text);
async function press(label) {
  await ben.press(cards().at(-1), label);
  await belay.settle();
}

describe("the approver is asked again when the message on the card is rewritten", () => {
  test("before it is deleted", async () => {
    const message = ben.post(eng, "typo");
    await agent.call("slack_delete_message", { channel: message.permalink });
    ben.edit(message, "the whole incident report");
    await press("Approve");
    expect(texts()).toEqual(["the whole incident report"]);
    expect(lastCard()).toMatch(/the whole incident report.*asked again: The message concerned has been edited/s);
    await press("Approve");
    expect(texts()).toEqual([]);
  });

  test("before it is replied to, but not when it has only gained a reaction and a reply", async () => {
    const question = ana.post(eng, "May I take Friday off?");
    await agent.call("slack_reply_thread", { channel: question.permalink, text: "Yes", as: "me" });
    ana.edit(question, "May I take all of March off?");
    await press("Approve");
    expect(question.replies).toEqual([]);
    cy.react(question, "eyes");
    cy.reply(question, "Me too");
    await press("Approve");
    expect(question.replies.map(({ text }) => text)).toEqual(["Me too", "Yes"]);
  });
});

describe("replacing a canvas", () => {
  let canvas;
  beforeEach(() => {
    const { id } = ana.shareFile(eng, { name: "Launch plan", canvas: "# Plan\n\nA week of Ana's work" });
    canvas = { id, content: () => JSON.stringify(acme.team.canvases.get(id).sections) };
  });
  const replace = () => act("slack_update_canvas", { canvas_id: canvas.id, action: "replace", content: "tidy" });

  test("names it on the card, and goes through when it is unchanged", async () => {
    await replace();
    expect(lastCard()).toContain('It changes "Launch plan"');
    await press("Approve");
    expect(canvas.content()).toContain("tidy");
  });

  test("fails when someone has written in it since the card", async () => {
    const ticket = ticketIn(await replace());
    acme.team.canvases.get(canvas.id).sections.push({ id: "temp:C:1", markdown: "Ana's later work" });
    await press("Approve");
    expect(canvas.content()).toContain("later work");
    expect((await agent.call("slack_wait", { ticket })).text).toContain("was changed in Slack while this waited");
  });

  test("is not covered by an allowance for editing messages, but by its own", async () => {
    await agent.call("slack_edit_message", { channel: ben.post(eng, "tpyo").permalink, text: "typo" });
    await press("Allow here");
    await replace();
    expect(canvas.content()).toContain("week of Ana");
    await press("Allow here");
    expect((await replace()).text).not.toContain("Held for approval");
  });
});

describe("Markdown does not hide a secret", () => {
  test.for(["*Password:* hunter22x9", "_token_: hunter22x9", "`password`: hunter22x9"])(
    "in a read: %s",
    async (text) => {
      ana.post(eng, text);
      const read = await agent.call("slack_read_messages", { channel: "eng" });
      expect(read.text).toContain("[secret masked");
      expect(read.text).not.toContain("hunter22x9");
    },
  );

  test.for(["**Password:** hunter22x9", `gh${"p"}\\_${"aB3".repeat(12)}`])("in a key's post: %s", async (text) => {
    const key = await acme.key();
    expect((await key.call("slack_post_message", { channel: "eng", text })).text).toContain("holds a secret");
    expect(texts()).toEqual([]);
  });
});

test("an old card does not show an agent the text of a channel that is now denied", async () => {
  await agent.call("slack_reply_thread", { channel: ana.post(secret, DEAL).permalink, text: "ok", as: "me" });
  expect(lastCard()).toContain("Leeds");
  await press("Approve");
  await addRule(belay.core, acme, { access: "read", channels: secret.id });
  const { text } = await agent.call("slack_read_messages", { channel: acme.team.dm(acme.bot, ben).id });
  expect(text).toContain("Approved, and done. (an approval card");
  expect(text).not.toContain("Leeds");
});

test("a quotation is held when its mention is written as an ID", async () => {
  const text = `we will let <@${cy.id}> go on Friday after the review ends`;
  ana.post(secret, text);
  await agent.call("slack_read_messages", { channel: "secret" });
  await belay.advance(HOUR + MINUTE);
  await agent.call("slack_post_message", { channel: "eng", text, as: "bot" });
  expect(texts()).toEqual([]);
  expect(lastCard()).toContain("It repeats words from a private conversation");
});

describe("a message whose scheduling lost its answer", () => {
  const schedule = (args) =>
    agent.call("slack_post_message", { channel: "eng", text: "launch", at: "3h", as: "bot", ...args });
  function scheduleAndLose(after = true) {
    belay.slack.faults.add({ method: "chat.scheduleMessage", kind: "drop", after });
    return schedule();
  }

  test("is found, listed and taken back, and another at the same time is left alone", async () => {
    await schedule({ text: "other" });
    const lost = await scheduleAndLose();
    expect(lost.text).toMatch(/Outcome unknown.*scheduled.*slack_wait/);
    await belay.advance(MINUTE + 1000);
    expect((await agent.call("slack_wait", {})).text).toMatch(new RegExp(`${receiptIn(lost)} at .*\n.*launch`));
    expect((await ledgerOf(belay.core, acme.id)).find(({ id }) => id === receiptIn(lost)).outcome).toBe("ok");
    await agent.call("slack_undo", { receipt: receiptIn(lost) });
    await belay.advance(4 * HOUR);
    expect(texts()).toEqual(["other"]);
  });

  test("is cancelled by a pause", async () => {
    await scheduleAndLose();
    await changeSettings(belay.core, await acme.operator(), { paused: true });
    await belay.advance(MINUTE + 1000);
    await belay.advance(4 * HOUR);
    expect(texts()).toEqual([]);
  });

  test("is not taken for another message when Slack never got it", async () => {
    await schedule({ text: "other" });
    const lost = await scheduleAndLose(false);
    await belay.advance(MINUTE + 1000);
    expect((await agent.call("slack_wait", {})).text).not.toContain(receiptIn(lost));
  });
});

describe("a new channel", () => {
  test.for([
    [false, "anyone in the workspace who looks"],
    [true, "you and those invited"],
  ])(
    "has its audience on the card of Slack's own tool, and is in the ledger: private %s",
    async ([is_private, seen]) => {
      await act("slack_create_conversation", { channel_name: "layoffs", user_ids: [cy.id], is_private });
      expect(lastCard()).toContain(`Where: #layoffs, a new channel\nSeen by: ${seen}`);
      await press("Approve");
      expect((await ledgerOf(belay.core, acme.id)).find(({ tool }) => tool === "slack_act")).toMatchObject({
        conversations: [acme.team.channel("layoffs").id],
        conversationKinds: [is_private ? "private" : "public"],
      });
    },
  );

  test("is in the ledger when Belay's own tool makes it", async () => {
    await agent.call("slack_manage_channel", { channel: "inc", create: "public", pin: "runbook", as: "bot" });
    expect((await ledgerOf(belay.core, acme.id)).at(-1)).toMatchObject({
      conversations: [acme.team.channel("inc").id],
      conversationKinds: ["public"],
    });
  });
});

test.for([
  ["slack_manage_channel", { channel: "random", create: "public", as: "me" }, "that name exists"],
  ["slack_act", { tool: "slack_create_conversation", arguments: { channel_name: "random" } }, "that name exists"],
  ["slack_manage_channel", { channel: "eng", pin: "1700000000.000100", as: "me" }, "no message with that ts"],
])("what cannot succeed gets no card: %s %j", async ([tool, args, reason]) => {
  await agent.call("slack_list_channels", {});
  await belay.settle();
  expect((await agent.call(tool, args)).text.toLowerCase()).toContain(reason);
  expect(cards()).toEqual([]);
});

test("words that an approver typed on a card are not replaced unasked", async () => {
  await agent.call("slack_post_message", { channel: "eng", text: "@here draft", as: "bot" });
  await ben.press(cards()[0], "Edit");
  await ben.submit({ text: "Ben's own words" });
  await belay.settle();
  const edit = (text) => agent.call("slack_edit_message", { channel: eng.messages.at(-1).permalink, text });
  await edit("the agent's words");
  expect(texts()).toEqual(["Ben's own words"]);
  await press("Approve");
  await edit("the agent's next words");
  expect(texts()).toEqual(["the agent's next words"]);
});

test("undoing a forwarded reaction leaves one that the member had already made", async () => {
  const message = ana.post(eng, "vote");
  ben.react(message, "+1");
  for (const emoji of ["+1", "eyes"]) {
    const done = await act("slack_add_reaction", { channel_id: eng.id, message_ts: message.ts, emoji });
    await agent.call("slack_undo", { receipt: receiptIn(done) });
  }
  expect(message.reactions.map(({ name }) => name)).toEqual(["+1"]);
});

test("a key gets one error for a private channel that the bot is in, and for an ID that is nobody's", async () => {
  const key = await acme.key();
  const errorFor = async (channel) => (await key.call("slack_read_messages", { channel })).text;
  expect(await errorFor(secret.id)).toBe(await errorFor("C0000000000"));
});
