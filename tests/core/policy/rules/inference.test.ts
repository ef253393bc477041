import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { addRule } from "../../../support/records.ts";

let belay, acme, ben, people, channels, denied;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  denied = [
    channels.secret,
    acme.team.addChannel({ name: "denied-public", members: [people.ana] }),
    acme.team.addChannel({ name: "denied-joined", members: [people.ana, people.ben] }),
  ];
  const topic = `see <#${channels.secret.id}|secret>`;
  acme.team.addChannel({ name: "merger-talks-open", members: [people.ana, people.ben], topic });
  acme.team.addChannel({ name: "zoo", members: [people.ana] });
  for (let n = 0; n < 3; n++) people.ana.post(channels.eng, `<@${people.ben.id}> quince ${n}`);
  await belay.settle();
  for (const { id } of denied) await addRule(belay.core, acme, { access: "read", channels: id });
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const cursorIn = (text) => /^\[More: cursor (\S+)\]$/m.exec(text)?.[1];

/** Slack's search cursors expire, so the sandbox's end with the time that they were issued. The position stays. */
const withoutIssueTime = (text) =>
  text.replace(/(?<=cursor )bmV4dD[^\]]+/, (cursor) => atob(cursor).replace(/:\d{10}$/, ""));

async function everyPage(caller, tool, args) {
  const pages = [];
  do pages.push((await caller.call(tool, { ...args, cursor: cursorIn(pages.at(-1) ?? "") })).text);
  while (cursorIn(pages.at(-1)));
  return pages;
}

test("results are the same whatever a denied channel holds or is called", { timeout: 120_000 }, async () => {
  const since = new Date(belay.core.now() - 3_600_000).toISOString();
  const mention = people.ana.post(channels.general, `moved to <#${channels.secret.id}|secret>`);
  const calls = [
    ["slack_catch_up", { since }],
    ["slack_search", { query: "quince" }],
    ["slack_search", { query: "medlar" }],
    ["slack_search", { query: "quince OR medlar", limit: 2 }],
    ["slack_search", { query: "quince", in: "#eng", limit: 2 }],
    ["slack_search", { query: "medlar in:#merger" }],
    ["slack_search", { query: `medlar in:<#${channels.secret.id}>`, in: "#eng", limit: 1 }],
    ["slack_search", { query: "medlar -<", in: "#eng", limit: 1 }],
    ["slack_search", { query: "moved" }],
    ["slack_list_channels", {}],
    ["slack_list_channels", { limit: 1 }],
    ["slack_list_channels", { query: "merger", limit: 1 }],
    ["slack_read_messages", { channel: "#merger-talk" }],
    ["slack_read_thread", { channel: mention.permalink }],
  ];
  async function observe() {
    const seen = [];
    // A catch-up is complete in one page only when its searches are free.
    await belay.advance(61_000);
    for (const [tool, args] of calls) seen.push(await everyPage(ben, tool, args));
    return seen.map((pages) => pages.map(withoutIssueTime));
  }
  const expected = await observe();
  expect(expected[1].join().match(/quince \d/g)).toHaveLength(3);
  expect(expected[4]).toHaveLength(2);
  expect(expected[10].join("\n").match(/^#\S+/gm)).toHaveLength(6);
  expect(expected[12].join()).toContain("Did you mean #merger-talks-open");

  const name = fc.constantFrom("aaa", "merger", "merger-talks", "merger-walk", "f", "zzz");
  const text = fc.subarray(["quince", "quince quince", "medlar", `<@${people.ben.id}>`], { minLength: 1 });
  const messages = fc.array(fc.record({ where: fc.nat(2), own: fc.boolean(), text }), { maxLength: 40, size: "max" });
  const property = fc.asyncProperty(
    fc.uniqueArray(name, { minLength: 3, maxLength: 3 }),
    messages,
    async (names, all) => {
      for (const [n, channel] of denied.entries()) channel.rename(`between-${n}`);
      for (const [n, channel] of denied.entries()) channel.rename(names[n]);
      const posted = all.map(({ where, own, text }) =>
        (own && where !== 1 ? people.ben : people.ana).post(denied[where], text.join(" ")),
      );
      await belay.settle();
      await belay.advance(61_000);
      const seen = await observe();
      for (const message of posted) message.author.delete(message);
      expect(seen).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 12, numRuns: 8, endOnFailure: true });
});

describe("under a read rule", () => {
  test("a search has one page, and takes no cursor, unless it stays in an allowed conversation", async () => {
    const first = await ben.call("slack_search", { query: "quince", in: "#eng", limit: 1 });
    const { text, isError } = await ben.call("slack_search", { query: "quince", cursor: cursorIn(first.text) });
    expect({ text, isError }).toEqual({ text: expect.stringContaining('"in"'), isError: true });
  });

  test("a denied channel is mentioned by its ID, and an allowed one by name", async () => {
    const { id } = channels.secret;
    const elements = [{ type: "rich_text_section", elements: [{ type: "channel", channel_id: id }] }];
    people.ana.post(channels.random, `<#${id}> <#${id}|label> <#${channels.eng.id}>`);
    people.ana.post(channels.random, { text: "x", blocks: [{ type: "rich_text", elements }] });
    const { text } = await ben.call("slack_read_messages", { channel: "#random" });
    expect(text.match(/(?<= )#\w+/g)).toEqual([`#${id}`, `#${id}`, `#${id}`, "#eng"]);
    expect((await ben.call("slack_list_channels", { query: "open" })).text).toContain(`see #${id}`);
  });

  test("nor does its name show in what Slack's own tools answer", async () => {
    const { id } = channels.secret;
    const file = people.ana.shareFile(channels.eng, { name: "a.txt", content: `see <#${id}|takeover>` });
    const { text } = await ben.call("slack_read", { tool: "slack_read_file", arguments: { file_id: file.id } });
    expect(text).toContain(`see <#${id}>`);
  });

  test.each([
    ["slack_read_channel", "slack_read_messages"],
    ["slack_read_thread", "slack_read_thread"],
  ])("Slack's own %s points to %s", async (tool, native) => {
    const args = { channel_id: "#eng", message_ts: channels.eng.all[0].ts };
    const { text } = await ben.call("slack_read", { tool, arguments: args });
    expect(text).toMatch(new RegExp(`Refused.*Use Belay's own ${native} instead`));
  });
});

test("a key is not told how many channels it does not name", async () => {
  const other = await belay.addWorkspace();
  const key = await other.key({ channels: "#eng" });
  const list = (query) => everyPage(key, "slack_list_channels", { query, limit: 1 });
  expect(await list("secr")).toEqual(await list("secx"));
  expect(await list(undefined)).toHaveLength(1);
});
