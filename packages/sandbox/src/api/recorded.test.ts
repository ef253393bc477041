import { expect, test } from "vitest";
import { fixture, REDIRECT } from "../fixture.ts";
import { consent } from "../index.ts";

test("a thread is paged back from its newest replies, and forward only from `oldest`", async () => {
  const { slack, ana, bot, eng, api } = await fixture();
  const parent = ana.post(eng, "p");
  for (const text of "abcde") ana.reply(parent, text);
  async function pages(args = {}, cursor = "") {
    const page = await api(bot.token, "conversations.replies", {
      channel: eng.id,
      ts: parent.ts,
      limit: 2,
      cursor,
      ...args,
    });
    const rest = page.has_more ? await pages(args, page.response_metadata.next_cursor) : [];
    return [page.messages.map(({ text }) => text).join(""), ...rest];
  }
  expect(await pages()).toEqual(["pde", "pbc", "pa"]);
  expect(await pages({ oldest: parent.ts })).toEqual(["pab", "pcd", "pe"]);
  slack.switches.pages = "sparse";
  expect(await pages({ limit: 6 })).toEqual(["p", "pcde", "p", "pab"]);
  Object.assign(slack.switches, { pages: "full", repliesStart: "oldest" });
  expect(await pages()).toEqual(["pab", "pcd", "pe"]);
});

test.each([
  ["# h\n\ntext\n\nmore\n\n".repeat(25), undefined],
  [`${"# h\n\ntext\n\n".repeat(25)}---`, "invalid_blocks"],
  [`${"# h\n".repeat(12)}${"a".repeat(11_900)}`, undefined],
  [`${"# h\n".repeat(13)}${"a".repeat(11_900)}`, "msg_blocks_too_long"],
])("Markdown %# meets the block limits in every writing method", async (text, expected) => {
  const { slack, bot, eng, error } = await fixture();
  const where = { channel: eng.id, ts: bot.post(eng, "first").ts, post_at: slack.now() / 1000 + 600 };
  for (const method of ["chat.postMessage", "chat.update", "chat.scheduleMessage"]) {
    for (const content of [{ markdown_text: text }, { blocks: [{ type: "markdown", text }] }])
      expect(await error(bot.token, method, { ...where, ...content })).toBe(expected);
  }
});

test("an upload takes a comment but no markdown block, and deleting the file leaves the comment", async () => {
  const { bot, eng, api, error } = await fixture();
  const slot = await api(bot.token, "files.getUploadURLExternal", { filename: "a.txt", length: 1 });
  await fetch(slot.upload_url, { method: "POST", body: "a" });
  const complete = (args) =>
    error(bot.token, "files.completeUploadExternal", { files: [{ id: slot.file_id }], channel_id: eng.id, ...args });
  expect(await complete({ blocks: [{ type: "markdown", text: "hi" }] })).toBe("internal_error");
  expect(await complete({ initial_comment: "hi" })).toBeUndefined();
  await api(bot.token, "files.delete", { file: slot.file_id });
  expect(eng.messages.map(({ json }) => json)).toMatchObject([{ text: "hi", files: [{ mode: "tombstone" }] }]);
});

test("a workspace's members share ten searches a minute, and a withdrawn scope is missing", async () => {
  const { app, ana, ben, error, advance } = await fixture();
  const [anas, bens] = [ana.userToken(app), ben.userToken(app)];
  const search = (token, channel_types = "im") =>
    error(token, "assistant.search.context", { query: "a", channel_types });
  for (let n = 0; n < 10; n++) expect(await search(anas)).toBeUndefined();
  expect(await search(bens)).toBe("ratelimited");
  advance(60);
  ben.withdrawScopes(app, "search:read.im");
  expect([await search(bens), await search(bens, "public_channel")]).toEqual(["missing_scope", undefined]);
  expect(await search(ben.userToken(app))).toBeUndefined();
});

