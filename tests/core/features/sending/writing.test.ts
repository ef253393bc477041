import { HOUR } from "@belay/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const last = (channel = channels.eng) => channel.all.at(-1);
const MARKDOWN = "**Ready**\n\n[plan](https://example.com/p?a=1&b=2)";

describe("posting", () => {
  test.each(["me", "bot"])("as %s sends the Markdown exactly, with no previews, and gives the link", async (as) => {
    const { text } = await ben.call("slack_post_message", { channel: "#eng", text: MARKDOWN, as });
    expect(last().args).toMatchObject({
      markdown_text: MARKDOWN,
      unfurl_links: "false",
      unfurl_media: "false",
      unfurl_app_links: "false",
    });
    expect(last().author.id).toBe(as === "me" ? people.ben.id : acme.bot.id);
    expect(text).toMatch(new RegExp(`#eng.*as ${as}; receipt rcp_`));
    expect(text).toContain(last().permalink);
  });

  test("must say which identity where there are two, and not where there is one", async () => {
    const before = channels.eng.all.length;
    expect((await ben.call("slack_post_message", { channel: "eng", text: "who?" })).text).toContain('as: "me"');
    expect(channels.eng.all.length).toBe(before);
    const bot = await acme.connect(people.cy, { identities: ["bot"] });
    expect((await bot.call("slack_post_message", { channel: "eng", text: "only one" })).text).toContain("as bot");
  });

  test("links mentions outside code, and says what it left plain", async () => {
    const { text } = await ben.call("slack_post_message", {
      channel: "eng",
      text: "@ana see #general `@cy` @nobody",
      as: "bot",
    });
    expect(last().args.markdown_text).toBe(`<@${people.ana.id}> see <#${channels.general.id}> \`@cy\` @nobody`);
    expect(text).toContain("nobody");
  });

  test("reaches a person by DM, and a public channel that the bot is not in", async () => {
    await ben.call("slack_post_message", { channel: "@cy", text: "psst", as: "bot" });
    expect(last(acme.team.dm(acme.bot, people.cy)).text).toBe("psst");
    await ben.call("slack_post_message", { channel: "random", text: "hi", as: "bot" });
    expect(last(channels.random).text).toBe("hi");
  });

  test("schedules the same Markdown", async () => {
    const { text } = await ben.call("slack_post_message", {
      channel: "general",
      text: MARKDOWN,
      at: "in 2h",
      as: "bot",
    });
    expect(text).toContain("Scheduled for");
    expect(channels.general.all).toEqual([]);
    await belay.advance(2 * HOUR + 1000);
    expect(last(channels.general).args.markdown_text).toBe(MARKDOWN);
  });

  test.each([
    [{ text: "x".repeat(12_001) }, "limit is 12000"],
    [{ text: "  \n" }, "empty"],
    [{ text: "" }, '"text" is required'],
    [{ text: "a\0b" }, "NUL"],
    [{ at: "2020-01-01 09:00" }, "2020"],
    [{ at: "200d" }, "120 days"],
    [{ threadTs: "1.2" }, 'no argument "threadTs"'],
    [{ channel: "engg" }, "Did you mean #eng"],
  ])("refuses %# and sends nothing", async (args, fix) => {
    belay.slack.calls.reset();
    const result = await ben.call("slack_post_message", { channel: "eng", text: "hi", as: "bot", ...args });
    expect(result).toEqual({ isError: true, text: expect.stringContaining(fix) });
    expect(belay.slack.calls.count("chat.postMessage") + belay.slack.calls.count("chat.scheduleMessage")).toBe(0);
  });

  test("a warm post is one Slack call, with nothing after it that could fail", async () => {
    await ben.call("slack_post_message", { channel: "eng", text: "warm 1", as: "bot" });
    await belay.settle();
    belay.slack.calls.reset();
    await ben.call("slack_post_message", { channel: "eng", text: "warm 2", as: "bot" });
    expect(belay.slack.calls.log.map(({ method }) => method)).toEqual(["chat.postMessage"]);
  });
});

describe("replying", () => {
  test("goes under the parent, even given a reply", async () => {
    const parent = people.ana.post(channels.eng, "parent");
    const reply = people.cy.reply(parent, "first");
    await ben.call("slack_reply_thread", { channel: reply.permalink, text: "second", broadcast: "true", as: "me" });
    expect(parent.replies.at(-1).args).toMatchObject({
      markdown_text: "second",
      thread_ts: parent.ts,
      reply_broadcast: "true",
    });
  });

  test("under a ts that does not exist is refused before posting", async () => {
    const before = channels.eng.all.length;
    const result = await ben.call("slack_reply_thread", {
      channel: "eng",
      threadTs: "1600000000.000001",
      text: "lost",
      as: "bot",
    });
    expect(result).toEqual({ isError: true, text: expect.stringContaining("no message with that ts") });
    expect(channels.eng.all.length).toBe(before);
  });
});

test("reacts by name or by the emoji itself, and takes a reaction off", async () => {
  const message = people.ana.post(channels.eng, "react here");
  const react = (args) => ben.call("slack_add_reaction", { channel: message.permalink, as: "me", ...args });
  await react({ emoji: ":Eyes:" });
  await react({ emoji: "✅" });
  expect(message.json.reactions.map(({ name }) => name)).toEqual(["eyes", "white_check_mark"]);
  await react({ emoji: "eyes", remove: true });
  expect(message.json.reactions.map(({ name }) => name)).toEqual(["white_check_mark"]);
});

describe("editing and deleting", () => {
  test.each(["me", "bot"])("use the identity that wrote (%s), from any of the member's connections", async (as) => {
    await ben.call("slack_post_message", { channel: "eng", text: `draft ${as}`, as });
    const message = last();
    const other = await acme.connect(people.ben);
    expect((await other.call("slack_edit_message", { channel: message.permalink, text: "final" })).text).toContain(
      `as ${as}`,
    );
    expect(message.text).toBe("final");
    expect((await ben.call("slack_delete_message", { channel: "eng", messageTs: message.ts })).text).toContain(
      `as ${as}`,
    );
    expect(channels.eng.find(message.ts)).toBeUndefined();
  });

  test("reach a message that the member typed in Slack, even in a thread", async () => {
    const typed = people.ben.reply(people.ana.post(channels.eng, "parent"), "tpyo");
    await ben.call("slack_edit_message", { channel: typed.permalink, text: "typo" });
    expect(typed.text).toBe("typo");
  });

  test("refuse another member's bot message and another person's message, even for a Slack admin", async () => {
    await ben.call("slack_post_message", { channel: "eng", text: "ben's bot message", as: "bot" });
    const messages = [last(), people.cy.post(channels.eng, "cy's own")];
    for (const caller of [await acme.connect(people.ana), await acme.key()]) {
      for (const { permalink: channel, ts } of messages) {
        expect((await caller.call("slack_edit_message", { channel, text: "mine now" })).text).toContain("not yours");
        expect((await caller.call("slack_delete_message", { channel })).text).toContain("not yours");
        expect(channels.eng.find(ts).text).not.toBe("mine now");
      }
    }
  });
});
