import { changeSettings, removeRule, TOOLS } from "@belay/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { addRule, ledgerTailOf, receiptIn } from "../../../support/records.ts";

const MARK = "marzipan";
let belay,
  acme,
  ben,
  made = 0;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
  acme = await belay.addWorkspace();
  ben = await acme.connect(acme.people.ben);
});
afterAll(() => belay.close());

/** A private channel of its own for each try, with something for every tool to aim at. */
async function scene() {
  const { ana, ben: person } = acme.people;
  const channel = acme.team.addChannel({ name: `${MARK}-${++made}`, private: true, members: [ana, person, acme.bot] });
  const message = ana.post(channel, `<@${person.id}> ${MARK}-${made}`);
  const file = ana.shareFile(channel, { name: "a.txt", content: `${MARK}-${made}` }).id;
  const posted = await ben.call("slack_post_message", { channel: channel.id, text: "mine", as: "bot" });
  await belay.settle();
  return {
    channel,
    id: channel.id,
    mark: `${MARK}-${made}`,
    ts: message.ts,
    file,
    own: channel.all.at(-1).ts,
    receipt: receiptIn(posted),
  };
}

// `aim`: a tool is aimed at the conversation, finds it among its results, or has nothing to do with conversations.
const CALLS = {
  slack_list_channels: { aim: "finds", args: (s) => ({ query: s.mark, as: "bot" }) },
  slack_list_users: { aim: "none", args: () => ({ as: "bot" }) },
  slack_read_messages: { aim: "at", args: (s) => ({ channel: s.id, as: "bot" }) },
  slack_read_thread: { aim: "at", args: (s) => ({ channel: s.id, threadTs: s.ts, as: "bot" }) },
  slack_post_message: { aim: "at", args: (s) => ({ channel: s.id, text: "hi", as: "bot" }) },
  slack_reply_thread: { aim: "at", args: (s) => ({ channel: s.id, threadTs: s.ts, text: "hi", as: "bot" }) },
  slack_add_reaction: { aim: "at", args: (s) => ({ channel: s.id, messageTs: s.ts, emoji: "eyes", as: "bot" }) },
  slack_edit_message: { aim: "at", args: (s) => ({ channel: s.id, messageTs: s.own, text: "hi", as: "bot" }) },
  slack_delete_message: { aim: "at", args: (s) => ({ channel: s.id, messageTs: s.own, as: "bot" }) },
  slack_upload_file: { aim: "at", args: (s) => ({ channel: s.id, filename: "b.txt", content: "hi", as: "bot" }) },
  slack_mark_read: { aim: "at", args: (s) => ({ channel: s.id }) },
  slack_set_status: { aim: "none", args: () => ({ text: "away" }) },
  slack_manage_channel: { aim: "at", args: (s) => ({ channel: s.id, topic: "hi", as: "bot" }) },
  slack_tools: { aim: "none", args: () => ({}) },
  slack_read: { aim: "at", args: (s) => ({ tool: "slack_read_channel", arguments: { channel_id: s.id } }) },
  slack_act: {
    aim: "at",
    args: (s) => ({ tool: "slack_add_reaction", arguments: { channel_id: s.id, message_ts: s.ts, emoji: "eyes" } }),
  },
  slack_search: { aim: "finds", args: (s) => ({ query: s.mark }) },
  slack_catch_up: { aim: "finds", args: () => ({}) },
  slack_read_file: { aim: "at", args: (s) => ({ file: s.file, as: "bot" }) },
  slack_undo: { aim: "at", args: (s) => ({ receipt: s.receipt }) },
  slack_whoami: { aim: "none", args: () => ({}) },
  ask_on_slack: { aim: "at", args: (s) => ({ channel: s.id, question: "Well?", to: "@ana" }) },
  slack_wait: { aim: "at", args: (s) => ({ channel: s.id, threadTs: s.ts }) },
};

async function withSettings(changes) {
  const before = (await acme.row()).settings;
  await changeSettings(belay.core, await acme.operator(), changes);
  return async () => changeSettings(belay.core, await acme.operator(), before);
}

async function withRule(rule) {
  const added = await addRule(belay.core, acme, rule);
  return async () => {
    for (const { id } of added) await removeRule(belay.core, await acme.operator(), id);
  };
}

