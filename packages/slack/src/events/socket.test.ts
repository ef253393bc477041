import { EventEmitter, once } from "node:events";
import { inspect } from "node:util";
import { expect, it, onTestFinished, vi } from "vitest";
import { WebSocketServer } from "ws";
import { sandboxed } from "../../test/sandboxed.ts";
import { context, scripted } from "../../test/scripted.ts";

const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 10 });

it("takes events and button presses, through faults and reconnections, until closed", async () => {
  const { slack, sandbox, team, app, ada } = await sandboxed();
  const bot = team.install(app);
  const channel = team.addChannel({ name: "eng", members: [ada, bot] });
  await sandbox.events.idle();
  sandbox.faults.add({ method: "apps.connections.open", kind: "drop" });
  const [heard, states] = [[], []];
  const socket = slack.openSocket({
    appToken: app.appToken,
    onPayload: async (kind, payload) => void heard.push(`${kind} ${payload.event?.text ?? payload.actions?.[0].value}`),
    onState: (state, code) => states.push(code ?? state),
  });
  await eventually(() => states).toEqual(["unreachable", "connected"]);
  app.disconnect();
  await eventually(() => states.slice(2)).toEqual(["disconnected", "connected"]);

  const button = { type: "button", action_id: "go", value: "yes", text: { type: "plain_text", text: "Go" } };
  const blocks = [{ type: "actions", elements: [button] }];
  await slack.call(context({ token: bot.token }), "chat.postMessage", { channel: channel.id, text: "Ship?", blocks });
  await sandbox.events.idle();
  await ada.press(channel.messages.at(-1), "Go");
  expect(heard).toEqual(["event Ship?", "interaction yes"]);

  await socket.close();
  await eventually(() => app.sockets.size).toBe(0);
});

it("says why a bad token cannot connect, keeps trying, and logs no token", async () => {
  const { slack, logged } = await sandboxed();
  const codes = [];
  slack.openSocket({ appToken: "xapp-wrong", onPayload: async () => {}, onState: (_, code) => codes.push(code) });
  await eventually(() => codes.slice(0, 2)).toEqual(["invalid_auth", "invalid_auth"]);
  expect(inspect(logged, { depth: 9 })).not.toContain("xapp");
});

/** A Socket Mode server whose frames the test writes. */
async function connected(onPayload) {
  const [sockets, acks] = [[], []];
  const { slack, server, logged } = await scripted(({ headers }) => ({ ok: true, url: `ws://${headers.host}` }));
  new WebSocketServer({ server }).on("connection", (socket) => {
    sockets.push(socket);
    socket.on("message", (data) => acks.push(JSON.parse(data).envelope_id)).send('{"type":"hello"}');
  });
  slack.openSocket({ appToken: "xapp-1", onPayload });
  await eventually(() => sockets.length).toBe(1);
  const event = (id) => sockets[0].send(JSON.stringify({ type: "events_api", envelope_id: id, payload: { id } }));
  return { sockets, acks, logged, event };
}

it("acknowledges only what has been handled, and survives frames that make no sense", async () => {
  const work = new EventEmitter();
  const { sockets, acks, logged, event } = await connected(async (_, { id }) => {
    if (id === "fails") throw new Error("secret words");
    if (id === "slow") await once(work, "done");
  });
  for (const junk of ["null", "{", "7", Buffer.from([0])]) sockets[0].send(junk);
  for (const id of ["fails", "slow", "quick"]) event(id);
  await eventually(() => acks).toEqual(["quick"]);
  work.emit("done");
  await eventually(() => acks).toEqual(["quick", "slow"]);
  expect(logged).toHaveLength(1);
  expect(inspect(logged, { depth: 9 })).not.toContain("secret words");
});

it("opens the next connection on Slack's warning, while the old one still serves", async () => {
  const { sockets, acks, event } = await connected(async () => {});
  sockets[0].send('{"type":"disconnect","reason":"warning"}');
  await eventually(() => sockets.length).toBe(2);
  event("late");
  await eventually(() => acks).toEqual(["late"]);
  sockets[1].terminate();
  await eventually(() => sockets.length).toBe(3);
});

it("keeps a connection while this process is too busy to read it, and replaces one that stays silent", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "Date"] });
  onTestFinished(() => vi.useRealTimers());
  const { sockets, acks, event } = await connected(async () => {});
  event("first");
  await eventually(() => acks).toEqual(["first"]);
  // Nothing is read while the clock is moved on.
  vi.advanceTimersByTime(12_000);
  event("second");
  await eventually(() => acks).toEqual(["first", "second"]);
  expect(sockets).toHaveLength(1);
  vi.advanceTimersByTime(45_000);
  await eventually(() => sockets.length).toBe(2);
});
