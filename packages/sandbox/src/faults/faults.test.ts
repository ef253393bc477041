import { expect, test } from "vitest";
import { fixture } from "../fixture.ts";
import { chatter } from "../index.ts";

const statuses = async (count, send) => (await Promise.all(Array.from({ length: count }, send))).map((r) => r.status);

test("a tier is shared by an app's tokens in a workspace, and refills with the clock", async () => {
  const { acme, app, ana, bot, request, advance } = await fixture();
  expect(await statuses(20, () => request(bot.token, "users.list"))).not.toContain(429);
  const mine = await Promise.all([1, 2, 3, 4, 5].map(() => request(ana.userToken(app), "users.list")));
  const refused = mine.find(({ status }) => status === 429);
  expect(await refused.json()).toEqual({ ok: false, error: "ratelimited" });
  expect((await request(acme.install(acme.addApp()).token, "users.list")).status).toBe(200);
  advance(Number(refused.headers.get("retry-after")));
  expect((await request(bot.token, "users.list")).status).toBe(200);
});

test("posts are limited by channel", async () => {
  const { acme, bot, eng, request } = await fixture();
  const post = ({ id }) => request(bot.token, "chat.postMessage", { channel: id, text: "hi" });
  expect(await statuses(40, () => post(eng))).toContain(429);
  expect((await post(acme.general)).status).toBe(200);
});

test("an unlisted app reads 15 messages a minute", async () => {
  const { bot, eng, api, error } = await fixture({ distribution: "unlisted" });
  chatter(eng, { count: 20 });
  expect((await api(bot.token, "conversations.history", { channel: eng.id })).messages).toHaveLength(15);
  expect(await error(bot.token, "conversations.history", { channel: eng.id })).toBe("ratelimited");
});

test("a fault strikes the chosen call of the chosen workspace", async () => {
  const { slack, acme, bot, request } = await fixture();
  slack.faults.add({ kind: "http", workspace: slack.addWorkspace({ name: "Other" }) });
  slack.faults.add({ kind: "ratelimited", method: "auth.test", workspace: acme, skip: 1 });
  const seen = [];
  for (let call = 0; call < 3; call++) seen.push((await request(bot.token, "auth.test")).status);
  expect(seen).toEqual([200, 429, 200]);
  expect(slack.calls.count("auth.test", acme)).toBe(3);
});

test.each([false, true])("a dropped connection, after storing: %s", async (after) => {
  const { slack, bot, eng, request } = await fixture();
  slack.faults.add({ kind: "drop", after });
  await expect(request(bot.token, "chat.postMessage", { channel: eng.id, text: "hi" })).rejects.toThrow();
  expect(eng.messages).toHaveLength(after ? 1 : 0);
});

test("a held post is stored before it is answered", async () => {
  const { slack, bot, eng, api } = await fixture();
  const held = slack.faults.add({ kind: "hold" });
  const answer = api(bot.token, "chat.postMessage", { channel: eng.id, text: "hi" });
  await held.reached;
  expect([eng.messages.length, slack.calls.log[0].status]).toEqual([1, undefined]);
  held.release();
  expect((await answer).ts).toBe(eng.messages[0].ts);
});