const writes = (tool) => tool.access === "write";
const touches = (tool) => CALLS[tool.name].aim !== "none";
const botAimed = (tool) => CALLS[tool.name].aim === "at" && tool.identities.includes("bot");

// Each sets the refusal up, and may give another caller and a way back.
const REFUSALS = [
  { kind: "paused", to: () => true, set: async () => ({ undo: await withSettings({ paused: true }) }) },
  {
    kind: "tool_off",
    to: () => true,
    set: async (_, tool) => ({ undo: await withSettings({ disabledTools: [tool.name] }) }),
  },
  { kind: "client", to: () => true, set: async () => ({ undo: await withSettings({ clients: ["cursor"] }) }) },
  { kind: "level", why: "the cap", to: writes, set: async () => ({ undo: await withSettings({ maxLevel: "read" }) }) },
  {
    kind: "level",
    why: "the connection",
    to: writes,
    set: async () => ({ caller: await acme.connect(acme.people.cy, { level: "read" }) }),
  },
  {
    kind: "identity",
    to: (tool) => tool.identities.length === 1 || "as" in CALLS[tool.name].args({}),
    set: async (_, tool) => ({
      caller: await acme.connect(acme.people.ben, { identities: [tool.identities[0] === "me" ? "bot" : "me"] }),
    }),
  },
  { kind: "rule", why: "a channel", to: touches, set: async (s) => ({ undo: await withRule({ channels: s.id }) }) },
  { kind: "rule", why: "a pattern", to: touches, set: async () => ({ undo: await withRule({ channels: "#marz*" }) }) },
  {
    kind: "rule",
    why: "a kind",
    to: touches,
    set: async (_, tool) => ({ undo: await withRule({ kinds: ["private"], access: tool.access }) }),
  },
  {
    kind: "not_allowed",
    to: touches,
    set: async () => ({ undo: await withRule({ verdict: "allow", channels: "#eng" }) }),
  },
  { kind: "outsiders", to: (tool) => writes(tool) && touches(tool), set: async (s) => void s.channel.share() },
  {
    kind: "unseen",
    to: (tool) => botAimed(tool) || tool.name === "slack_read",
    set: async (s) => void acme.people.ben.leave(s.channel),
  },
  {
    kind: "key_channels",
    to: (tool) => botAimed(tool) && tool.name !== "slack_undo",
    set: async () => ({ caller: await acme.key({ name: `key-${made}`, level: "everything", channels: "#*" }) }),
  },
];

test("every tool has a row here, so that a new one cannot skip policy", () => {
  expect(Object.keys(CALLS).sort()).toEqual(TOOLS.map(({ name }) => name).sort());
});

describe.each(TOOLS)("$name", (tool) => {
  const { aim, args } = CALLS[tool.name];

  test("works when nothing stands in its way", async () => {
    // The tools before it have used up the searches of this minute.
    await belay.advance(61_000);
    const s = await scene();
    const { text, isError } = await ben.call(tool.name, args(s));
    expect(isError, text).toBe(false);
    if (aim === "finds") expect(text).toContain(s.mark);
    expect((await ledgerTailOf(belay.core, acme.id)).at(-1)).toMatchObject({
      tool: tool.name,
      decision: "allow",
      outcome: "ok",
    });
  });

  test.each(REFUSALS.filter(({ to }) => to(tool)).map((refusal) => ({ why: "", ...refusal })))(
    "meets $kind $why",
    async ({ kind, set }) => {
      const s = await scene();
      const { caller = ben, undo } = (await set(s, tool)) ?? {};
      await belay.settle();
      const before = JSON.stringify(s.channel.all.map(({ json }) => json));
      const { text, isError } = await caller.call(tool.name, args(s));
      const row = (await ledgerTailOf(belay.core, acme.id)).findLast((entry) => entry.kind !== "change");
      await undo?.();

      expect(text).not.toContain(s.mark);
      expect(JSON.stringify(s.channel.all.map(({ json }) => json))).toBe(before);
      expect(row.tool).toBe(tool.name);
      if (aim === "finds" && ["rule", "not_allowed"].includes(kind)) {
        expect(text).toContain("left out, and not counted");
      } else {
        expect(isError).toBe(true);
        expect(row, text).toMatchObject({
          decision: "refuse",
          outcome: "refused",
          reasons: [expect.stringMatching(`^${kind}`)],
        });
      }
    },
  );
});
