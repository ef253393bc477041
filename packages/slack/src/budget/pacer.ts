import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { SlackError } from "../error.ts";
import type { RequestContext } from "../types.ts";

const MINUTE = 60_000;
/** How long a limit that was learnt from a 429 is applied. */
const LEARNT_MS = 5 * MINUTE;
/** Enough to get past an empty page. */
const LEAST_LEARNT = 2;

/** What is free of the half of a limit that background work and spare calls share. */
export interface Room {
  calls: number;
  /** Until there is room for one, when there is none. */
  waitMs: number;
}

/** Holds background work and spare calls to half of a limit's calls in any minute. A key names a workspace's limit. */
export function createPacer(now: () => number, closing: AbortSignal) {
  const recentStarts = new LRUCache<string, number[]>({ max: 10_000 });
  const learnt = new LRUCache<string, { half: number; until: number }>({ max: 10_000 });
  const startsOf = (key: string) => (recentStarts.get(key) ?? []).filter((at) => at > now() - MINUTE);

  function count(key: string, at: number): void {
    recentStarts.set(
      key,
      [...startsOf(key), at].sort((a, b) => a - b),
    );
  }

  function room(key: string, perMinute: number): Room {
    const lower = learnt.get(key);
    const half = Math.min(Math.floor(perMinute / 2), lower && lower.until > now() ? lower.half : perMinute);
    const starts = startsOf(key);
    const blocking = starts.at(-half);
    if (blocking === undefined) return { calls: half - starts.length, waitMs: 0 };
    return { calls: 0, waitMs: Math.max(blocking + MINUTE - now(), 1) };
  }

  async function pace(key: string, context: RequestContext, method: string, perMinute: number): Promise<void> {
    const wait = room(key, perMinute).waitMs;
    const refusal = () => new SlackError("ratelimited", method, { retryAfter: Math.ceil(wait / 1000) });
    if (wait > 0 && performance.now() + wait >= context.deadline) throw refusal();

    count(key, now() + wait);
    if (wait > 0) await sleep(wait, undefined, { signal: closing }).catch(() => Promise.reject(refusal()));
  }

  /** Slack refused a spare call, so the calls that got through before it were all that it had room for. */
  function learn(key: string): void {
    const served = startsOf(key).slice(0, -1);
    recentStarts.set(key, served);
    learnt.set(key, { half: Math.max(Math.floor(served.length / 2), LEAST_LEARNT), until: now() + LEARNT_MS });
  }

  return { room, count, pace, learn };
}
