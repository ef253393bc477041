import { decideWrite } from "@belay/core";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { ticketIn } from "../../../support/records.ts";

let belay, acme, ben, careful, eng;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  eng = acme.channels.eng;
  ben = await acme.connect(acme.people.ben);
  careful = await acme.connect(acme.people.ben, { approval: "always", via: await belay.replica({ waits: "skipped" }) });
});
afterAll(() => belay.close());

const sections = (count, body = "text") =>
  Array.from({ length: count }, (_, n) => `## Part ${n}\n\n${body}`).join("\n\n");
const ADVICE = /Split it.*slack_upload_file/;

test.each([
  ["too many blocks", sections(26)],
  ["too long with its headings", sections(20, "x".repeat(570))],
])("Markdown with %s is refused before anyone is asked", async (_, text) => {
  const channel = acme.people.ben.post(eng, "typed").permalink;
  for (const [tool, args] of [
    ["slack_post_message", { channel: "eng", text, as: "bot" }],
    ["slack_post_message", { channel: "eng", text, as: "bot", at: "2h" }],
    ["slack_reply_thread", { channel, text, as: "bot" }],
    ["slack_edit_message", { channel, text }],
    ["slack_act", { tool: "slack_send_message", arguments: { channel_id: eng.id, message: text } }],
    ["ask_on_slack", { channel: "eng", question: text }],
  ]) {
    expect((await careful.call(tool, args)).text, tool).toMatch(ADVICE);
  }
  expect((await careful.call("slack_wait")).text).toContain("[None]");
});

test("an approver's text is refused too, and the ticket stays open", async () => {
  const ticket = ticketIn(await careful.call("slack_post_message", { channel: "eng", text: "short", as: "bot" }));
  const approve = async (text) =>
    decideWrite(belay.core, await acme.row(), acme.people.ben.id, ticket, { choice: "approve", text });
  await expect(approve(sections(26))).rejects.toMatchObject({ field: "text", message: expect.stringMatching(ADVICE) });
  await approve(sections(25));
  expect((await careful.call("slack_wait", { ticket })).text).toContain("Sent to #eng");
});

test("Belay refuses exactly the Markdown that the sandbox does", async () => {
  const piece = fc.constantFrom(
    ...["# Title", "### Title", "Title\n=====", "Title\n---", "---", "***", "| a | b |\n| - | - |\n| 1 | 2 |"],
    ...["words", "- one\n- two", "1. one\n   # inner", "> # quoted", "```\n# code\n---\n```", "\\# escaped"],
    "long ".repeat(200).trim(),
  );
  const markdown = fc
    .tuple(fc.array(piece, { minLength: 25, maxLength: 100, size: "max" }), fc.integer({ min: 0, max: 12_000 }))
    .map(([pieces, length]) => `${pieces.join("\n\n")}\n\n`.padEnd(Math.min(length * 2, 12_000), "x"))
    .filter((text) => text.length <= 12_000);
  const seen = new Set();
  const agree = fc.asyncProperty(markdown, async (text) => {
    const { error } = await fetch(`${belay.slack.url}/api/chat.postMessage`, {
      method: "POST",
      headers: { authorization: `Bearer ${acme.bot.token}` },
      body: new URLSearchParams({ channel: eng.id, markdown_text: text }),
    }).then((response) => response.json());
    seen.add(error ?? "ok");
    const result = await ben.call("slack_post_message", { channel: "eng", text, as: "bot" });
    expect(result.text).toMatch(error ? ADVICE : /Sent to #eng/);
  });
  await fc.assert(agree, { seed: 7, numRuns: 60 });
  expect([...seen].sort()).toEqual(["invalid_blocks", "msg_blocks_too_long", "ok"]);
});

test("an upload's comment keeps its formatting and mentions, in one block however many headings it has", async () => {
  const upload = async (comment) => {
    const result = await ben.call("slack_upload_file", {
      channel: "eng",
      filename: "a.txt",
      content: "x",
      comment,
      as: "bot",
    });
    expect(result.text).toContain("Shared file");
    return eng.all.at(-1).json.blocks;
  };
  expect((await upload("**Done** @cy, not `@here`"))[0].elements[0].elements).toEqual([
    { type: "text", text: "Done", style: { bold: true } },
    { type: "text", text: " " },
    { type: "user", user_id: acme.people.cy.id },
    { type: "text", text: ", not " },
    { type: "text", text: "@here", style: { code: true } },
  ]);
  expect(await upload(sections(60))).toHaveLength(1);
});
