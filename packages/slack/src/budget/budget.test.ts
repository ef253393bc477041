import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { context, scripted, slackAt, tooMany } from "../../test/scripted.ts";
import { throttled } from "../error.ts";
import { createBudget } from "./budget.ts";
import { BACKGROUND_SHARE, BULK_SHARE } from "./pacer.ts";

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

describe("background work and spare calls", () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  /** Two replicas before a Slack that documents 50 calls a minute, and serves `real` from a bucket or in each minute. */
  function replicas(real = 50, counting = "bucket") {
    const budgets = [0, 1].map(() => createBudget(Date.now, new AbortController().signal));
    const slack = { real, left: real, at: Date.now(), refusals: 0, notices: 0, refuseNext: false };
    budgets.forEach((budget, n) => {
      budget.onPause(budgets[1 - n].pause);
      budget.onUsage((uses) => {
        slack.notices++;
        budgets[1 - n].addUsage(uses);
      });
    });
    async function send() {
      const elapsed = Date.now() - slack.at;
      if (counting === "bucket") slack.left = Math.min(slack.real, slack.left + (elapsed * slack.real) / 60_000);
      else if (elapsed >= 60_000) slack.left = slack.real;
      if (counting === "bucket" || elapsed >= 60_000) slack.at = Date.now();
      const waitMs = counting === "bucket" ? ((1 - slack.left) * 60_000) / slack.real : slack.at + 60_000 - Date.now();
      if (slack.left >= 1 && !slack.refuseNext) return void slack.left--;
      slack.refusals++;
      throw throttled("m", slack.refuseNext ? "3" : String(Math.ceil(waitMs / 1000)));
    }
    const job = { method: "m", limit: "m", write: false, perMinute: 50, send };
    const run = (n, kind = {}) => budgets[n].run(context({ ms: 45_000, ...kind }), job);
    const times = async (count, n, kind) =>
      (await Promise.allSettled(Array.from({ length: count }, () => run(n, kind)))).filter((one) => !one.reason).length;
    return { slack, run, times, room: (n, share = BACKGROUND_SHARE) => budgets[n].room("w1 m", 50, share) };
  }

  it.each([
    [0, 40],
    [4, 40],
    [12, 26],
    [25, 5],
    [40, 0],
  ])("after %i ordinary calls on another replica may make %i", async (ordinary, left) => {
    const { slack, times, room } = replicas();
    await times(ordinary, 0);
    await vi.advanceTimersByTimeAsync(1000);
    expect(slack.notices).toBe(Math.min(ordinary, 1));
    expect(await times(50, 1, { spare: true })).toBe(left);
    expect(room(0).calls).toBe(0);
    expect(await times(5, 0)).toBe(5);
    await vi.advanceTimersByTimeAsync(60_000);
    expect([room(0).calls, slack.refusals]).toEqual([40, 0]);
  });

  it("with no room, a spare call is told when to come back, and background work waits if it has the time", async () => {
    const { run, times } = replicas();
    await times(40, 0, { background: true });
    await vi.advanceTimersByTimeAsync(20_000);
    const refusal = { code: "ratelimited", retryAfter: 40 };
    await expect(run(1, { spare: true })).rejects.toMatchObject(refusal);
    await expect(run(1, { background: true, ms: 30_000 })).rejects.toMatchObject(refusal);
    const done = vi.fn();
    const waiting = run(1, { background: true }).then(done);
    await vi.advanceTimersByTimeAsync(39_000);
    expect(done).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1_500);
    await waiting;
  });

  it("leave a long run of ordinary calls the rest, and it leaves others a fifth", async () => {
    const { times, room } = replicas();
    expect(room(0, BULK_SHARE).calls).toBe(40);
    await times(40, 1, { spare: true });
    expect(room(0, BULK_SHARE).calls).toBe(10);
  });

  it("stop for the Retry-After of one 429, and then have their whole share", async () => {
    const { slack, times, room } = replicas();
    slack.refuseNext = true;
    expect(await times(4, 0, { spare: true })).toBe(0);
    slack.refuseNext = false;
    expect(room(1)).toEqual({ calls: 0, waitMs: 3000 });
    await vi.advanceTimersByTimeAsync(3000);
    expect(await times(50, 1, { spare: true })).toBe(40);
  });

  it.each(["bucket", "minute"])("learn a far lower limit (by the %s), and see it lifted", async (counting) => {
    const { slack, run, times, room } = replicas(5, counting);
    const seen = { background: 0, prompt: 0 };
    async function minutes(count) {
      Object.assign(seen, { background: 0, prompt: 0 });
      slack.refusals = 0;
      for (let second = 0; second < count * 60; second++) {
        seen.background += await times(room(second % 2).calls, second % 2, { spare: true });
        const asked = Date.now();
        if (second % 60 === 5)
          run(0).then(
            () => Date.now() === asked && seen.prompt++,
            () => {},
          );
        await vi.advanceTimersByTimeAsync(1000);
      }
    }
    await minutes(3);
    await minutes(30);
    expect(slack.refusals).toBeLessThanOrEqual(10);
    expect(seen.prompt).toBeGreaterThanOrEqual(26);
    expect(seen.background).toBeGreaterThanOrEqual(60);

    slack.real = 50;
    await minutes(12);
    await minutes(1);
    expect(seen.background).toBeGreaterThanOrEqual(39);
  });
});