test("posting rules stop people, and are told and stop bots as the switches say", async () => {
  const { slack, app, ana, ben, bot, eng, api, error } = await fixture();
  const post = (token, args = {}) => error(token, "chat.postMessage", { channel: eng.id, text: "hi", ...args });
  const told = async () => (await api(bot.token, "conversations.info", { channel: eng.id })).channel.properties;
  eng.restrictPosting({ type: ["admin"], user: [ana] });
  expect(await told()).toEqual({ posting_restricted_to: { type: ["admin"], user: [ana.id] } });
  for (const token of [ana.userToken(app), bot.token]) expect(await post(token)).toBeUndefined();
  expect(await post(ben.userToken(app))).toBe("restricted_action");
  expect(await post(ben.userToken(app), { thread_ts: eng.messages[0].ts })).toBeUndefined();
  Object.assign(slack.switches, { postingRulesSent: "never", postingRulesBindBots: true });
  expect([await told(), await post(bot.token)]).toEqual([undefined, "restricted_action"]);
  eng.readOnly = true;
  expect(await post(ana.userToken(app))).toBe("restricted_action_read_only_channel");
});

test("a channel whose ID has changed answers only to the new one", async () => {
  const { bot, eng, error } = await fixture();
  const old = eng.changeId();
  expect(await error(bot.token, "conversations.info", { channel: old })).toBe("channel_not_found");
  expect(await error(bot.token, "conversations.info", { channel: eng.id })).toBeUndefined();
});

test("only an org-ready app may name the org's events, and a sign-in to it must name a team", async () => {
  const { slack } = await fixture();
  const org = slack.addOrg();
  const team = org.addWorkspace();
  const manifest = (org_deploy_enabled) => ({
    display_information: { name: "App" },
    features: { bot_user: { display_name: "App" } },
    oauth_config: { redirect_urls: [REDIRECT], scopes: { bot: ["chat:write"], user: ["users:read"] } },
    settings: {
      org_deploy_enabled,
      socket_mode_enabled: true,
      event_subscriptions: { bot_events: ["team_access_granted"] },
    },
  });
  expect(() => team.addApp({ manifest: manifest(false) })).toThrow("only for org-ready apps");
  const app = team.addApp({ manifest: manifest(true) });
  org.install(app);
  const ada = team.addPerson({ name: "ada" });
  const url = `${slack.url}/oauth/v2_user/authorize?client_id=${app.clientId}&scope=users:read`;
  await expect(consent(url, ada)).rejects.toThrow("no_bot_scopes_requested");
  expect(await consent(`${url}&team=${team.id}`, ada)).toContain("code=");
});

test("search lags by a message's ts, misses group mentions, and can lose hits", async () => {
  const { slack, app, ana, eng, api, advance } = await fixture();
  const token = ana.userToken(app);
  const hits = async (query) => (await api(token, "assistant.search.context", { query })).results.messages.length;
  for (let n = 0; n < 19; n++) ana.post(eng, { text: "<!here> fig", at: slack.now() - 100_000 - n * 777 });
  ana.post(eng, "fig");
  expect([await hits("fig"), await hits("<!here>")]).toEqual([19, 0]);
  advance(91);
  expect(await hits("fig")).toBe(20);
  slack.switches.searchLoses = 0.5;
  const left = await hits("fig");
  expect([left > 0 && left < 20, await hits("fig")]).toEqual([true, left]);
});

test("five history calls a minute bind user tokens, and only while limits are on", async () => {
  const { slack, app, ana, bot, eng, error } = await fixture({}, { fiveHistoryCalls: true });
  const token = ana.userToken(app);
  const read = (as) => error(as, "conversations.history", { channel: eng.id });
  for (let n = 0; n < 5; n++) expect(await read(token)).toBeUndefined();
  expect([await read(token), await read(bot.token)]).toEqual(["ratelimited", undefined]);
  slack.switches.rateLimits = false;
  expect(await read(token)).toBeUndefined();
});
