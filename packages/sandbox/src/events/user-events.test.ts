import { expect, onTestFinished, test } from "vitest";
import { REDIRECT } from "../fixture.ts";
import { consent, startSandbox } from "../index.ts";

const KINDS = ["channels", "groups", "im", "mpim"];
const SCOPES = [...KINDS.flatMap((kind) => [`${kind}:history`, `${kind}:read`]), "reactions:read", "usergroups:read"];
const EVENTS = [
  ...KINDS.map((kind) => `message.${kind}`),
  ..."reaction_added reaction_removed member_joined_channel member_left_channel channel_left group_left".split(" "),
  ..."im_created channel_history_changed im_history_changed subteam_self_added tokens_revoked".split(" "),
];
const URL_OF_APP = "https://listener.example/events";
const manifest = (subscriptions = {}) => ({
  display_information: { name: "Listener" },
  oauth_config: { redirect_urls: [REDIRECT], scopes: { user: SCOPES } },
  settings: { event_subscriptions: { request_url: URL_OF_APP, user_events: EVENTS, ...subscriptions } },
});

/** An app with no bot, which Ana has authorized. Its events are handed over in memory. */
async function listening(switches = {}, appOptions = {}) {
  let now = Date.UTC(2027, 0, 4, 9);
  const receiver = { status: 200, got: [] };
  async function deliver(_, { body }) {
    receiver.got.push(JSON.parse(body));
    return new Response("", { status: receiver.status });
  }
  const slack = await startSandbox({ now: () => now, switches, fetch: deliver });
  onTestFinished(slack.close);
  const org = slack.addOrg();
  const acme = org.addWorkspace();
  const [ana, ben, cy] = ["ana", "ben", "cy"].map((name) => acme.addPerson({ name }));
  const eng = acme.addChannel({ name: "eng", members: [ana, ben, cy] });
  const app = acme.addApp({ manifest: manifest(), eventsUrl: URL_OF_APP, ...appOptions });
  const token = ana.userToken(app);
  async function envelopes(seconds = 0) {
    now += seconds * 1000;
    await slack.events.idle();
    return receiver.got.splice(0);
  }
  const events = async () => (await envelopes()).map(({ event }) => event);
  const heard = async (seconds = 0) =>
    (await envelopes(seconds)).map(({ event, type }) => event?.text ?? event?.type ?? type);
  const named = async () =>
    (await envelopes()).map(({ event, authorizations }) => [event.type, ...authorizations.map((one) => one.user_id)]);
  async function api(method, args) {
    const response = await fetch(`${slack.url}/api/${method}`, { method: "POST", body: new URLSearchParams(args) });
    return response.json();
  }
  return { slack, org, acme, app, token, ana, ben, cy, eng, receiver, envelopes, events, heard, named, api };
}

test("an app with no bot is installed by a person's sign-in, and cannot have bot events or a whole org", async () => {
  const { slack, org, acme, app, ben, cy, heard, envelopes, api } = await listening();
  expect(() => acme.addApp({ manifest: manifest({ bot_events: ["tokens_revoked"] }) })).toThrow("require a bot user");
  expect(() => acme.addApp({ manifest: manifest({ user_events: ["im_marked"] }) })).toThrow("Unknown event");
  expect(() => org.install(app)).toThrow("no_bot_scopes_requested");

  const query = new URLSearchParams({ client_id: app.clientId, user_scope: SCOPES.join(), team: acme.id });
  const code = new URL(await consent(`${slack.url}/oauth/v2/authorize?${query}`, ben)).searchParams.get("code");
  const granted = await api("oauth.v2.access", { client_id: app.clientId, client_secret: app.clientSecret, code });
  expect(granted).toMatchObject({ team: { id: acme.id }, enterprise: { id: org.id }, authed_user: { id: ben.id } });
  expect(granted.access_token).toBeUndefined();
  cy.post(acme.dm(ben, cy), "before");
  expect(await heard()).toEqual(["im_created", "before"]);

  await api("auth.revoke", { token: granted.authed_user.access_token });
  cy.post(acme.dm(ben, cy), "after");
  const [revoked, ...more] = await envelopes();
  expect([revoked.event.tokens, more]).toEqual([{ oauth: [ben.id] }, []]);
});

test.each([
  [false, []],
  [true, ["after"]],
])("with rotation, events outlive a person's last token: %s", async (eventsOutliveTokens, after) => {
  const { slack, token, ben, eng, heard, api } = await listening({ eventsOutliveTokens }, { rotation: true });
  const [{ refreshToken }] = slack.tokens();
  ben.post(eng, "expired");
  expect(await heard(86_400)).toEqual(["expired"]);
  await api("auth.revoke", { token });
  await api("auth.revoke", { token: refreshToken });
  ben.post(eng, "after");
  expect(await heard()).toEqual(after);
});

