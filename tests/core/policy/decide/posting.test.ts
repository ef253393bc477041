import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay;
let acme;
const agents = {};
let made = 0;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped", switches: { postingRulesSent: "info" } });
  acme = await belay.addWorkspace();
  for (const name of ["ana", "ben"]) agents[name] = await acme.connect(acme.people[name], { identities: ["bot"] });
});
afterAll(() => belay.close());

function channelWith(restrict) {
  const { ana, ben, cy } = acme.people;
  const channel = acme.team.addChannel({ name: `news-${made++}`, members: [ana, ben, cy, acme.bot] });
  const parent = ana.post(channel, "Announcement");
  restrict(channel);
  async function reaches(name, tool, args) {
    const before = channel.all.length;
    const { text } = await agents[name].call(tool, { channel: channel.id, ...args });
    if (channel.all.length === before) expect(text).toMatch(/Refused.*Slack/s);
    return channel.all.length > before;
  }
  return { channel, threadTs: parent.ts, reaches };
}

test.each([
  [{ type: ["admin"] }, [true, false]],
  [{ type: ["owner"] }, [false, false]],
  [{ type: ["ra"] }, [true, true]],
  [{ type: ["regular"] }, [true, true]],
  [{ type: ["admin"], user: ["ben"] }, [true, true]],
  [{ type: [], user: ["ben"] }, [false, true]],
  [{ type: [], user: [] }, [true, true]],
  [{ type: ["a_new_role"] }, [false, false]],
  [{ type: ["a_new_role", "admin"] }, [true, false]],
])("with posting restricted to %j, an admin and a member post through the bot: %j", async (rule, expected) => {
  const user = rule.user?.map((name) => acme.people[name]);
  const { reaches } = channelWith((channel) => channel.restrictPosting({ ...rule, user }));
  const post = (name) => reaches(name, "slack_post_message", { text: name });
  expect([await post("ana"), await post("ben")]).toEqual(expected);
});

test("every way to post is refused, while threads, reactions and reading stay open", async () => {
  const { channel, threadTs, reaches } = channelWith((one) => one.restrictPosting({ type: ["admin"] }));
  expect(await reaches("ben", "slack_upload_file", { filename: "a.txt", content: "a" })).toBe(false);
  expect(await reaches("ben", "ask_on_slack", { question: "Well?", to: ["cy"] })).toBe(false);
  expect(await reaches("ben", "slack_post_message", { text: "later", at: "1h" })).toBe(false);
  expect(await reaches("ben", "slack_reply_thread", { threadTs, text: "all", broadcast: true })).toBe(false);
  expect(await reaches("ben", "slack_reply_thread", { threadTs, text: "aside" })).toBe(true);
  const reaction = { channel: channel.id, messageTs: threadTs, emoji: "eyes" };
  expect((await agents.ben.call("slack_add_reaction", reaction)).isError).toBeFalsy();
  expect((await agents.ben.call("slack_read_messages", { channel: channel.id })).text).toContain("Announcement");
});

test("restricted threads bind replies alone", async () => {
  const { threadTs, reaches } = channelWith((channel) => channel.restrictThreads({ type: ["admin"] }));
  expect(await reaches("ben", "slack_reply_thread", { threadTs, text: "no" })).toBe(false);
  expect(await reaches("ana", "slack_reply_thread", { threadTs, text: "yes" })).toBe(true);
  expect(await reaches("ben", "slack_post_message", { text: "top" })).toBe(true);
});

test("a read-only channel is closed", async () => {
  const { reaches } = channelWith((channel) => Object.assign(channel, { readOnly: true }));
  expect(await reaches("ben", "slack_post_message", { text: "no" })).toBe(false);
});

test("a list of channels that leaves the restrictions out does not lift them", async () => {
  const { reaches } = channelWith((channel) => channel.restrictPosting({ type: ["admin"] }));
  await belay.advance(61_000);
  await agents.ben.call("slack_list_channels");
  expect(await reaches("ben", "slack_post_message", { text: "no" })).toBe(false);
});

test.each([
  ["channel", [false, false, true]],
  ["here", [true, true, false]],
])("where @%s is restricted, the bot says @channel, @everyone and @here for a member: %j", async (crowd, expected) => {
  const { reaches } = channelWith((channel) => channel.restrictedMentions.push(crowd));
  const sent = [];
  for (const text of ["@channel look", "<!everyone> look", "@here look"])
    sent.push(await reaches("ben", "slack_post_message", { text }));
  expect(sent).toEqual(expected);
  expect(await reaches("ben", "slack_post_message", { text: "no crowd" })).toBe(true);
});

test("a change of posting permissions counts as soon as Slack tells of it", async () => {
  const { channel, reaches } = channelWith(() => {});
  expect(await reaches("ben", "slack_post_message", { text: "before" })).toBe(true);
  channel.restrictPosting({ type: ["admin"] }, acme.people.ana);
  await belay.settle();
  expect(await reaches("ben", "slack_post_message", { text: "after" })).toBe(false);
});
