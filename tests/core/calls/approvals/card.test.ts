import { changeSettings, DAY, MINUTE } from "@belay/core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { signedIn } from "../../../gateway/console/browse.ts";
import { approver, wordsOn } from "../../../support/cards.ts";
import { startBelay, until } from "../../../support/index.ts";
import { addRule } from "../../../support/records.ts";

let belay, acme, agent, ben, people, channels;
async function join(options) {
  acme = await belay.addWorkspace(options);
  ({ people, channels } = acme);
  agent = await acme.connect(people.ben, { approval: "risky" });
  ben = approver(acme, people.ben);
}
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(() => join());
afterEach(() => belay.slack.faults.clear());
afterAll(() => belay.close());

const post = (more) => agent.call("slack_post_message", { channel: "eng", text: "hello", as: "me", ...more });
const sent = () => channels.eng.all.map(({ text }) => text);

describe("Edit", () => {
  test.each(["http", "socket"])(
    "over %s, approves with other text once the form's faults are fixed",
    async (events) => {
      if (events === "socket") await join({ events });
      const { card, result } = await ben.watch(post);
      const labels = card.buttons.map(({ label }) => label);
      expect(labels).toEqual(["Approve", "Allow here", "Always allow", "Edit", "Reject", "Open in Belay"]);
      await people.ben.press(card, "Edit");
      expect(people.ben.modal.values).toEqual({ text: "hello", choice: "approve", note: "" });

      await people.ben.submit({ Text: "" });
      expect(people.ben.modal.errors).toEqual({ text: expect.stringContaining("is empty") });
      await people.ben.submit({ Text: "hello again", "Note for the agent": "lost?" });
      expect(people.ben.modal.errors).toEqual({ note: expect.stringContaining("only with Reject") });
      await people.ben.submit({ "Note for the agent": "" });
      expect(people.ben.modal).toBeUndefined();
      expect((await result).text).toMatch(/changed the text to:\]\n {2}hello again/);
      await belay.settle();
      expect(sent()).toEqual(["hello again"]);
      expect(wordsOn(card)).toContain("Text, as edited\nhello again");
    },
  );

  test("rejects with a note, from the sandbox's own page", async () => {
    const { card, result } = await ben.watch(post);
    const url = `${belay.slack.url}/?as=${people.ben.id}&channel=${card.channel.id}`;
    const send = (form) =>
      fetch(url, { method: "POST", headers: { origin: belay.slack.url }, body: new URLSearchParams(form) });
    await send({ ts: card.ts, press: "belay_edit" });
    expect(await (await fetch(url)).text()).toMatch(/role="dialog".*name="input:text"[^>]*>\nhello</s);
    await send({ modal: "submit", "input:choice": "reject", "input:note": "Not today" });
    expect(await result).toEqual({ isError: true, text: expect.stringContaining("Not today") });
    expect(await (await fetch(url)).text()).not.toContain('role="dialog"');
    expect(sent()).toEqual([]);
  });

  test("opens for nobody else, says when it cannot open, and decides nothing that was decided meanwhile", async () => {
    const { card, result } = await ben.watch(post);
    await people.cy.press(card, "Edit");
    expect(people.cy.modal).toBeUndefined();
    belay.slack.faults.add({ method: "views.open", kind: "error", error: "expired_trigger_id" });
    await people.ben.press(card, "Edit");
    await until(() => card.channel.ephemerals.some(({ json }) => json.text.includes("Press Edit again")));

    await people.ben.press(card, "Edit");
    await people.ben.press(card, "Reject");
    await people.ben.submit();
    expect(people.ben.modal.errors.text).toContain("already been decided");
    expect([(await result).isError, sent()]).toEqual([true, []]);
  });

  test("only rejects a text that Slack's input cannot hold", async () => {
    const { card, result } = await ben.watch(() => post({ text: "word ".repeat(700) }));
    await people.ben.press(card, "Edit");
    expect(people.ben.modal.values).toEqual({ note: "" });
    await people.ben.submit({ note: "Shorter" });
    expect([(await result).text, sent()]).toEqual([expect.stringContaining("Shorter"), []]);
  });
});

describe("the message concerned", () => {
  const about = (message) => ({ channel: message.channel.id, messageTs: message.ts });

  test("is shown in place of its ts, for a reply, an edit and a delete", async () => {
    const message = people.ben.post(channels.eng, "Lunch is at noon");
    for (const [tool, args] of [
      ["slack_reply_thread", { channel: "eng", threadTs: message.ts, text: "Or one", as: "me" }],
      ["slack_edit_message", { ...about(message), text: "Lunch is at one" }],
      ["slack_delete_message", about(message)],
    ]) {
      const { shown } = await ben.answer("Reject", () => agent.call(tool, args));
      expect(shown).toMatch(/The message concerned\n.*ben.*: Lunch is at noon/i);
      expect(shown).not.toContain(message.ts);
    }
  });

  test("is only linked where a rule hides it from the agent, or a key's approver may not see it", async () => {
    const [hidden, closed] = [channels.eng, channels.secret].map((channel) => people.ana.post(channel, "walnut"));
    await addRule(belay.core, acme, { channels: "#eng", access: "read" });
    const key = await acme.key({ approver: "@cy", channels: "#secret" });
    const reply = ({ permalink }, as) => ({ channel: permalink, text: "@here yes", as });
    for (const [message, { card, shown }] of [
      [hidden, await ben.answer("Reject", () => agent.call("slack_reply_thread", reply(hidden, "me")))],
      [closed, await approver(acme, people.cy).answer("Reject", () => key.call("slack_reply_thread", reply(closed)))],
    ]) {
      expect(shown).not.toContain("walnut");
      expect(JSON.stringify(card.json.blocks)).toContain(message.permalink);
    }
  });
});