test.each([
  ["joined", ["joined", "own DM"]],
  ["all", ["joined", "public", "own DM"]],
])("a person's grant hears their conversations, and of public channels: %s", async (which, expected) => {
  const { slack, acme, ana, ben, cy, eng, heard } = await listening({ userEventsFromPublicChannels: which });
  const places = slack.events.silently(() => ({
    joined: eng,
    public: acme.addChannel({ name: "open", members: [ben] }),
    private: acme.addChannel({ name: "closed", private: true, members: [ben] }),
    "own DM": acme.dm(ana, ben),
    "other DM": acme.dm(ben, cy),
  }));
  for (const [text, channel] of Object.entries(places)) ben.post(channel, text);
  expect(await heard()).toEqual(expected);
});

test("an event that several can see comes once, and names one of them", async () => {
  const { slack, app, ana, ben, cy, eng, named } = await listening();
  ben.userToken(app);
  cy.post(eng, "one");
  slack.switches.deliveryNames = "last";
  cy.post(eng, "two");
  expect(await named()).toEqual([
    ["message", ana.id],
    ["message", ben.id],
  ]);
  slack.switches.deliveryNames = "random";
  for (let n = 0; n < 20; n++) cy.post(eng, "more");
  expect(new Set((await named()).map(([, id]) => id))).toEqual(new Set([ana.id, ben.id]));
});

test("replies, edits, deletions and reactions have Slack's shapes", async () => {
  const { acme, ana, ben, events, envelopes } = await listening();
  const dm = acme.dm(ana, ben);
  const root = ben.post(dm, "root");
  await envelopes(5);
  const reply = ana.reply(root, "reply");
  ana.reply(root, { text: "to all", broadcast: true });
  const [plain, broadcast] = await events();
  expect(plain).toMatchObject({ thread_ts: root.ts, parent_user_id: ben.id, channel: dm.id, channel_type: "im" });
  expect(broadcast).toMatchObject({
    subtype: "thread_broadcast",
    root: { reply_count: 2, latest_reply: broadcast.ts },
  });
  expect([plain.subtype, broadcast.parent_user_id]).toEqual([undefined, undefined]);

  await envelopes(5);
  ana.edit(reply, "edited");
  ben.react(reply, "eyes");
  ben.unreact(reply, "eyes");
  ana.delete(reply);
  ben.delete(root);
  const [changed, added, removed, deleted, tombstone] = await events();
  const message = { ts: reply.ts, thread_ts: root.ts, text: "edited" };
  expect(changed).toMatchObject({ hidden: true, message, previous_message: { text: "reply" }, event_ts: changed.ts });
  expect([changed.user, changed.thread_ts, Math.round(changed.ts - reply.ts)]).toEqual([undefined, undefined, 5]);
  const item = { type: "message", channel: dm.id, ts: reply.ts };
  const reaction = { user: ben.id, reaction: "eyes", item, item_user: ana.id, event_ts: expect.any(String) };
  expect([added, removed]).toEqual(["reaction_added", "reaction_removed"].map((type) => ({ type, ...reaction })));
  expect(removed.event_ts > added.event_ts).toBe(true);
  expect(deleted).toMatchObject({ subtype: "message_deleted", deleted_ts: reply.ts, previous_message: message });
  expect(tombstone).toMatchObject({ subtype: "message_changed", message: { subtype: "tombstone", user: "USLACKBOT" } });
});

test("a link's preview and a new reply can each come as a change that nobody made", async () => {
  const switches = { linkPreviewsSendChange: true, repliesSendChange: true, repliesNameParentUser: false };
  const { ana, ben, eng, events } = await listening(switches);
  ana.reply(ben.post(eng, "<https://example.com/a>"), "seen");
  const [posted, previewed, reply, counted] = await events();
  expect([posted.attachments, reply.parent_user_id, counted.message.edited]).toEqual([undefined, undefined, undefined]);
  expect(previewed.message).toMatchObject({ ts: posted.ts, attachments: [{ from_url: "https://example.com/a" }] });
  expect([counted.previous_message.reply_count, counted.message.reply_count]).toEqual([undefined, 1]);
});

test("only the authorization says who left, or whose DM or group it is", async () => {
  const { slack, acme, app, ana, ben, cy, eng, named } = await listening();
  ben.userToken(app);
  ben.leave(eng);
  expect(await named()).toEqual([
    ["member_left_channel", ana.id],
    ["channel_left", ben.id],
  ]);
  const secret = acme.addChannel({ name: "secret", private: true, members: [ben] });
  ben.leave(secret);
  acme.dm(ben, cy);
  acme.dm(ana, ben, cy);
  acme.addGroup({ handle: "oncall" }).set([ben, cy]);
  const types = ["member_joined_channel", "group_left", "im_created", "subteam_self_added"];
  expect(await named()).toEqual(types.map((type) => [type, ben.id]));

  Object.assign(slack.switches, { leaverHearsMemberLeft: true, groupDmsSendJoins: true });
  ana.leave(eng);
  acme.dm(ana, cy, acme.addPerson({ name: "di" }));
  const joins = Array(3).fill("member_joined_channel");
  expect(await named()).toEqual(["member_left_channel", "channel_left", ...joins].map((type) => [type, ana.id]));
});

