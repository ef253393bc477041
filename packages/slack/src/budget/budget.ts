import { setTimeout } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { errorTraits, SlackError } from "../error.ts";
import type { RequestContext, SentCall } from "../types.ts";
import { createFlights } from "./flights.ts";
import { Gate, type QueuedCall } from "./gate.ts";
import { createPacer, type Room } from "./pacer.ts";

const LONGEST_PAUSE_MS = 24 * 3_600_000;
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

export type Budget = ReturnType<typeof createBudget>;

/** Decides when a request goes to Slack, and whether it goes again. */
export function createBudget(now: () => number, closing: AbortSignal, sleep: Sleep = setTimeout) {
  const gates = new LRUCache<string, Gate>({ max: 20_000, dispose: (gate) => gate.close() });
  const pacer = createPacer(now, closing);
  const pauseListeners: ((key: string, until: number) => void)[] = [];
  const spareListeners: ((key: string, at: number) => void)[] = [];
  const callListeners: ((call: SentCall) => void)[] = [];
  closing.addEventListener("abort", () => gates.clear());

  function pause(key: string, until: number): void {
    if (!(until > now()) || closing.aborted) return;
    const gate: Gate = gates.get(key) ?? new Gate(now, () => gates.peek(key) === gate && gates.delete(key));
    gates.set(key, gate);
    gate.pause(Math.min(until, now() + LONGEST_PAUSE_MS));
  }

  /** There is none while Slack has the limit paused, or other calls wait for it. */
  function room(key: string, perMinute: number): Room {
    const paced = pacer.room(key, perMinute);
    const busyMs = gates.get(key)?.busyMs ?? 0;
    return busyMs > 0 ? { calls: 0, waitMs: Math.max(busyMs, paced.waitMs) } : paced;
  }

  function takeSpare(key: string, { method, perMinute }: Job<unknown>): void {
    const { calls, waitMs } = room(key, perMinute);
    if (calls === 0) throw new SlackError("ratelimited", method, { retryAfter: Math.ceil(waitMs / 1000) });
    pacer.count(key, now());
    for (const listener of spareListeners) listener(key, now());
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
    if (context.background) await pacer.pace(key, context, job.method, job.perMinute);
    else if (context.spare) takeSpare(key, job);

    for (let faults = 0; ; ) {
      const gate = gates.get(key);
      if (gate) await gate.enter(queued);
      let delay: number | undefined;
      try {
        return await send(context, job);
      } catch (error) {
        if (!(error instanceof SlackError) || closing.aborted) throw error;
        if (error.retryAfter !== undefined) {
          const until = now() + error.retryAfter * 1000;
          pause(key, until);
          for (const listener of pauseListeners) listener(key, until);
          if (context.spare) pacer.learn(key);
          if (job.once || context.spare) throw error;
          continue;
        }
        const retried = !job.write && !context.spare && errorTraits(error.code).worthRetrying;
        delay = retried ? RETRY_DELAYS_MS[faults++] : undefined;
        if (delay === undefined || performance.now() + delay >= context.deadline) throw error;
      } finally {
        gate?.leave();
      }
      await sleep(delay * (0.5 + Math.random() / 2));
    }
  }

  return {
    run,
    flights: createFlights(),
    pause,
    room,
    countSpare: pacer.count,
    onSpare: (listener: (key: string, at: number) => void): void => void spareListeners.push(listener),
    onPause: (listener: (key: string, until: number) => void): void => void pauseListeners.push(listener),
    onCall: (listener: (call: SentCall) => void): void => void callListeners.push(listener),
  };
}
