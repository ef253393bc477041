import { WebClient } from "@slack/web-api";
import { expect, test } from "vitest";
import { fixture } from "../fixture.ts";
import { chatter, hugeWorkspace } from "../index.ts";

async function drain(api, token, method, args, key) {
  const pages = [];
  let cursor = "";
  do {
    const result = await api(token, method, { ...args, cursor });
    pages.push(result[key]);
    cursor = result.response_metadata?.next_cursor;
  } while (cursor);
  return pages;
}

test("refuses unknown methods, bad tokens and missing scopes in Slack's words", async () => {
  const { app, ana, ben, acme, api, error, request } = await fixture();
  const token = ana.userToken(app, ["channels:history"]);
  expect(await error(token, "client.counts")).toBe("unknown_method");
  expect(await error("", "auth.test")).toBe("not_authed");
  expect(await error("xoxb-nope", "auth.test")).toBe("invalid_auth");
  expect(await api(token, "conversations.history", { channel: acme.dm(ana, ben).id })).toEqual({
    ...{ ok: false, error: "missing_scope" },
    ...{ needed: "im:history", provided: "channels:history" },
  });
  expect((await request("", "auth.test", { token })).headers.get("x-oauth-scopes")).toBe("channels:history");
  ana.deactivate();
  expect(await error(token, "auth.test")).toBe("token_revoked");
});

test("membership decides who reads and writes", async () => {
  const { slack, acme, app, ana, ben, bot, error } = await fixture();
  const open = acme.addChannel({ name: "open" }).id;
  const hidden = acme.addChannel({ name: "hidden", private: true, members: [ben] }).id;
  const archived = acme.addChannel({ name: "old", archived: true, members: [ana] }).id;
  const foreign = slack.addWorkspace({ name: "Other" }).general.id;
  const me = ana.userToken(app);
  const guest = acme.addPerson({ name: "gus", guest: true }).userToken(app);
  const narrow = acme.install(acme.addApp(), ["chat:write"]).token;
  for (const [token, channel, read, write] of [
    [bot.token, open, "not_in_channel", undefined],
    [narrow, open, "missing_scope", "not_in_channel"],
    [me, open, undefined, "not_in_channel"],
    [me, archived, undefined, "is_archived"],
    [guest, open, "channel_not_found", "channel_not_found"],
    [me, hidden, "channel_not_found", "channel_not_found"],
    [bot.token, hidden, "channel_not_found", "channel_not_found"],
    [me, foreign, "channel_not_found", "channel_not_found"],
  ]) {
    expect(await error(token, "conversations.history", { channel })).toBe(read);
    expect(await error(token, "chat.postMessage", { channel, text: "hi" })).toBe(write);
  }
});

test("an outsider is a stranger only until a channel is shared", async () => {
  const { acme, bot, api } = await fixture();
  const oli = acme.addPerson({ name: "oli", outsider: true });
  const look = async () => (await api(bot.token, "users.info", { user: oli.id })).user;
  expect(await look()).toMatchObject({ is_stranger: true, team_id: acme.partner.id });
  acme.addChannel({ name: "ext", shared: true, members: [oli, bot] });
  expect(await look()).not.toHaveProperty("is_stranger");
  expect((await api(bot.token, "users.list")).members.map(({ id }) => id)).not.toContain(oli.id);
});

test("Markdown is stored as mrkdwn, and a post by user token is marked as an app's", async () => {
  const { app, ana, bot, eng, api } = await fixture();
  const markdown_text = "**Ready** a<b\n\n[plan](https://example.com/p?a=1&b=2)";
  const args = { channel: eng.id, markdown_text, thread_ts: "1.000001", unfurl_links: false };
  const { message } = await api(ana.userToken(app), "chat.postMessage", args);
  expect(message).toMatchObject({ user: ana.id, app_id: app.id, blocks: [{ type: "rich_text" }] });
  expect(message.text).toBe("*Ready* a&lt;b\n\n<https://example.com/p?a=1&amp;b=2|plan>");
  expect(message.bot_id).not.toBe(bot.botId);
  expect([message.thread_ts, message.attachments, message.client_msg_id]).toEqual([undefined, undefined, undefined]);
  expect(eng.messages[0].args.markdown_text).toBe(markdown_text);
  const crowd = await api(bot.token, "chat.postMessage", { channel: eng.id, markdown_text: "<!here> **now**" });
  expect(crowd.message.text).toBe("<!here> *now*");
  const plain = await api(bot.token, "chat.postMessage", { channel: eng.id, text: "see https://example.com/x." });
  expect(plain.message).toMatchObject({
    text: "see <https://example.com/x>.",
    attachments: [{ title: "example.com" }],
  });
});

