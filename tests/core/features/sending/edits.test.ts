import { DAY, HOUR } from "@belay/core";
import { tickets } from "@belay/db";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { approver, wordsOn } from "../../../support/cards.ts";
import { startBelay } from "../../../support/index.ts";
import { receiptIn, ticketIn } from "../../../support/records.ts";

let belay, acme, ben, free, people, channels, cards;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben, { approval: "risky" });
  free = await acme.connect(people.ben);
  ({ cards } = approver(acme, people.ben));
});
afterAll(() => belay.close());

const edit = (message, text, agent = ben) => agent.call("slack_edit_message", { channel: message.permalink, text });
const undo = (result, agent = ben) => agent.call("slack_undo", { receipt: receiptIn(result) });
async function post(text, { channel = channels.eng, as = "me", agent = free } = {}) {
  const result = await agent.call("slack_post_message", { channel: channel.id, text, as });
  return { result, message: channel.all.at(-1) };
}
async function press(label, result) {
  await people.ben.press(cards().at(-1), label);
  await belay.settle();
  return ben.call("slack_wait", { ticket: ticketIn(result) });
}
const notes = () => acme.team.dm(people.ben, people.ben);

describe("editing what a person typed", () => {
  test("is held even in their own DM, where Belay's own words are edited freely", async () => {
    const typed = people.ben.post(notes(), "my own note");
    expect((await edit(typed, ".")).text).toContain("Held for approval (overwrite)");
    expect([typed.text, wordsOn(cards()[0])]).toEqual(["my own note", expect.stringMatching(/my own note.*typed/s)]);
    const { message } = await post("by Belay", { channel: notes() });
    for (const text of ["again by Belay", "and again"]) await edit(message, text);
    expect(message.text).toBe("and again");
  });

  test("is not covered by Allow here on a post, even if Belay first posted the message", async () => {
    await press("Allow here", (await post("hello", { agent: ben })).result);
    const [posted] = channels.eng.all;
    expect((await edit(posted, "hello again")).text).toContain("Edited");
    people.ben.edit(posted, "hello, by hand");
    const typed = people.ben.post(channels.eng, "typed");
    for (const message of [posted, typed]) expect((await edit(message, ".")).text).toContain("(overwrite)");
  });
});

test("replacing a part of a canvas is a reason of its own, and adding to it is not", async () => {
  const { id: canvas_id } = people.ana.shareFile(channels.eng, { name: "Plan", canvas: "Ana's plan" });
  const update = (args) => ben.call("slack_act", { tool: "slack_update_canvas", arguments: { canvas_id, ...args } });
  expect((await update({ action: "append", content: "replace" })).text).toContain("Held for approval (as_me)");
  for (const args of [{ action: "replace", content: "." }, { sections: [{ edit_type: "delete", section_id: "a" }] }])
    expect((await update(args)).text).toContain("overwrite");
});

describe("undoing an edit", () => {
  test("puts back the text and formatting that a person typed, for a day", async () => {
    const typed = people.ben.post(channels.eng, { markdown: "**Plan:** ship <b> & [tell](https://example.com)" });
    const { text, blocks } = JSON.parse(JSON.stringify(typed.json));
    const edited = await edit(typed, ".", free);
    expect(JSON.stringify(await belay.core.db.select().from(tickets))).not.toContain("ship");
    await belay.advance(23 * HOUR);
    expect((await undo(edited)).text).toContain("put the earlier text back");
    expect(typed.json).toMatchObject({ text, blocks });
    expect((await edit(typed, "..")).text).toContain("overwrite");

    const late = await edit(typed, "...", free);
    await belay.advance(DAY + HOUR);
    expect(await undo(late)).toEqual({ isError: true, text: expect.stringContaining("only for a day") });
    expect(typed.text).toBe("...");
  });

  test.each(["me", "bot"])("goes back edit by edit, and then the post can be undone: as %s", async (as) => {
    const { result, message } = await post("one", { as });
    const edits = [await edit(message, "two", free), await edit(message, "three", free)];
    const seen = [];
    for (const each of edits.reverse()) seen.push(await undo(each).then(() => message.text));
    expect(seen).toEqual(["two", "one"]);
    expect((await undo(result)).text).toContain("deleted the message");
  });

  test("asks first if a person has edited the message since, or if Slack's answer was lost", async () => {
    const typed = people.ben.post(channels.eng, "typed");
    const edited = await edit(typed, ".", free);
    people.ben.edit(typed, "typed again");
    expect((await undo(edited, free)).text).toMatch(/Refused.*edited in Slack/);
    await press("Reject", await undo(edited));
    expect(typed.text).toBe("typed again");

    belay.slack.faults.add({ method: "chat.update", kind: "drop", after: true });
    const lost = await edit(typed, "..", free);
    expect([lost.text, typed.text]).toEqual([expect.stringContaining("Outcome unknown"), ".."]);
    expect(lost.text).not.toContain("`key`");
    await press("Approve", await undo(lost));
    expect(typed.text).toBe("typed again");
  });

  test("of a span of time does not delete words of a person's that it has just put back", async () => {
    const { message } = await post("by Belay");
    people.ben.edit(message, "by hand");
    await edit(message, ".", free);
    await free.call("slack_undo", { since: "10m" });
    expect(channels.eng.all.map(({ text }) => text)).toEqual(["by hand"]);
  });

  test("is held where it would bring back an agent's link, which Slack may fetch, or a secret", async () => {
    const { message: leaked } = await post("password=hunter22", { as: "bot" });
    expect((await undo(await edit(leaked, "removed"))).text).toContain("(secret)");
    await ben.call("slack_read_messages", { channel: "secret" });
    const { message } = await post("https://example.com/?q=private", { channel: notes(), agent: ben });
    expect((await undo(await edit(message, "nothing"))).text).toContain("(leak)");
  });

  test("is not offered where the bot cannot read the message, and the result says so", async () => {
    const { message } = await post("one", { channel: channels.random, as: "bot" });
    const edited = await edit(message, "two");
    expect([message.text, edited.text]).toEqual(["two", expect.stringContaining("cannot be undone")]);
  });
});

test("a person's edit in the same second as Belay's is not taken for Belay's", async () => {
  const { result, message } = await post("one");
  await edit(message, "two", free);
  const { edited } = message.json;
  people.ben.edit(message, "by hand");
  message.json.edited = edited;
  expect((await undo(result)).text).toMatch(/Held for approval \(.*delete/);

  people.ben.edit(message, "by hand, once more");
  message.json.edited = edited;
  await people.ben.press(cards()[0], "Approve");
  await belay.settle();
  expect(channels.eng.all.map(({ text }) => text)).toEqual(["by hand, once more"]);
});
