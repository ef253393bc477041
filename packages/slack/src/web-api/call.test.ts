import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { context, listen, scripted, slackAt } from "../../test/scripted.ts";

const FAULTS = [
  ["http_500", (res) => res.writeHead(500).end("secret words")],
  ["unreachable", (res) => res.destroy()],
  ["bad_response", (res) => res.end("<html>secret words</html>")],
  ["bad_response", (res) => res.end("null")],
  ["internal_error", () => ({ ok: false, error: "internal_error" })],
  ["fatal_error", () => ({ ok: false, error: "fatal_error" })],
];

describe("a call", () => {
  it("carries any text unchanged, and its own token in the header alone", async () => {
    const { slack } = await scripted(({ args, headers }) => ({ ok: true, args, auth: headers.authorization }));
    const echoes = fc.asyncProperty(fc.array(fc.string({ unit: "binary" }), { minLength: 1 }), async (texts) => {
      const answers = await Promise.all(
        texts.map((text, n) => slack.call(context({ token: `t${n}` }), "chat.postMessage", { text, no: undefined })),
      );
      expect(answers).toEqual(texts.map((text, n) => ({ ok: true, args: { text }, auth: `Bearer t${n}` })));
    });
    await fc.assert(echoes, { seed: 1, numRuns: 20 });
  });

  it("stays under /api/ whatever the method is called, and follows no redirect", async () => {
    const other = await listen(() => ({ ok: true }));
    const { slack, requests } = await scripted((_, res) => res.writeHead(307, { location: other.url }).end());
    await expect(slack.call(context(), `${other.url}/../x`)).rejects.toMatchObject({ code: "http_307" });
    expect(requests[0].path).toMatch(/^\/api\/[^/]+$/);
    expect(other.requests).toEqual([]);
  });

  it("names the missing scope, and reports each request sent", async () => {
    const { slack } = await scripted(() => ({ ok: false, error: "missing_scope", needed: "files:read" }));
    const sent = [];
    slack.onCall((call) => sent.push(call));
    await expect(slack.call(context(), "files.info")).rejects.toMatchObject({ needed: "files:read", unknown: false });
    expect(sent).toMatchObject([{ workspace: "w1", member: "ada", method: "files.info", outcome: "missing_scope" }]);
  });

  it("fails plainly once closed", async () => {
    const { slack } = await scripted(() => ({ ok: true }));
    await slack.close();
    await expect(slack.call(context(), "chat.postMessage")).rejects.toMatchObject({
      code: "unreachable",
      unknown: false,
    });
  });

  it("refuses an endless answer", async () => {
    const { slack } = await scripted((_, res) => res.end(Buffer.alloc(33 * 1024 * 1024)));
    await expect(slack.call(context(), "users.list")).rejects.toMatchObject({ code: "response_too_large" });
  });

  it("goes through the proxy that the environment names, but not to loopback", async () => {
    const proxy = await listen(() => ({ ok: true }));
    const tunnels = [];
    proxy.server.on("connect", (req, socket) => {
      tunnels.push(req.url);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    onTestFinished(() => vi.unstubAllEnvs());
    for (const name of ["https_proxy", "http_proxy"]) vi.stubEnv(name, proxy.url);
    vi.stubEnv("no_proxy", "");

    const refused = slackAt("https://slack.invalid").slack.call(context(), "chat.postMessage");
    await expect(refused).rejects.toMatchObject({ code: "unreachable", unknown: false });
    const local = await scripted(() => ({ ok: true }));
    await local.slack.call(context(), "users.list");
    expect(tunnels).toEqual(["slack.invalid:443"]);
  });
});

describe("a write", () => {
  it.each(FAULTS)("is sent once, and is unknown after %s", async (code, fault) => {
    const { slack, requests } = await scripted((_, res) => fault(res));
    const error = await slack.call(context(), "chat.postMessage", { text: "secret words" }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, unknown: true, method: "chat.postMessage" });
    expect(requests).toHaveLength(1);
    expect(inspect(error)).not.toMatch(/secret words|xoxp/);
  });

  it("is what an unlisted method is taken for", async () => {
    const { slack, requests } = await scripted((_, res) => res.writeHead(503).end());
    await expect(slack.call(context(), "canvases.create")).rejects.toMatchObject({ unknown: true });
    expect(requests).toHaveLength(1);
  });

  it("certainly did not happen when refused, out of time, or unable to connect", async () => {
    const { slack, requests, url, stop } = await scripted(() => ({ ok: false, error: "not_in_channel" }));
    const post = (via, who) => via.call(who, "chat.postMessage").catch((error) => [error.code, error.unknown]);
    expect(await post(slack, context())).toEqual(["not_in_channel", false]);
    expect(await post(slack, context({ ms: -1 }))).toEqual(["timeout", false]);
    stop();
    expect(await post(slackAt(url).slack, context())).toEqual(["unreachable", false]);
    expect(requests).toHaveLength(1);
  });

  it("waits for its answer past the deadline, but not for ever", async () => {
    const held = [];
    const { slack, server } = await scripted((_, res) => void held.push(res));
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
    onTestFinished(() => vi.useRealTimers());
    const slow = slack.call(context({ ms: 10 }), "chat.postMessage");
    await vi.waitFor(() => expect(held).toHaveLength(1), { interval: 5 });
    vi.advanceTimersByTime(2_000);
    held[0].end('{"ok":true}');
    expect(await slow).toEqual({ ok: true });

    const hung = slack.call(context({ ms: 10 }), "chat.postMessage");
    server.once("request", () => vi.advanceTimersByTime(10_000));
    await expect(hung).rejects.toMatchObject({ code: "timeout", unknown: true });
  });
});

describe("a read", () => {
  it.each(FAULTS)("is tried again after %s", async (_code, fault) => {
    const { slack } = await scripted((_, res, n) => (n === 1 ? fault(res) : { ok: true, n }));
    expect(await slack.call(context(), "conversations.open")).toEqual({ ok: true, n: 2 });
  });

  it("gives up on a fault that lasts", async () => {
    const { slack, requests } = await scripted((_, res) => res.writeHead(502).end());
    await expect(slack.call(context(), "users.info")).rejects.toMatchObject({ code: "http_502", unknown: false });
    expect(requests).toHaveLength(4);
  });

  it("is shared only while in flight, with the same token, workspace and arguments", async () => {
    const { slack, requests } = await scripted(() => ({ ok: true }));
    const read = (who, user = "U1") => slack.call(context(who), "users.info", { user });
    await Promise.all([read(), read(), read({ token: "other" }), read({ workspace: "w2" }), read({}, "U2")]);
    expect(requests).toHaveLength(4);
    await read();
    expect(requests).toHaveLength(5);
  });

  it("gives each who shares it an answer of their own", async () => {
    const { slack, requests } = await scripted(() => ({ ok: true, messages: ["a"] }));
    const take = async () =>
      (await slack.call(context(), "conversations.history", { channel: "C1" })).messages.splice(0);
    expect(await Promise.all([take(), take(), take()])).toEqual([["a"], ["a"], ["a"]]);
    expect(requests).toHaveLength(1);
  });

  it("keeps its own deadline when shared", async () => {
    let hangs = true;
    const { slack } = await scripted(() => (hangs ? undefined : { ok: true }));
    const read = (ms) => slack.call(context({ ms }), "users.info").catch((error) => error.code);
    const [first, patient, hasty] = [read(200), read(30_000), read(50)];
    expect(await Promise.race([hasty, first.then(() => "too late")])).toBe("timeout");
    expect(await first).toBe("timeout");
    hangs = false;
    expect(await patient).toEqual({ ok: true });
  });

  it.each([
    ["a write", (slack) => slack.call(context(), "chat.postMessage")],
    ["word of a change", (slack) => slack.forgetReads("w1")],
  ])("made after %s does not share one made before it", async (_what, change) => {
    const { slack, requests } = await scripted((_, __, n) => (n === 1 ? undefined : { ok: true, n }));
    slack.call(context(), "conversations.history").catch(() => {});
    await expect.poll(() => requests.length).toBe(1);
    await change(slack);
    expect(await slack.call(context({ ms: 5_000 }), "conversations.history")).toMatchObject({ ok: true });
  });
});
