import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const act = (tool, args, caller = ben) => caller.call("slack_act", { tool, arguments: args });

test("slack_tools lists what Slack offers this member, and one tool's schema", async () => {
  const { text } = await ben.call("slack_tools");
  expect(text).toMatch(/With slack_read:.*slack_read_canvas\(canvas_id\*\).*With slack_act:.*slack_create_canvas/s);
  expect((await ben.call("slack_tools", { tool: "read_canvas" })).text).toContain('"required":["canvas_id"]');
  const reader = await acme.connect(people.cy, { level: "read" });
  expect((await reader.call("slack_tools")).text).not.toContain("slack_create_canvas");
});

test("slack_read forwards, takes a channel's name, and is one request once warm", async () => {
  people.ana.post(channels.eng, "medlar");
  expect(
    (await ben.call("slack_read", { tool: "slack_search_public", arguments: '{"query":"medlar"}' })).text,
  ).toContain("medlar");
  const read = () => ben.call("slack_read", { tool: "slack_read_channel", arguments: { channel_id: "#eng" } });
  await read();
  await belay.settle();
  belay.slack.calls.reset();
  expect((await read()).text).toMatch(/as me.*medlar/s);
  expect(belay.slack.calls.log.map(({ method }) => method)).toEqual(["mcp:tools/call"]);
});

test("slack_read refuses what Slack does not mark read-only, and names an unknown tool", async () => {
  belay.slack.calls.reset();
  const args = { channel_id: channels.eng.id, message: "sneaky" };
  expect((await ben.call("slack_read", { tool: "slack_send_message", arguments: args })).text).toContain("slack_act");
  expect((await ben.call("slack_read", { tool: "slack_nothing" })).text).toContain("slack_tools");
  expect(belay.slack.calls.count("mcp:tools/call")).toBe(0);
});

test("a send and a schedule go by the Web API, with no footer", async () => {
  belay.slack.calls.reset();
  const parent = people.ana.post(channels.eng, "parent");
  await act("slack_send_message", {
    channel_id: channels.eng.id,
    message: "**Hi**",
    thread_ts: parent.ts,
    unfurl_app_links: true,
  });
  expect(parent.replies[0].text).toBe("*Hi*");
  expect(parent.replies[0].args).toMatchObject({ unfurl_links: "false", unfurl_app_links: "true" });
  expect(parent.replies[0].author.id).toBe(people.ben.id);
  await act("slack_schedule_message", {
    channel_id: people.ana.id,
    message: "later",
    post_at: Math.floor(belay.now() / 1000) + 600,
  });
  expect(acme.team.scheduled).toHaveLength(1);
  expect(belay.slack.calls.count("mcp:tools/call")).toBe(0);
});

test("a send is refused for outsiders and drafts, and one that Slack refuses is not tried through its MCP server", async () => {
  belay.slack.calls.reset();
  const send = async (args) => (await act("slack_send_message", { message: "no", ...args })).text;
  expect(await send({ channel_id: channels.partners.id })).toContain("outside this workspace");
  expect(await send({ channel_id: people.oli.id })).toContain("outside this workspace");
  expect(await send({ channel_id: channels.eng.id, draft_id: "Dr1" })).toContain("draft_id");
  expect((await act("slack_create_conversation", { user_ids: [people.ana.id, people.oli.id] })).text).toContain(
    "outside this workspace",
  );
  expect(belay.slack.calls.count("chat.postMessage")).toBe(0);
  belay.slack.faults.add({ method: "chat.postMessage", kind: "error", error: "restricted_action" });
  expect(await send({ channel_id: channels.eng.id })).toContain("nothing was done");
  expect(belay.slack.calls.count("mcp:tools/call")).toBe(0);
});

test("the gateway holds a connection to its level, though the member's token can do more", async () => {
  const canvas = { title: "Plan", content: "Steps" };
  const sender = await acme.connect(people.ben, { level: "send" });
  await acme.member(people.ben, "everything");
  expect((await act("slack_create_canvas", canvas, sender)).text).toContain('needs level "everything"');
  expect((await act("slack_create_canvas", canvas)).text).toMatch(/Ran slack_create_canvas.*as me/);
});

test("the MCP switch being off is named, with its link", async () => {
  const off = await belay.addWorkspace({ app: { mcp: false } });
  const { text, isError } = await (await off.connect(off.people.ben)).call("slack_tools");
  expect(isError).toBe(true);
  expect(text).toMatch(new RegExp(`switched off.*apps/${off.app.id}`));
});
