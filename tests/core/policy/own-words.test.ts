// With default settings, what people wrote stays theirs, stays private, and is recorded truly.
import { MINUTE } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { approver, wordsOn } from "../../support/cards.ts";
import { startBelay } from "../../support/index.ts";
import { ledgerOf, receiptIn, ticketIn } from "../../support/records.ts";

const DEAL = "the board has agreed\nto buy the Leeds office\nfor nine million next quarter";

let belay, acme, agent, ana, ben, eng, general, secret, cards;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ ana, ben } = acme.people);
  ({ eng, general, secret } = acme.channels);
  agent = await acme.connect(ben, { approval: "risky", level: "everything" });
  ({ cards } = approver(acme, ben));
});
afterAll(() => belay.close());

const post = (args) => agent.call("slack_post_message", { channel: "eng", text: "draft", as: "bot", ...args });
const lastCard = () => wordsOn(cards().at(-1));
const texts = (channel = eng) => channel.all.map(({ text }) => text);
const shareAgain = (file, channel) =>
  file.sharedIn(ana.post(channel, { text: "See this", subtype: "file_share", files: [file.toJSON()] }));
async function approve(text?) {
  await ben.press(cards().at(-1), text ? "Edit" : "Approve");
  if (text) await ben.submit({ text });
  await belay.settle();
}

describe("secrets", () => {
  test.for([
    ["password: hunter22aa\nadmin_password: hunter22bb", "admin_password"],
    ["DB_PASSWORD=hunter22aa\nDB_HOST=orders\nDB_PORT=5432", "DB_PORT=5432"],
    ["password: forgotten\nDB_PORT=5432", "DB_PORT=5432"],
    ["postgres://app:<mailto:hunter22aa@db.example|hunter22aa@db.example>/orders", "db.example"],
    ["password: ```hunter22aa```", "password"],
  ])("are masked, and no more, in a native read and a forwarded one: %j", async ([text, kept]) => {
    ana.post(eng, text);
    const forwarded = { tool: "slack_read_channel", arguments: { channel_id: eng.id } };
    for (const read of [agent.call("slack_read_messages", { channel: "eng" }), agent.call("slack_read", forwarded)]) {
      expect((await read).text).not.toContain("hunter22");
      expect((await read).text).toContain(kept);
    }
  });

  test("are found in a UTF-16 upload", async () => {
    const content = Buffer.from(`\ufeffAKIA${"QWER".repeat(4)}\r\n`, "utf16le").toString("base64");
    const upload = { channel: "eng", filename: "out.txt", encoding: "base64", content };
    expect((await (await acme.key()).call("slack_upload_file", upload)).text).toContain("holds a secret");
  });
});

describe("words that an approver typed on a card", () => {
  test("are not undone unasked", async () => {
    await post({ as: "me" });
    await approve("Ben's own words");
    await agent.call("slack_undo", { since: "1h" });
    expect(texts()).toEqual(["Ben's own words"]);
    await approve();
    expect(texts()).toEqual([]);
  });

  test.for([
    ["slack_upload_file", { filename: "a.txt", content: "x", comment: "draft" }],
    ["slack_post_message", { text: "draft", at: "3h" }],
  ])("are not undone unasked after %s %j", async ([tool, args]) => {
    await agent.call(tool, { channel: "eng", as: "me", ...args });
    await approve("Ben's own words");
    expect((await agent.call("slack_undo", { since: "1h" })).text).toContain("Held for approval");
    expect([...texts(), ...acme.team.scheduled]).toHaveLength(1);
    await approve();
    expect([...texts(), ...acme.team.scheduled]).toEqual([]);
  });

  test("are not replaced by the agent's when it retries a place that failed", async () => {
    await agent.call("slack_read_messages", { channel: "secret" });
    const call = { also: ["general"], text: "News on Friday: Cy is leaving" };
    const ticket = ticketIn(await post(call));
    belay.slack.faults.add({ method: "chat.postMessage", skip: 1, kind: "error", error: "restricted_action" });
    await approve("News on Friday");
    const { text } = await agent.call("slack_wait", { ticket });
    await belay.advance(61 * MINUTE);
    await post(call);
    expect([...texts(), ...texts(general)]).toEqual(["News on Friday"]);
    expect(text).toContain("send the approver's text");
  });

  test("get no card for an undo that comes after their scheduled time", async () => {
    await post({ as: "me", at: "10m" });
    await approve("Ben's own words");
    await belay.advance(15 * MINUTE);
    expect((await agent.call("slack_undo", { since: "1h" })).text).toContain("Slack has posted it");
  });

  test("are private text if they went to a private channel", async () => {
    const ticket = ticketIn(await post({ channel: "secret", as: "me" }));
    await approve(DEAL);
    expect((await agent.call("slack_wait", { ticket })).text).toContain("Leeds");
    await post({ text: DEAL });
    expect(texts()).toEqual([]);
    expect(lastCard()).toContain("Repeated from #secret");
  });
});