test("a change in bulk sends one event, which names no conversation", async () => {
  const { ben, eng, events } = await listening();
  eng.changeHistory(() => ben.post(eng, "imported"));
  const ts = expect.any(String);
  expect(await events()).toEqual([{ type: "channel_history_changed", latest: eng.messages[0].ts, ts, event_ts: ts }]);
});

test.each([
  [false, []],
  [true, ["c", "d"]],
])("past the hourly cap, a notice comes each minute, and events are replayed: %s", async (replayed, later) => {
  const { slack, acme, app, ben, eng, envelopes, heard } = await listening({
    eventsPerHour: 2,
    cappedEventsReplayed: replayed,
  });
  for (const text of "abcd") ben.post(eng, text);
  const [, , ...notices] = await envelopes();
  const notice = { type: "app_rate_limited", team_id: acme.id, api_app_id: app.id, token: app.verificationToken };
  expect(notices).toEqual([{ ...notice, minute_rate_limited: slack.now() / 1000 }]);
  await heard(60);
  ben.post(eng, "e");
  expect(await heard()).toEqual(["app_rate_limited"]);
  expect(await heard(3540)).toEqual(later);
});

test("an app that keeps failing is disabled in silence, unless it is small, until its owner enables it", async () => {
  const { app, ben, eng, receiver, heard } = await listening({ disablingNeedsEventsPerHour: 5 });
  receiver.status = 500;
  for (const text of "abcd") ben.post(eng, text);
  await heard();
  expect(app.subscriptions.disabled).toBe(false);
  ben.post(eng, "e");
  await heard();
  receiver.status = 200;
  ben.post(eng, "lost");
  expect(await heard(600)).toEqual([]);
  app.enableEvents();
  ben.post(eng, "back");
  expect(await heard()).toEqual(["back"]);
});

test("retries that the clock has jumped past are all spent, and Delayed Events goes on each hour", async () => {
  const { app, ben, eng, receiver, heard } = await listening();
  receiver.status = 500;
  ben.post(eng, "a");
  expect([(await heard()).length, (await heard(600)).length, (await heard(86_400)).length]).toEqual([2, 2, 0]);
  app.delayedEvents = true;
  ben.post(eng, "b");
  expect([(await heard()).length, (await heard(4000)).length, (await heard(200_000)).length]).toEqual([2, 3, 23]);
});

test.each([
  [false, 1],
  [true, 4],
])("with no socket open, an event is retried: %s", async (socketRetriesUnconnected, attempts) => {
  const { slack, ben, eng, heard } = await listening({ socketRetriesUnconnected }, { socketMode: true });
  ben.post(eng, "a");
  await heard(600);
  expect(slack.events.log).toHaveLength(attempts);
});

test("a fault can be for one app, and events can be shuffled", async () => {
  const { slack, acme, ana, ben, eng, envelopes, heard } = await listening();
  const second = acme.addApp({ manifest: manifest(), eventsUrl: URL_OF_APP });
  ana.userToken(second);
  slack.events.drop({ app: second });
  ben.post(eng, "one");
  expect((await envelopes()).map(({ api_app_id }) => api_app_id === second.id)).toEqual([false]);
  second.disableEvents();

  const letters = [..."abcdefgh"];
  const held = slack.events.hold();
  for (const text of letters) ben.post(eng, text);
  await held.release("shuffled");
  const released = await heard();
  slack.switches.eventOrder = "shuffled";
  for (const text of letters) ben.post(eng, text);
  for (const order of [released, await heard()]) {
    expect(order).not.toEqual(letters);
    expect(order.toSorted()).toEqual(letters);
  }
});

test("replies can give a thread's read mark, and search can refuse an app that hears people", async () => {
  const { slack, app, ana, ben, eng, api } = await listening({ repliesGiveLastRead: true });
  const token = ana.userToken(app, ["search:read.public"]);
  const root = ben.post(eng, "root");
  const own = ana.reply(root, "mine");
  ben.reply(root, "unread");
  const { messages } = await api("conversations.replies", { token, channel: eng.id, ts: root.ts });
  expect(messages[0]).toMatchObject({ subscribed: true, last_read: own.ts });
  const search = async () => (await api("assistant.search.context", { token, query: "root" })).error;
  expect(await search()).toBeUndefined();
  slack.switches.userEventsStopSearch = true;
  expect(await search()).toBe("feature_not_enabled");
});
