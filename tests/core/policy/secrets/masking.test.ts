import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { signedIn } from "../../../gateway/console/browse.ts";
import { startBelay } from "../../../support/index.ts";

// Put together here, so that no scanner takes this file for a leak.
const body = (length) => "Q7Z9".repeat(length).slice(0, length);
const TOKEN = `gh${"p"}_${body(36)}`;
const KEY = ["-----BEGIN X", ...Array(20).fill(body(64)), "-----END X"].join("\n").replaceAll("X", "PRIVATE KEY-----");
const MASK = "[secret masked: GitHub token]";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const share = (content) => people.ana.shareFile(channels.eng, { name: "build.log", content }).id;

async function everyPage(tool, args) {
  const pages = [];
  for (let cursor; pages.length === 0 || cursor; ) {
    const { text } = await ben.call(tool, { ...args, cursor });
    pages.push(text);
    cursor = /\[More: cursor (\S+)\]/.exec(text)?.[1];
  }
  return pages;
}

test("messages, threads, searches, catch-up, topics, files and forwarded results are masked", async () => {
  const { ts } = people.ana.post(channels.eng, `<@${people.ben.id}> deploy with \`${TOKEN}\` today`);
  acme.team.addChannel({ name: "ops", members: [people.ben], topic: `${"word ".repeat(12)}${TOKEN}` });
  await belay.settle();
  for (const [tool, args] of [
    ["slack_read_messages", { channel: "eng" }],
    ["slack_read_thread", { channel: "eng", threadTs: ts }],
    ["slack_search", { query: "deploy" }],
    ["slack_catch_up", {}],
    ["slack_list_channels", { query: "ops" }],
    ["slack_read_file", { file: share(`GITHUB=${TOKEN}`) }],
    ["slack_read", { tool: "slack_read_channel", arguments: { channel_id: channels.eng.id } }],
  ]) {
    const { text } = await ben.call(tool, args);
    expect(text, tool).toContain("[secret masked");
    expect(text, tool).not.toContain("Q7Z9");
  }
});

/** Whether any two characters of the token show. Slack's IDs are random, and can hold the same two. */
const showsPart = (text) => /Q7|Z9|p_Q/.test(text.replace(/\b[CDFUT]0[A-Z\d]{8,}\b/g, ""));

test("no page of a long message or file, and no cut of a hit or a forwarded result, shows part of a secret", async () => {
  const many = `deploy ${`${TOKEN} 1 2 3 4 5 6 7 8 9 `.repeat(500)}`;
  people.ana.post(channels.eng, many);
  for (const pages of [
    await everyPage("slack_read_messages", { channel: "eng" }),
    await everyPage("slack_read_file", { file: share(many) }),
  ]) {
    expect(pages.length).toBeGreaterThan(1);
    expect(pages.join()).not.toSatisfy(showsPart);
  }
  for (const [tool, args] of [
    ["slack_search", { query: "deploy" }],
    ["slack_read", { tool: "slack_read_channel", arguments: { channel_id: channels.eng.id } }],
  ])
    expect((await ben.call(tool, args)).text).toSatisfy((text) => text.includes(MASK) && !showsPart(text));
});

test("find, tail and a range of lines show nothing of a key, cannot test a guess, and keep the lines' numbers", async () => {
  const file = share(`start\n${KEY}\nfatal: ${TOKEN}`);
  for (const args of [{ find: "fatal" }, { tail: 5 }, { part: "5-9" }])
    expect((await ben.call("slack_read_file", { file, ...args })).text).not.toContain("Q7Z9");
  expect((await ben.call("slack_read_file", { file, find: "fatal" })).text).toContain(`24: fatal: ${MASK}`);
  expect((await ben.call("slack_read_file", { file, find: "q7z9" })).text).toContain("0 matching lines");
});

test("an edit that would write a mask over the original is refused, and one without it is made", async () => {
  const message = people.ben.post(channels.eng, `Use ${TOKEN} tody`);
  const edit = (text) => ben.call("slack_edit_message", { channel: "eng", messageTs: message.ts, text });
  for (const mask of [MASK, MASK.replace(/[[\]]/g, "\\$&")])
    expect((await edit(`Use ${mask} today`)).text).toMatch(/Refused.*holds a mask.*leave the mask out/);
  expect(message.json.text).toContain(TOKEN);
  const update = { canvas_id: share(TOKEN), action: "replace", content: MASK };
  expect((await ben.call("slack_act", { tool: "slack_update_canvas", arguments: update })).text).toContain(
    "holds a mask",
  );
  expect((await ben.call("slack_post_message", { channel: "eng", text: `I saw ${MASK}`, as: "bot" })).text).toContain(
    "Sent",
  );
  expect((await edit("Ask me for the token")).text).toContain("Edited");
});

test("masking is on in a workspace that never set it, and an admin switches it off and on", async () => {
  expect((await acme.row()).settings).not.toHaveProperty("maskSecrets");
  people.ana.post(channels.eng, TOKEN);
  const file = share(TOKEN);
  const shown = async () =>
    [await ben.call("slack_read_messages", { channel: "eng" }), await ben.call("slack_read_file", { file })].map(
      ({ text }) => text.includes(TOKEN),
    );
  const [admin, member] = [await signedIn(belay, acme, people.ana), await signedIn(belay, acme, people.ben)];
  expect((await admin.get("/settings")).text).toMatch(/name="maskSecrets"[^>]*checked/);
  await member.post("/settings/secrets");
  await admin.post("/settings/general", { retentionDays: "30" });
  expect(await shown()).toEqual([false, false]);
  await admin.post("/settings/secrets");
  expect(await shown()).toEqual([true, true]);
  await admin.post("/settings/secrets", { maskSecrets: "on" });
  expect(await shown()).toEqual([false, false]);
});
