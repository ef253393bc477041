import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { context, scripted, slackAt, tooMany } from "../../test/scripted.ts";
import { throttled } from "../error.ts";
import { createBudget } from "./budget.ts";

describe("a 429", () => {
  const outcome = (promise) =>
    promise.then(
      () => "ok",
      (error) => error.code,
    );

  it.each([
    ["users.list", { same: [{ member: "bo" }, {}], other: [{ workspace: "w2" }, {}] }],
    ["chat.postMessage", { same: [{ member: "bo" }, { channel: "C1" }], other: [{}, { channel: "C2" }] }],
    ["assistant.search.context", { same: [{ member: "bo" }, { query: "b" }], other: [{ workspace: "w2" }, {}] }],
  ])("on %s pauses what Slack limited, on every replica, and nothing else", async (method, { same, other }) => {
    const { slack, url, requests } = await scripted((_, res, n) => (n === 1 ? tooMany(res, 60) : { ok: true }));
    const replica = slackAt(url).slack;
    slack.budget.onPause(replica.budget.pause);
    const first = slack.call(context(), method, { channel: "C1" });
    await expect(first).rejects.toMatchObject({ code: "ratelimited", retryAfter: 60, unknown: false });

    for (const via of [slack, replica]) {
      expect(await outcome(via.call(context(same[0]), method, same[1]))).toBe("ratelimited");
      expect(await outcome(via.call(context(other[0]), method, other[1]))).toBe("ok");
      expect(await outcome(via.call(context(), "users.info"))).toBe("ok");
    }
    expect(requests).toHaveLength(5);
  });

  it("is waited out, even by a write", async () => {
    const { slack } = await scripted((_, res, n) => (n === 1 ? tooMany(res, 1) : { ok: true, n }));
    expect(await slack.call(context(), "chat.postMessage", { channel: "C1" })).toEqual({ ok: true, n: 2 });
  });

  it("leaves no call waiting once closed", async () => {
    const { slack } = await scripted((_, res) => tooMany(res, 20));
    slack.budget.onPause(() => setImmediate(slack.close));
    expect(await outcome(slack.call(context(), "users.list"))).toBe("ratelimited");
  });
});

describe("the queue", () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  /** A Slack that takes `room` calls a second, each in 10 ms, and starts out paused for a second. */
  function limited(room) {
    const budget = createBudget(Date.now, new AbortController().signal);
    const served = [];
    let window = { start: 0, used: 0 };
    budget.pause("w1 m", Date.now() + 1000);
    const run = (member, rest = {}, ms = 10) =>
      budget.run(context({ member, ms: 600_000, ...rest }), {
        method: "m",
        limit: "m",
        write: true,
        perMinute: 20,
        async send() {
          if (Date.now() - window.start >= 1000) window = { start: Date.now(), used: 0 };
          const fits = ++window.used <= room;
          if (fits) served.push(member);
          await new Promise((resolve) => setTimeout(resolve, ms));
          if (!fits) throw throttled("m", "1");
        },
      });
    return { budget, run, served };
  }

  it("serves members in turn, however little room Slack has and whoever came first", async () => {
    const counts = fc.array(fc.integer({ min: 1, max: 15 }), { minLength: 2, maxLength: 4 });
    const fair = fc.asyncProperty(counts, fc.integer({ min: 1, max: 6 }), async (calls, room) => {
      const { run, served } = limited(room);
      const all = calls.flatMap((count, member) => Array.from({ length: count }, () => run(`m${member}`)));
      await vi.runAllTimersAsync();
      await Promise.all(all);
      const rounds = Array.from({ length: 15 }, (_, round) =>
        calls.flatMap((n, member) => (n > round ? `m${member}` : [])),
      );
      expect(served).toEqual(rounds.flat());
    });
    await fc.assert(fair, { seed: 2, numRuns: 60 });
  });

  it("serves a latecomer before one busy member's backlog, and background work last", async () => {
    const { run, served } = limited(1);
    run("background", { background: true });
    for (let n = 0; n < 20; n++) run("runaway");
    await vi.advanceTimersByTimeAsync(5_500);
    const before = served.length;
    run("bo");
    await vi.runAllTimersAsync();
    expect(served.indexOf("bo") - before).toBeLessThanOrEqual(2);
    expect(served.at(-1)).toBe("background");
  });

  it("is not held up by a call that hangs", async () => {
    const { run, served } = limited(10);
    run("ada", {}, 30_000);
    run("bo");
    await vi.advanceTimersByTimeAsync(1_500);
    expect(served).toEqual(["ada", "bo"]);
  });

  it("refuses a waiting call as soon as a longer pause would outlast it", async () => {
    const { budget, run } = limited(1);
    const waiting = run("ada", { ms: 5_000 });
    budget.pause("w1 m", Date.now() + 30_000);
    await expect(waiting).rejects.toMatchObject({ code: "ratelimited", retryAfter: 30 });
  });

  it("caps one member's waiting calls without refusing others", async () => {
    const { run, served } = limited(1000);
    const flood = Promise.allSettled(Array.from({ length: 250 }, () => run("runaway")));
    run("bo");
    await vi.runAllTimersAsync();
    expect((await flood).filter(({ status }) => status === "rejected")).toHaveLength(50);
    expect(served[1]).toBe("bo");
  });
});

it("holds background work to half a tier a minute, and nobody else", async () => {
  let now = 0;
  const { slack } = await scripted(
    () => ({ ok: true }),
    () => now,
  );
  const list = (background) => slack.call(context({ background }), "users.list");
  for (let n = 0; n < 10; n++) await list(true);
  now += 15_000;
  await expect(list(true)).rejects.toMatchObject({ code: "ratelimited", retryAfter: 45 });
  expect(await list(false)).toEqual({ ok: true });
  now += 45_000;
  expect(await list(true)).toEqual({ ok: true });
});
