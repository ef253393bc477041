import { HOUR } from "@belay/core";
import { chatter } from "@belay/sandbox";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay, acme, ben, cy, people, channels;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
  cy = await acme.connect(people.cy, { legacy: true });
});
afterAll(() => belay.close());

const newChannel = (name, more = {}) =>
  acme.team.addChannel({ name, members: [people.ana, people.ben, acme.bot], ...more });
const cursorIn = (text) => /^\[More: cursor (\S+)\]$/m.exec(text)?.[1];

async function everyPage(tool, args) {
  const pages = [];
  for (let cursor; pages.length === 0 || cursor; cursor = cursorIn(pages.at(-1))) {
    const { text, isError } = await ben.call(tool, { ...args, cursor });
    expect(isError, text).toBe(false);
    expect(encode(text).length).toBeLessThan(10_200);
    pages.push(text);
  }
  return pages;
}
const stampsIn = (pages) => pages.flatMap((page) => page.match(/^\d{10}\.\d{6}/gm) ?? []);

describe("slack_read_messages", () => {
  test("reads as me by default and as the bot on request, by name, ID or link", async () => {
    const message = people.ana.post(channels.eng, `Hello <@${people.ben.id}> &amp; <#${channels.general.id}>`);
    for (const channel of ["eng", " #ENG ", channels.eng.id, message.permalink]) {
      const { text } = await ben.call("slack_read_messages", { channel });
      expect(text).toContain("#eng");
      expect(text).toContain("as me");
      expect(text).toMatch(new RegExp(`^${message.ts} .*: Hello @.* & #general$`, "m"));
    }
    expect((await cy.call("slack_read_messages", { channel: "eng", as: "BOT", limit: "5", since: "" })).text).toContain(
      "as bot",
    );
  });

  test("reads a DM by its person", async () => {
    people.ana.post(acme.team.dm(people.ana, people.ben), "lunch?");
    for (const channel of ["@ana", people.ana.email, people.ana.id]) {
      expect((await ben.call("slack_read_messages", { channel })).text).toContain("lunch?");
    }
  });

  test("takes since and until as people type them, and since a ts means after it", async () => {
    const channel = newChannel("times");
    const [old, middle, fresh] = [30, 5, 1].map((hours) =>
      people.ana.post(channel, { text: `${hours}h`, at: belay.now() - hours * HOUR }),
    );
    const read = async (args) =>
      stampsIn([(await ben.call("slack_read_messages", { channel: "times", ...args })).text]);
    expect(await read({ since: "2h" })).toEqual([fresh.ts]);
    expect(await read({ since: "1 day ago", until: "2h" })).toEqual([middle.ts]);
    expect(await read({ since: old.ts, until: middle.ts })).toEqual([middle.ts]);
    expect(await ben.call("slack_read_messages", { channel: "times", since: "01/02/2027" })).toMatchObject({
      isError: true,
    });
  });

  test("pages through every message once, and a cursor remembers since", async () => {
    const channel = newChannel("busy");
    belay.withoutEvents(() => chatter(channel, { count: 450, seed: 1 }));
    const all = channel.messages.map(({ ts }) => ts).reverse();
    expect(stampsIn(await everyPage("slack_read_messages", { channel: "busy", limit: 999 }))).toEqual(all);
    const first = await ben.call("slack_read_messages", { channel: "busy", since: all[30], limit: 20 });
    const second = await ben.call("slack_read_messages", { channel: "busy", cursor: cursorIn(first.text) });
    expect(stampsIn([first.text, second.text])).toEqual(all.slice(0, 30));
  });

  test("a message too long for a page goes on at the cursor, and loses nothing", async () => {
    const channel = newChannel("long");
    people.ana.post(channel, "before");
    people.ana.post(
      channel,
      Array.from({ length: 5000 }, (_, n) => `[w${n}]`)
        .join(" ")
        .slice(0, 39_000),
    );
    const pages = await everyPage("slack_read_messages", { channel: "long" });
    expect(pages.length).toBeGreaterThan(1);
    const body = pages
      .map((page) =>
        page
          .split("\n")
          .filter((line) => !line.startsWith("["))
          .join(""),
      )
      .join("");
    expect(body.replaceAll(" ", "")).toContain(channel.messages[1].text.replaceAll(" ", ""));
    expect(pages.at(-1)).toContain("before");
  });

  test("names the fix when the bot is not in the channel, and does not try as me", async () => {
    people.ana.post(channels.random, "only for people");
    const { text, isError } = await ben.call("slack_read_messages", { channel: "random", as: "bot" });
    expect(isError).toBe(true);
    expect(text).toContain("/invite");
    expect(text).toContain(`archives/${channels.random.id}`);
  });

  test("a warm read costs one Slack call", async () => {
    await ben.call("slack_read_messages", { channel: "eng" });
    await belay.settle();
    belay.slack.calls.reset();
    await ben.call("slack_read_messages", { channel: "eng", limit: 7 });
    expect(belay.slack.calls.log.map(({ method }) => method)).toEqual(["conversations.history"]);
  });
});

