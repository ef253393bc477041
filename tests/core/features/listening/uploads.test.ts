import { DAY, HOUR, isAway, MINUTE } from "@belay/core";
import { receipts } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { ticketIn } from "../../../support/records.ts";
import { relayed } from "../relay/relay.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped", switches: { uploadsCarryAppId: false, mcpPostsCarryAppId: false } });
});
afterAll(() => belay.close());

/** Has Slack store the next message of a conversation with other fields. */
function storeNextWith(channel, changes) {
  channel.append = (author, fields, options) => {
    delete channel.append;
    return channel.append(author, { ...fields, ...changes }, options);
  };
}

/** Each way of uploading first gets a file ready, and gives the call that shares it. */
const native = async (agent, channel, comment, threadTs?) => () => {
  // The comment goes as blocks, from which Slack may make the message's text.
  storeNextWith(channel, { text: comment });
  const file = { filename: "a.txt", content: "a", as: "me" };
  return agent.call("slack_upload_file", { channel: channel.id, threadTs, comment, ...file });
};

let files = 0;
async function forwarded(agent, channel, initial_comment, thread_ts?) {
  const act = (tool, args) => agent.call("slack_act", { tool, arguments: args });
  const { text } = await act("slack_get_file_upload_url", { filename: `${++files}.txt`, content_length: 1 });
  const [url, file_id] = /http:[^\s"]+\/(F\w+)\/[\w-]+/.exec(text);
  await fetch(url, { method: "POST", body: "a" });
  return () => act("slack_complete_file_upload", { file_id, channel_id: channel.id, initial_comment, thread_ts });
}

/** Ben's agent, with a question to him, a watched thread and a mention inbox, and the relay on. */
async function listening() {
  const world = await relayed(belay, { away: false });
  const { acme, ben, agent } = world;
  const thread = acme.people.ana.post(acme.channels.eng, "Who has the logs?");
  const watch = ticketIn(await agent.call("slack_wait", { channel: "#eng", threadTs: thread.ts }));
  const question = ticketIn(await agent.call("ask_on_slack", { question: "May I deploy?", expires: "7d" }));
  await agent.call("slack_wait", { mentions: true });
  const waited = async (args) => (await agent.call("slack_wait", args)).text;
  /** What has taken a message as Ben's own. */
  async function heard() {
    await belay.settle();
    const all = {
      away: isAway(await world.actor()),
      question: (await waited({ ticket: question })).includes(" answered "),
      watch: (await waited({ ticket: watch })).includes(" answered "),
      inbox: (await waited({ mentions: true })).includes("[Mention in"),
    };
    return Object.keys(all).filter((name) => all[name]);
  }
  async function sayAll(upload) {
    await upload(agent, world.dm, "yes");
    await upload(agent, world.dm, "away on");
    await upload(agent, thread.channel, "here", thread.ts);
    await upload(agent, acme.channels.general, `<@${acme.bot.id}> deploy`);
    const shares = [...world.dm.all, ...thread.replies, ...acme.channels.general.all].filter(({ json }) => json.files);
    // Slack shows each as Ben's, with no mark of an app.
    expect(shares.map(({ json }) => [json.user, json.bot_id, json.app_id])).toEqual(
      Array(4).fill([ben.id, undefined, undefined]),
    );
  }
  return { ...world, heard, sayAll };
}

describe.each([
  ["native", native, "files.completeUploadExternal"],
  ["forwarded", forwarded, "mcp:tools/call"],
])("an agent's %s upload that Slack does not mark is not the member's word", (_, prepare, method) => {
  test("when its event comes before Slack's answer", async () => {
    const { heard, sayAll } = await listening();
    await sayAll(async (...args) => {
      const share = await prepare(...args);
      const slow = belay.slack.faults.add({ kind: "hold", method, after: true });
      const sharing = share();
      await slow.reached;
      await belay.slack.events.idle();
      slow.release();
      await sharing;
    });
    expect(await heard()).toEqual([]);
  });

  test("when Slack's answer is lost, and it is read back after a restart", async () => {
    const { heard, sayAll } = await listening();
    const unheard = belay.slack.events.drop({ type: "message", times: 100 });
    await sayAll(async (...args) => {
      const share = await prepare(...args);
      belay.slack.faults.add({ kind: "drop", method, after: true });
      expect((await share()).text).toContain("Outcome unknown");
    });
    await belay.slack.events.idle();
    unheard.remove();
    await belay.stop();
    await belay.restart();
    expect(await heard()).toEqual([]);
  });
});

test("a file that the member shares by hand counts, even after an agent has tried to share it", async () => {
  const { ben, agent, dm, heard, sayAll } = await listening();
  const late = belay.slack.events.hold();
  await sayAll(async (_, channel, comment, ts) => {
    const file = ben.shareFile(channel, { name: "a.txt", content: "a", comment, thread: ts && channel.find(ts) });
    const share = { tool: "slack_complete_file_upload", arguments: { file_id: file.id, channel_id: dm.id } };
    expect((await agent.call("slack_act", share)).text).toContain("nothing was done");
  });
  await late.release();
  expect(await heard()).toEqual(["away", "question", "watch", "inbox"]);
});

test("an upload that lands in a run's thread is no reply to the relay", async () => {
  const { agent, dm, held, hook, notices } = await relayed(belay);
  const { card, output } = await held("Stop");
  // Belay refuses that thread, so only an argument that it does not know could lead there.
  const share = await forwarded(agent, dm, "delete it all");
  storeNextWith(dm, { thread_ts: card.parent.ts });
  await share();
  expect(card.parent.replies.at(-1).text).toBe("delete it all");
  await belay.settle();
  await hook("UserPromptSubmit");
  expect(await output).toEqual({});
  await belay.settle();
  expect(notices()).toEqual([]);
});

test("an upload answers no question once its receipt is past a short retention", async () => {
  const acme = await belay.addWorkspace({ settings: { retentionDays: 1 } });
  const agent = await acme.connect(acme.people.ben);
  const ticket = ticketIn(await agent.call("ask_on_slack", { question: "May I deploy?", expires: "7d" }));
  const share = await forwarded(agent, acme.team.dm(acme.bot, acme.people.ben), "yes");
  expect((await share()).isError).toBe(false);
  for (const ms of [DAY + 2 * HOUR, 6 * MINUTE]) await belay.advance(ms);
  const uploads = and(eq(receipts.workspaceId, acme.id), eq(receipts.tool, "slack_act"));
  expect(await belay.core.db.$count(receipts, uploads)).toBe(0);
  expect((await agent.call("slack_wait", { ticket })).text).toContain("No answer yet");
});