test("the line numbers of a search in a private file do not hide a quotation", async () => {
  const { id } = ana.shareFile(secret, { name: "deal.txt", content: DEAL });
  const key = await acme.key({ channels: `#* ${secret.id}` });
  expect((await key.call("slack_read_file", { file: id, find: "Leeds" })).text).toContain("nine million");
  expect((await key.call("slack_post_message", { channel: "eng", text: DEAL })).text).toContain("repeats words");
});

test("the approver is asked again when a canvas has since been shared elsewhere", async () => {
  const canvas = ana.shareFile(secret, { name: "Plan", canvas: "Plan" });
  const content = () => JSON.stringify(acme.team.canvases.get(canvas.id).sections);
  const change = { canvas_id: canvas.id, action: "append", content: "Salaries" };
  await agent.call("slack_act", { tool: "slack_update_canvas", arguments: change });
  shareAgain(canvas, eng);
  await belay.advance(2 * MINUTE);
  await approve();
  expect(content()).not.toContain("Salaries");
  expect(lastCard()).toContain("asked again: It now also reaches #eng");
  await approve();
  expect(content()).toContain("Salaries");
});

test("a canvas's card says that it cannot show what is deleted, and a lost answer names the canvas's reader", async () => {
  const { id } = ana.shareFile(eng, { name: "Runbook", canvas: "Rollback steps" });
  const sections = [{ edit_type: "delete", section_id: acme.team.canvases.get(id).sections[0].id }];
  const ticket = ticketIn(
    await agent.call("slack_act", { tool: "update_canvas", arguments: { canvas_id: id, sections } }),
  );
  const shown = lastCard();
  belay.slack.faults.add({ method: "mcp:tools/call", kind: "drop", after: true });
  await approve();
  expect((await agent.call("slack_wait", { ticket })).text).toMatch(/Outcome unknown.*canvas.*slack_read_file/);
  expect(shown).toMatch(new RegExp(`cannot show the part.*http\\S+${id}`));
});

test("undoing an upload asks first when a person has shared the file elsewhere", async () => {
  const done = await agent.call("slack_upload_file", { channel: "eng", filename: "a.md", content: "x", as: "bot" });
  shareAgain(acme.team.files.at(-1), general);
  expect((await agent.call("slack_undo", { receipt: receiptIn(done) })).text).toContain("Held for approval");
  expect(lastCard()).toContain("has a file that was shared again");
  await approve();
  expect(texts()).toEqual([]);
});

test("the member has responded by their own reaction, and not by an agent's", async () => {
  const mention = ana.post(eng, `<@${ben.id}> please sign this today`);
  await agent.call("slack_add_reaction", { channel: mention.permalink, emoji: "eyes", as: "me" });
  expect((await agent.call("slack_catch_up", { since: "1h" })).text).toContain("[Needs you]");
  ben.react(mention, "white_check_mark");
  await belay.advance(20 * MINUTE);
  expect((await agent.call("slack_catch_up", { since: "1h" })).text).toContain("[You responded]");
});

test("a crowd that is mentioned as in a canvas is held", async () => {
  await post({ text: "![](!channel) hello" });
  expect(lastCard()).toContain("notifies a whole channel");
});

test("after a lost answer, the agent is not told to look for the bot's DM with someone else", async () => {
  belay.slack.faults.add({ method: "chat.postMessage", kind: "drop", after: true });
  expect((await post({ channel: "@cy" })).text).toContain("send that again only if they say that it did not come");
});

describe("the ledger", () => {
  const rowsOf = async (name) => (await ledgerOf(belay.core, acme.id)).filter(({ tool }) => tool === name);

  test("names both identities of an undo", async () => {
    await post({ as: "me" });
    await approve();
    await post({ channel: "general" });
    await agent.call("slack_undo", { since: "1h" });
    expect(await rowsOf("slack_undo")).toMatchObject([{ identity: "bot", detail: { alsoAs: "me" } }]);
  });

  test("tells a draft from a post", async () => {
    await post({ channel: "partners", draft: true, as: "me" });
    expect(await rowsOf("slack_post_message")).toMatchObject([{ outcome: "ok", detail: { draft: true } }]);
  });

  test("says when a part of an undo failed", async () => {
    for (const text of ["one", "two"]) await post({ text });
    belay.slack.faults.add({ method: "chat.delete", kind: "error", error: "cant_delete_message" });
    await agent.call("slack_undo", { since: "1h" });
    expect(await rowsOf("slack_undo")).toMatchObject([{ reasons: ["partly_done"] }]);
  });

  test("does not say ok of a post that is not known to have reached any of its places", async () => {
    belay.slack.faults.add({ method: "chat.postMessage", kind: "drop", times: 2 });
    await post({ also: ["general"] });
    expect((await rowsOf("slack_post_message")).map(({ outcome }) => outcome)).toEqual(Array(3).fill("unknown"));
  });
});