describe("slack_read_thread", () => {
  test("gives the same whole thread by the parent's ts, a reply's ts or a reply's link", async () => {
    const parent = people.ana.post(channels.eng, "parent");
    const replies = ["one", { text: "two", broadcast: true }, "three"].map((text) => people.cy.reply(parent, text));
    const ways = [
      { channel: "eng", threadTs: parent.ts },
      { channel: "eng", thread_ts: replies[1].ts },
      { channel: replies[2].permalink },
    ];
    const texts = await Promise.all(ways.map(async (args) => (await ben.call("slack_read_thread", args)).text));
    expect(stampsIn([texts[0]])).toEqual([parent, ...replies].map(({ ts }) => ts));
    expect(new Set(texts).size).toBe(1);
  });

  test("pages through a long thread", async () => {
    const channel = newChannel("threads");
    const parent = people.ana.post(channel, "parent");
    belay.withoutEvents(() => chatter(channel, { count: 1000, seed: 2, thread: parent }));
    await belay.settle();
    const expected = [parent, ...parent.replies].map(({ ts }) => ts);
    for (const limit of [90, 1000]) {
      expect(
        stampsIn(await everyPage("slack_read_thread", { channel: "threads", threadTs: parent.ts, limit })),
      ).toEqual(expected);
    }
  });

  test("says how to name a thread", async () => {
    expect((await ben.call("slack_read_thread", { channel: "eng" })).text).toContain('Give "threadTs"');
    expect((await ben.call("slack_read_thread", { channel: "eng", threadTs: "1600000000.000001" })).text).toContain(
      "no message with that ts",
    );
  });
});

describe("listing", () => {
  test("shows a private channel to its members alone, under either identity", async () => {
    for (const as of ["me", "bot"]) {
      expect((await ben.call("slack_list_channels", { as })).text).toMatch(/#secret \w+ \(private/);
      const { text } = await cy.call("slack_list_channels", { as });
      expect(text).toMatch(/#partners \w+ \(shared with outsiders/);
      expect(text).not.toContain("secret");
    }
  });

  test("finds people, and marks guests", async () => {
    expect((await ben.call("slack_list_users", { query: "gus" })).text).toContain(
      `${people.gus.id} @gus (guest): Gus Guest`,
    );
  });
});

describe("search", () => {
  test("search narrows by channel, person and time", async () => {
    const hit = people.ana.post(channels.eng, "quince jam");
    const other = people.cy.post(channels.general, "quince tart");
    const dm = people.ana.post(acme.team.dm(people.ana, people.ben), "quince pie");
    const search = async (args) =>
      stampsIn([(await ben.call("slack_search", { query: "quince", ...args })).text]).sort();
    expect(await search({})).toEqual([hit.ts, other.ts, dm.ts].sort());
    expect(await search({ in: "#eng" })).toEqual([hit.ts]);
    expect(await search({ in: "@ana" })).toEqual([dm.ts]);
    expect(await search({ from: "@cy" })).toEqual([other.ts]);
    expect(await search({ until: "2h" })).toEqual([]);
    expect((await ben.call("slack_search", { query: "quince", as: "bot" })).text).toContain('only as "me"');
  });
});