test("the card and its page mark a quotation, and name its source", async () => {
  const passage = "the board will sell the whole <b> freight business next spring";
  people.ana.post(channels.secret, passage.replace("<b>", "&lt;b&gt;"));
  await agent.call("slack_read_messages", { channel: "secret" });
  const { card } = await ben.answer("Reject", () => post({ text: `News: ${passage}. Thoughts?` }));
  const runs = card.json.blocks.find(({ type }) => type === "rich_text").elements[1].elements;
  expect(runs.filter(({ style }) => style?.bold).map(({ text }) => text)).toEqual([passage]);
  const page = await (await signedIn(belay, acme, people.ben)).get(`/inbox/${card.json.blocks[0].block_id}`);
  expect(page.text).toContain(`News: <mark>${passage.replace("<b>", "&lt;b&gt;")}</mark>. Thoughts?`);
  expect(page.text).toContain("Repeated from #secret");
});

test("a card shows an argument that only equals its text, since Edit leaves that as it is", async () => {
  const args = { channel: "eng", topic: "Launch is off", pin: "Launch is off", as: "me" };
  const { shown } = await ben.answer("Reject", () => agent.call("slack_manage_channel", args));
  expect(shown).toContain('"topic": "Launch is off"');
});

test("a card for several places gives each audience, and then each outcome", async () => {
  belay.slack.faults.add({ method: "chat.postMessage", channel: channels.secret, kind: "error", error: "is_archived" });
  const { card, shown } = await ben.answer("Approve", () => post({ also: ["#secret", "@cy"] }));
  expect(shown).toMatch(/• #eng: 5 people, and anyone.*\n• #secret: 3 people\n• the DM with cy.*: 2 people/i);
  await belay.settle();
  expect(wordsOn(card)).toMatch(/only part of it went through.*\nIn #secret: That channel is archived/s);
  expect(wordsOn(card)).not.toContain("rcp_");
  expect(JSON.stringify(card.json.blocks.at(-1))).toContain(`"url":"${channels.eng.all[0].permalink}"`);
});

describe("after the press", () => {
  test("the card and its page link to what was sent", async () => {
    const { card } = await ben.answer("Approve", post);
    await belay.settle();
    const { permalink } = channels.eng.all[0];
    expect(wordsOn(card)).toContain("Approved, and done.\nSent to #eng (");
    expect(card.json.blocks.at(-1).elements[0].elements).toContainEqual(expect.objectContaining({ url: permalink }));
    const page = await (await signedIn(belay, acme, people.ben)).get(`/inbox/${card.json.blocks[0].block_id}`);
    expect(page.text).toContain(`href="${permalink}"`);
  });

  test.each([
    [{ kind: "error", error: "is_archived" }, "did not go through.\nThat channel is archived."],
    [{ kind: "drop", after: true }, "outcome is unknown.\nSlack's answer was lost"],
  ])("the card says why it failed: %o", async (fault, words) => {
    belay.slack.faults.add({ method: "chat.postMessage", channel: channels.eng, ...fault });
    const { card } = await ben.answer("Approve", post);
    await belay.settle();
    expect(wordsOn(card)).toContain(words);
  });

  test.each([
    [MINUTE, ["hello"], "Approved, and done."],
    [2 * DAY, [], "Expired."],
  ])("a write approved while agents are paused waits, here for %i ms", async (ms, after, words) => {
    const pause = async (paused) => changeSettings(belay.core, await acme.operator(), { paused });
    const { card, result } = await ben.watch(post);
    await pause(true);
    await people.ben.press(card, "Approve");
    await belay.settle();
    expect([wordsOn(card), sent()]).toEqual([expect.stringContaining("until they resume"), []]);
    expect(card.buttons.map(({ label }) => label)).toEqual(["Withdraw"]);
    await belay.advance(ms);
    expect(sent()).toEqual([]);
    await pause(false);
    await belay.advance(MINUTE);
    await result;
    expect([wordsOn(card), sent()]).toEqual([expect.stringContaining(words), after]);
  });
});

test.each([
  ["was refused twice", { kind: "error", error: "messages_tab_disabled", times: 2 }],
  ["was lost on its way", { kind: "drop" }],
  ["went through, with its answer lost", { kind: "drop", after: true }],
])("a card whose post %s arrives once, and works", async (_, fault) => {
  belay.slack.faults.add({ method: "chat.postMessage", ...fault });
  const failures = () => belay.logs.filter(({ msg }) => msg === "a card was not posted").length;
  const before = failures();
  const result = post();
  await until(() => failures() > before);
  for (let minutes = 0; minutes < 4; minutes++) await belay.advance(MINUTE);
  expect(ben.cards()).toHaveLength(1);
  await people.ben.press(ben.cards()[0], "Approve");
  await result;
  await belay.settle();
  expect([sent(), ben.cards()[0].buttons]).toEqual([["hello"], []]);
});
