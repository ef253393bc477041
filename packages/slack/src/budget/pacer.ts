import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { SlackError } from "../error.ts";
import type { RequestContext } from "../types.ts";

const MINUTE = 60_000;

/** Holds background work to half of a method's calls in any minute. */
export function createPacer(now: () => number, closing: AbortSignal) {
  const recentStarts = new LRUCache<string, number[]>({ max: 10_000 });

  return async function pace(context: RequestContext, method: string, perMinute: number): Promise<void> {
    const key = `${context.workspace} ${method}`;
    const starts = recentStarts.get(key) ?? [];
    const full = starts.length >= perMinute / 2;
    const wait = full ? Math.max((starts[0] ?? 0) + MINUTE - now(), 0) : 0;
    const refusal = () => new SlackError("ratelimited", method, { retryAfter: Math.ceil(wait / 1000) });
    if (wait > 0 && performance.now() + wait >= context.deadline) throw refusal();

    recentStarts.set(key, [...starts.slice(full ? 1 : 0), now() + wait]);
    if (wait > 0) await sleep(wait, undefined, { signal: closing }).catch(() => Promise.reject(refusal()));
  };
}