const section = (text) => ({ type: "section", text: { type: "mrkdwn", text } });
const button = (text) => ({ type: "button", action_id: "same", text: { type: "plain_text", text } });

test.each([
  [{}, "no_text"],
  [{ text: "a", markdown_text: "b" }, "markdown_text_conflict"],
  [{ markdown_text: "a".repeat(12_001) }, "msg_too_long"],
  [{ blocks: "{" }, "invalid_blocks_format"],
  [{ blocks: [section("a".repeat(3001))] }, "invalid_blocks"],
  [{ blocks: [section("")] }, "invalid_blocks"],
  [{ blocks: Array(51).fill({ type: "divider" }) }, "invalid_blocks"],
  [{ blocks: [{ type: "actions", elements: [button("a".repeat(76))] }] }, "invalid_blocks"],
  [{ blocks: [{ type: "actions", elements: [button("a"), button("b")] }] }, "invalid_blocks"],
  [{ text: "a", metadata: { event_type: "x" } }, "invalid_metadata_schema"],
])("bad content %# gives its error and posts nothing", async (content, expected) => {
  const { bot, eng, error } = await fixture();
  expect(await error(bot.token, "chat.postMessage", { channel: eng.id, ...content })).toBe(expected);
  expect(eng.messages).toEqual([]);
});

test("only its author changes a message", async () => {
  const { app, ana, bot, eng, error } = await fixture();
  const target = { channel: eng.id, ts: ana.post(eng, "first").ts, text: "second" };
  expect(await error(bot.token, "chat.update", target)).toBe("cant_update_message");
  expect(await error(bot.token, "chat.delete", target)).toBe("cant_delete_message");
  await error(ana.userToken(app), "chat.update", target);
  expect(eng.messages[0].json).toMatchObject({ text: "second", edited: { user: ana.id } });
});

test("a scheduled message posts when due, unless it was cancelled or has metadata", async () => {
  const { slack, bot, eng, api, error, advance } = await fixture();
  const args = { channel: eng.id, post_at: slack.now() / 1000 + 600 };
  const schedule = (text, extra = {}) => api(bot.token, "chat.scheduleMessage", { ...args, text, ...extra });
  await schedule("kept");
  await schedule("lost", { metadata: { event_type: "x", event_payload: {} } });
  const { scheduled_message_id } = await schedule("cancelled");
  expect(await error(bot.token, "chat.deleteScheduledMessage", { ...args, scheduled_message_id })).toBeUndefined();
  expect((await api(bot.token, "chat.scheduledMessages.list")).scheduled_messages).toHaveLength(2);
  expect(eng.messages).toEqual([]);
  advance(600);
  expect(eng.messages.map(({ text }) => text)).toEqual(["kept"]);
  expect((await schedule("late")).error).toBe("time_in_past");
});

test.each(["full", "short", "sparse"])("%s pages give everything once, in order", async (pages) => {
  const { slack, bot, eng, api } = await fixture({}, { pages, rateLimits: false });
  const stamps = (messages) => messages.map(({ ts }) => ts);
  const posted = chatter(eng, { count: 25 });
  const replies = chatter(eng, { count: 12, thread: posted[0] });
  const history = await drain(api, bot.token, "conversations.history", { channel: eng.id, limit: 10 }, "messages");
  expect(stamps(history.flat())).toEqual(stamps(posted).reverse());
  expect(history[0]).toHaveLength({ full: 10, short: 5, sparse: 0 }[pages]);
  const args = { channel: eng.id, ts: posted[0].ts, oldest: posted[0].ts, limit: 5 };
  const thread = await drain(api, bot.token, "conversations.replies", args, "messages");
  expect(stamps(thread.flatMap((page) => page.slice(1)))).toEqual(stamps(replies));

  const huge = hugeWorkspace(slack, { people: 40, channels: 30 });
  const token = huge.install(huge.addApp()).token;
  const channels = await drain(api, token, "conversations.list", { limit: 8 }, "channels");
  expect(channels.flat().map(({ id }) => id)).toEqual(huge.publicChannels.map(({ id }) => id));
});

