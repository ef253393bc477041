import { changeSettings, listInbox } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { moveChannel } from "../../../../packages/core/src/app/events/channel-id.ts";
import { startBelay } from "../../../support/index.ts";
import { addRule, ticketIn } from "../../../support/records.ts";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped", switches: { mcpExtraTools: true } });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const ask = (args, caller = ben) => caller.call("ask_on_slack", { question: "Is it quince?", ...args });
const postInPublic = (caller) => caller.call("slack_post_message", { channel: "eng", text: "quince", as: "bot" });
const forwarded = () => belay.slack.calls.count("mcp:tools/call", acme.team);

describe("a forwarded read of a file", () => {
  function decoys() {
    const file_id = people.ana.shareFile(channels.secret, { name: "a.txt", content: "quince" }).id;
    const open = people.ana.shareFile(channels.eng, { name: "b.txt", content: "plain" }).id;
    return [{ channel_id: channels.eng.id }, { canvas_id: open }, { list_id: open }].map((decoy) => ({
      tool: "slack_read_file",
      arguments: { file_id, ...decoy },
    }));
  }

  test("is not let past a rule by another argument that names an allowed place", async () => {
    await addRule(belay.core, acme, { channels: channels.secret.id });
    for (const args of decoys()) expect((await ben.call("slack_read", args)).text).toMatch(/Refused.*A rule/);
    expect(forwarded()).toBe(0);
  });

  test("nor past the leak guard", async () => {
    const careful = await acme.connect(people.ben, { approval: "risky" });
    await careful.call("slack_read", decoys()[0]);
    expect((await postInPublic(careful)).text).toContain("Held for approval (leak)");
  });
});

test("under a read rule, a tool that Belay has never seen is refused even where Slack does not mark it read-only", async () => {
  const act = (tool, args) => ben.call("slack_act", { tool, arguments: { channel_id: channels.eng.id, ...args } });
  expect((await act("slack_mark_read")).isError).toBe(false);
  await addRule(belay.core, acme, { access: "read", channels: "#eng" });
  expect((await act("slack_mark_read", { channel_id: channels.general.id })).text).toContain("cannot tell which");
  const { ts } = people.ana.post(channels.eng, "hi");
  expect((await act("slack_add_reaction", { message_ts: ts, emoji: "eyes" })).isError).toBe(false);
});

test.each([
  ["slack_read_messages", "slack_read", "slack_read_channel", { channel_id: "#eng" }],
  ["slack_read_thread", "slack_read", "slack_read_thread", { channel_id: "#eng", message_ts: "1.1" }],
  ["slack_search", "slack_read", "slack_search_public_and_private", { query: "a" }],
  ["slack_add_reaction", "slack_act", "slack_add_reaction", { channel_id: "#eng", message_ts: "1.1", emoji: "a" }],
  ["slack_upload_file", "slack_act", "slack_get_file_upload_url", { filename: "a", content_length: 1 }],
  ["slack_post_message", "slack_act", "slack_send_message", { channel_id: "#eng", message: "a" }],
])("with %s switched off, %s does not run %s in its place", async (off, runner, tool, args) => {
  await changeSettings(belay.core, await acme.operator(), { disabledTools: [off] });
  expect((await ben.call(runner, { tool, arguments: args })).text).toContain(`switched off ${off}`);
  expect(forwarded()).toBe(0);
});

test("a rule follows its channel to a new ID", async () => {
  const read = async () => (await ben.call("slack_read_messages", { channel: "#secret" })).text;
  await addRule(belay.core, acme, { channels: "G0FORMER01" });
  expect(await read()).not.toContain("Refused");
  await moveChannel(belay.core, acme.id, "G0FORMER01", channels.secret.id);
  expect(await read()).toContain("A rule of this workspace denies");
});

describe("a question in a private conversation", () => {
  const inboxOf = async (person) => listInbox(belay.core, await acme.member(person));

  test("is not put to someone who is not in it, whose inbox would show it", async () => {
    const { text, isError } = await ask({ channel: "#secret", to: "@ana, @cy" });
    expect({ text, isError }).toEqual({ text: expect.stringContaining(`${people.cy.id} is not in`), isError: true });
    expect(await inboxOf(people.cy)).toEqual([]);
    expect(channels.secret.all).toEqual([]);
  });

  test("reaches only those of a user group who are in it", async () => {
    acme.team.addGroup({ handle: "crew", members: [people.ana, people.cy] });
    await belay.settle();
    await ask({ channel: "#secret", to: "@crew" });
    expect(await inboxOf(people.ana)).toHaveLength(1);
    expect(await inboxOf(people.cy)).toEqual([]);
  });
});

test("another person's answer by DM is a private read for the leak guard, and the member's own is not", async () => {
  const careful = await acme.connect(people.ben, { approval: "risky" });
  async function hearFrom(person, where) {
    const ticket = ticketIn(await ask({ to: person.id }, careful));
    person.post(where, "quince");
    await belay.settle();
    expect((await careful.call("slack_wait", { ticket })).text).toContain("quince");
  }
  await hearFrom(people.ben, acme.team.dm(acme.bot, people.ben));
  expect((await careful.call("slack_post_message", { channel: "eng", text: "a", as: "bot" })).text).toContain("Sent");
  await hearFrom(people.ana, acme.team.dm(acme.bot, people.ben, people.ana));
  expect((await postInPublic(careful)).text).toContain("Held for approval (leak)");
});

test("a connection that may only read cannot cancel what another has asked", async () => {
  const ticket = ticketIn(await ask());
  const reader = await acme.connect(people.ben, { level: "read" });
  expect((await reader.call("slack_wait", { ticket, cancel: true })).text).toContain('needs level "send"');
  expect((await reader.call("slack_wait", { ticket })).text).toContain("No answer yet");
});

test("an answer is read as the bot, which asked, and a thread is watched as either identity", async () => {
  await addRule(belay.core, acme, { identity: "me", channels: "#eng" });
  const ticket = ticketIn(await ask({ channel: "#eng", to: "@ana" }));
  const [question] = channels.eng.all;
  const thread = { channel: "#eng", threadTs: question.ts };
  expect((await ben.call("slack_wait", thread)).text).toContain("Refused, as me");
  const watch = ticketIn(await ben.call("slack_wait", { ...thread, as: "bot" }));
  people.ana.reply(question, "medlar");
  await belay.settle();
  expect((await ben.call("slack_wait", { ticket })).text).toMatch(/as bot.*medlar/s);
  expect((await ben.call("slack_wait", { ticket: watch, as: "bot" })).text).toContain("medlar");
  expect((await ben.call("slack_wait", { ticket: watch })).text).not.toContain("medlar");
});
