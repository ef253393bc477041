import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { LogLevel, SocketModeClient } from "@slack/socket-mode";
import { expect, onTestFinished, test } from "vitest";
import { fixture } from "../fixture.ts";

const CARD = [
  { type: "actions", elements: [{ type: "button", text: { type: "plain_text", text: "Yes" }, value: "y" }] },
];

async function listening() {
  const made = await fixture();
  const receiver = { status: 200, got: [] };
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const body = JSON.parse(raw.startsWith("{") ? raw : new URLSearchParams(raw).get("payload"));
    receiver.got.push({ raw, body, headers: request.headers });
    response.writeHead(receiver.status).end(body.challenge);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  Object.assign(made.app, { eventsUrl: url, interactionsUrl: url });
  async function heard() {
    await made.slack.events.idle();
    return receiver.got.splice(0).map(({ body }) => body.event.text ?? body.event.type);
  }
  return { ...made, receiver, heard };
}

test("an event is signed, and comes only from where the bot is", async () => {
  const { slack, acme, app, ana, eng, receiver } = await listening();
  ana.post(acme.general, "unseen");
  ana.post(eng, "seen");
  await slack.events.idle();
  expect(receiver.got).toHaveLength(1);
  const [{ raw, body, headers }] = receiver.got;
  const digest = createHmac("sha256", app.signingSecret)
    .update(`v0:${slack.now() / 1000}:${raw}`)
    .digest("hex");
  expect(headers["x-slack-signature"]).toBe(`v0=${digest}`);
  expect(body).toMatchObject({ team_id: acme.id, event: { text: "seen", channel: eng.id, channel_type: "channel" } });
});

test("a URL from a manifest hears nothing until it is verified", async () => {
  const { app, ana, eng, receiver, heard } = await listening();
  const request_url = `${app.eventsUrl}/new`;
  app.update({
    display_information: { name: "Mine" },
    features: { bot_user: { display_name: "Mine" } },
    oauth_config: { scopes: { bot: ["channels:history"] } },
    settings: { event_subscriptions: { request_url, bot_events: ["message.channels"] } },
  });
  ana.post(eng, "early");
  expect(await app.verifyEvents()).toBe(true);
  expect(receiver.got.splice(0)).toMatchObject([{ body: { type: "url_verification" } }]);
  ana.react(ana.post(eng, "late"), "eyes");
  expect(await heard()).toEqual(["late"]);
});

test("a failed event is retried at once, after a minute and after five", async () => {
  const { slack, ana, eng, receiver, advance } = await listening();
  receiver.status = 500;
  ana.post(eng, "hi");
  const counts = [];
  for (const seconds of [0, 60, 300, 3600]) {
    advance(seconds);
    await slack.events.idle();
    counts.push(receiver.got.length);
  }
  expect(counts).toEqual([2, 3, 4, 4]);
  expect(receiver.got[3].headers).toMatchObject({ "x-slack-retry-num": "3", "x-slack-retry-reason": "http_error" });
  expect(new Set(receiver.got.map(({ body }) => body.event_id)).size).toBe(1);
});

test("events can be dropped, repeated and reordered", async () => {
  const { slack, ana, eng, heard } = await listening();
  slack.events.drop();
  slack.events.repeat();
  for (const word of ["lost", "twice"]) ana.post(eng, word);
  expect(await heard()).toEqual(["twice", "twice"]);
  const held = slack.events.hold();
  for (const word of ["one", "two"]) ana.post(eng, word);
  await held.release("reversed");
  expect(await heard()).toEqual(["two", "one"]);
});

test("an uninstall ends the tokens and says so", async () => {
  const { slack, acme, app, bot, error, heard } = await listening();
  acme.uninstall(app);
  expect((await heard()).sort()).toEqual(["app_uninstalled", "tokens_revoked"]);
  expect(await error(bot.token, "auth.test")).toBe("account_inactive");
  expect(slack.tokens()).toEqual([]);
});

test("a press names who pressed, and its response URL works five times", async () => {
  const { ben, bot, eng, api, receiver, heard } = await listening();
  await api(bot.token, "chat.postMessage", { channel: eng.id, blocks: CARD });
  await heard();
  expect((await ben.press(eng.messages[0], "Yes")).ok).toBe(true);
  const { body } = receiver.got[0];
  expect(body).toMatchObject({ type: "block_actions", user: { id: ben.id }, actions: [{ value: "y" }] });
  for (let use = 1; use <= 6; use++) {
    await fetch(body.response_url, {
      method: "POST",
      body: JSON.stringify({ replace_original: true, text: `${use}` }),
    });
  }
  expect(eng.messages[0]).toMatchObject({ text: "5", buttons: [] });
});

test("a press's trigger opens one modal within three seconds, which is submitted with what was typed", async () => {
  const { ben, bot, eng, api, error, advance, receiver, heard } = await listening();
  const text = (words) => ({ type: "plain_text", text: words });
  const input = {
    type: "input",
    block_id: "why",
    label: text("Why"),
    element: { type: "plain_text_input", action_id: "a" },
  };
  const view = { type: "modal", title: text("Form"), submit: text("Go"), private_metadata: "7", blocks: [input] };
  const open = (trigger_id, changes) => error(bot.token, "views.open", { trigger_id, view: { ...view, ...changes } });
  await api(bot.token, "chat.postMessage", { channel: eng.id, blocks: CARD });
  await heard();
  async function trigger() {
    await ben.press(eng.messages[0], "Yes");
    return receiver.got.at(-1).body.trigger_id;
  }
  const late = await trigger();
  advance(4);
  const fresh = await trigger();
  expect([await open("1.x"), await open(late)]).toEqual(["invalid_trigger_id", "expired_trigger_id"]);
  for (const fault of [{ title: text("x".repeat(25)) }, { submit: undefined }])
    expect(await open(fresh, fault)).toBe("invalid_arguments");
  expect([await open(fresh), await open(fresh)]).toEqual([undefined, "exchanged_trigger_id"]);

  expect([(await ben.submit()).ok, Object.keys(ben.modal.errors)]).toEqual([false, ["why"]]);
  await ben.submit({ Why: "because" });
  expect(receiver.got.at(-1).body).toMatchObject({
    type: "view_submission",
    user: { id: ben.id },
    view: { private_metadata: "7", state: { values: { why: { a: { value: "because" } } } } },
  });
  expect(ben.modal).toBeUndefined();
});

test("Slack's Socket Mode client gets events and presses", async () => {
  const { slack, app, ana, bot, eng } = await fixture({ socketMode: true });
  await slack.events.idle();
  const clientOptions = { slackApiUrl: `${slack.url}/api/` };
  const client = new SocketModeClient({ appToken: app.appToken, clientOptions, logLevel: LogLevel.ERROR });
  const types = [];
  client.on("slack_event", ({ ack, body }) => types.push(body.event?.type ?? body.type) && ack());
  await client.start();
  expect((await ana.press(bot.post(eng, { blocks: CARD }), "Yes")).ok).toBe(true);
  await slack.events.idle();
  await client.disconnect();
  expect(types).toEqual(["message", "block_actions"]);
  expect(slack.events.log.at(-1)).toMatchObject({ type: "message", ok: true });
});