test("history bounds are exclusive unless asked, and cursors expire", async () => {
  const { ana, bot, eng, api, error, advance } = await fixture();
  const [a, , c] = ["a", "b", "c"].map((text) => ana.post(eng, text));
  const read = (args) =>
    api(bot.token, "conversations.history", { channel: eng.id, oldest: a.ts, latest: c.ts, ...args });
  expect((await read({})).messages).toMatchObject([{ text: "b" }]);
  expect((await read({ inclusive: true })).messages).toHaveLength(3);
  expect((await read({ oldest: "today" })).error).toBe("invalid_ts_oldest");
  const cursor = (await read({ inclusive: true, limit: 1 })).response_metadata.next_cursor;
  advance(3601);
  expect(await error(bot.token, "conversations.history", { channel: eng.id, cursor })).toBe("invalid_cursor");
});

test("search honours modifiers, scopes and membership", async () => {
  const { acme, app, ana, ben, bot, eng, api, error } = await fixture({}, { rateLimits: false });
  ben.post(eng, `walnut for <@${ana.id}>`);
  ana.post(acme.general, "walnut cake");
  ben.post(acme.dm(ana, ben), "walnut secret");
  ben.post(acme.dm(ben, bot), "walnut elsewhere");
  const find = async (query) => {
    const args = { query, channel_types: "public_channel,im" };
    const { results } = await api(ana.userToken(app), "assistant.search.context", args);
    return results.messages.map(({ content }) => content.split(" ")[1]).sort();
  };
  expect(await find("WALNUT")).toEqual(["cake", "for", "secret"]);
  for (const query of ["walnut in:#eng", `in:<#${eng.id}>`, `<@${ana.id}>`, "from:@ben -secret"]) {
    expect(await find(query)).toEqual(["for"]);
  }
  for (const query of ["is:dm", "to:me", `with:<@${ben.id}>`, "in:@ben"]) expect(await find(query)).toEqual(["secret"]);
  const args = { query: "walnut", channel_types: "im" };
  expect(await error(ben.userToken(app, ["search:read.public"]), "assistant.search.context", args)).toBe(
    "missing_scope",
  );
  expect(await error(bot.token, "assistant.search.context", args)).toBe("invalid_action_token");
});

test.each([
  ["excludes", ["cake"]],
  ["ignored", ["cake", "pie"]],
  ["word", []],
])("with searchNegation %s, -in: finds %j", async (searchNegation, found) => {
  const { acme, app, ana, eng, api } = await fixture({}, { rateLimits: false, searchNegation });
  ana.post(eng, "walnut pie");
  ana.post(acme.general, "walnut cake");
  const { results } = await api(ana.userToken(app), "assistant.search.context", { query: `-in:<#${eng.id}> walnut` });
  expect(results.messages.map(({ content }) => content.split(" ")[1]).sort()).toEqual(found);
});

test("the legacy search pages by number, and finds only what the caller may read", async () => {
  const { acme, app, ana, ben, bot, eng, api, error } = await fixture({}, { rateLimits: false });
  const posted = ["one", "two", "three"].map((word) => ben.post(eng, `walnut ${word}`));
  ben.post(acme.dm(ben, bot), "walnut elsewhere");
  const args = { query: "walnut", count: 2, page: 2 };
  const { messages } = await api(ana.userToken(app, ["search:read"]), "search.all", args);
  expect(messages).toMatchObject({ total: 3, pagination: { page_count: 2 }, matches: [{ ts: posted[0].ts }] });
  expect(await error(bot.token, "search.messages", args)).toBe("missing_scope");
});

test("Slack's own client uploads a file, which only members can download", async () => {
  const { slack, acme, app, ana, ben, bot, api, error } = await fixture();
  const room = acme.addChannel({ name: "room", private: true, members: [ana, bot] });
  const client = new WebClient(bot.token, { slackApiUrl: `${slack.url}/api/`, retryConfig: { retries: 0 } });
  await client.filesUploadV2({ channel_id: room.id, filename: "a.txt", content: "café" });
  const { file } = await api(ana.userToken(app), "files.info", { file: acme.files[0].id });
  expect(file.shares.private[room.id]).toMatchObject([{ ts: room.messages[0].ts }]);
  const download = async (person) =>
    (await fetch(file.url_private, { headers: { authorization: `Bearer ${person.userToken(app)}` } })).text();
  expect(await download(ana)).toBe("café");
  expect(await download(ben)).toContain("Sign in");
  expect(await error(ben.userToken(app), "files.info", { file: file.id })).toBe("file_not_found");
});
