import { LRUCache } from "lru-cache";
import { errorTraits, SlackError } from "../error.ts";
import type { RequestContext, SentCall } from "../types.ts";
import { createFlights } from "./flights.ts";
import { Gate, type QueuedCall } from "./gate.ts";
import { BACKGROUND_SHARE, createPacer, type Room, type Share } from "./pacer.ts";
import { createUsage } from "./usage.ts";

const LONGEST_PAUSE_MS = 24 * 3_600_000;
/** Background work that waits looks for room this often, since a refused call gives its room back. */
const LOOK_AGAIN_MS = 250;
const RETRY_DELAYS_MS = [100, 300, 900];
/** A read that hangs is given up in time to try again. */
const READ_TIMEOUT_MS = 15_000;
/** A write cut short is an unknown outcome, so it gets a fair chance even past the deadline. */
const WRITE_TIMEOUT_MS = { least: 8_000, most: 45_000 };

export interface Job<T> {
  method: string;
  write: boolean;
  /** What Slack limits within the workspace: the method, a channel's posts or searches of any kind. */
  limit: string;
  perMinute: number;
  /** For a write that Slack may have throttled halfway through. */
  once?: boolean;
  send(timeoutMs: number): Promise<T>;
}

/** How the pause before a read's next try is spent. */
export type Sleep = (ms: number) => Promise<unknown>;

const delay: Sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export type Budget = ReturnType<typeof createBudget>;

/** Decides when a request goes to Slack, and whether it goes again. */
export function createBudget(now: () => number, closing: AbortSignal, sleep: Sleep = delay) {
  const gates = new LRUCache<string, Gate>({ max: 20_000, dispose: (gate) => gate.close() });
  const usage = createUsage(now, closing);
  const pacer = createPacer(now, usage);
  const pauseListeners: ((key: string, until: number) => void)[] = [];
  const callListeners: ((call: SentCall) => void)[] = [];
  closing.addEventListener("abort", () => gates.clear());

  function pause(key: string, until: number): void {
    if (!(until > now()) || closing.aborted) return;
    const gate: Gate = gates.get(key) ?? new Gate(now, () => gates.peek(key) === gate && gates.delete(key));
    gates.set(key, gate);
    const end = Math.min(until, now() + LONGEST_PAUSE_MS);
    pacer.paused(key, end);
    gate.pause(end);
  }

  /** There is none while Slack has the limit paused, or other calls wait for it. */
  function room(key: string, perMinute: number, share: Share): Room {
    const paced = pacer.room(key, perMinute, share);
    const busyMs = gates.get(key)?.busyMs ?? 0;
    return busyMs > 0 ? { calls: 0, waitMs: Math.max(busyMs, paced.waitMs) } : paced;
  }

  /** Counts a background or spare call once its share has room. Only background work waits for that. */
  async function takeRoom(key: string, context: RequestContext, job: Job<unknown>): Promise<() => void> {
    for (;;) {
      const { calls, waitMs } = room(key, job.perMinute, BACKGROUND_SHARE);
      if (calls > 0) return usage.count(key, "background");
      if (!context.background || closing.aborted || performance.now() + waitMs >= context.deadline)
        throw new SlackError("ratelimited", job.method, { retryAfter: Math.ceil(waitMs / 1000) });
      await delay(Math.min(waitMs, LOOK_AGAIN_MS));
    }
  }

  async function send<T>({ workspace, member, deadline }: RequestContext, job: Job<T>): Promise<T> {
    const start = performance.now();
    const left = deadline - start;
    if (left <= 0) throw new SlackError("timeout", job.method);
    const { least, most } = WRITE_TIMEOUT_MS;
    let outcome = "ok";
    try {
      return await job.send(job.write ? Math.min(Math.max(left, least), most) : Math.min(left, READ_TIMEOUT_MS));
    } catch (error) {
      outcome = error instanceof SlackError ? error.code : "error";
      throw error;
    } finally {
      const call = { workspace, member, method: job.method, outcome, ms: performance.now() - start };
      for (const listener of callListeners) listener(call);
    }
  }

  async function run<T>(context: RequestContext, job: Job<T>): Promise<T> {
    const key = `${context.workspace} ${job.limit}`;
    const queued: QueuedCall = { context, method: job.method };
    const paced = context.background || context.spare;

    for (let faults = 0; ; ) {
      const gate = paced ? undefined : gates.get(key);
      if (gate) await gate.enter(queued);
      const uncount = paced ? await takeRoom(key, context, job) : usage.count(key, "ordinary");
      let retryMs: number | undefined;
      try {
        return await send(context, job);
      } catch (error) {
        if (!(error instanceof SlackError) || closing.aborted) throw error;
        if (error.retryAfter !== undefined) {
          uncount();
          const until = now() + error.retryAfter * 1000;
          pause(key, until);
          for (const listener of pauseListeners) listener(key, until);
          if (job.once || context.spare) throw error;
          continue;
        }
        const retried = !job.write && !context.spare && errorTraits(error.code).worthRetrying;
        retryMs = retried ? RETRY_DELAYS_MS[faults++] : undefined;
        if (retryMs === undefined || performance.now() + retryMs >= context.deadline) throw error;
      } finally {
        gate?.leave();
      }
      await sleep(retryMs * (0.5 + Math.random() / 2));
    }
  }

  return {
    run,
    flights: createFlights(),
    pause,
    room,
    addUsage: usage.addReport,
    onUsage: usage.onReport,
    onPause: (listener: (key: string, until: number) => void): void => void pauseListeners.push(listener),
    onCall: (listener: (call: SentCall) => void): void => void callListeners.push(listener),
  };
}
