import { LRUCache } from "lru-cache";
import { MINUTE, type Usage } from "./usage.ts";

/** A 429 this soon after the last pause ended is no accident. */
const REPEAT_MS = 2 * MINUTE;
const LONGEST_HOLD_MS = 8 * MINUTE;
/** After its hold, what is added to an estimate doubles this often. */
const DOUBLING_MS = MINUTE / 2;
/** By then an estimate has grown past any documented limit. */
const FORGOTTEN_AFTER_MS = 5 * MINUTE;
/** Leaves background work two calls, which is enough to get past an empty page. */
const LEAST = 3;

interface Refusals {
  pausedUntil: number;
  estimate?: { perMinute: number; holdMs: number; heldUntil: number };
}

/**
 * Estimates a limit that is lower than Slack documents. One 429 says nothing about that. When they repeat, the limit is
 * taken to be what Slack served in the minute before. The estimate holds for a minute and then grows, slowly at first.
 * Each further 429 doubles the time for which it holds.
 */
export function createRealLimits(now: () => number, usage: Usage) {
  const refusals = new LRUCache<string, Refusals>({ max: 10_000 });

  function paused(key: string, until: number): void {
    const last = refusals.get(key);
    const counted = usage.lastMinute(key).reduce((sum, use) => sum + use.ordinary + use.background, 0);
    const served = Math.max(counted, LEAST);
    // Calls that were on their way together are refused together. That is one 429, and each leaves the count lower.
    if (last && now() < last.pausedUntil) {
      last.pausedUntil = Math.max(last.pausedUntil, until);
      if (last.estimate) last.estimate.perMinute = Math.min(last.estimate.perMinute, served);
      return;
    }
    const before = last?.estimate && now() < last.estimate.heldUntil + FORGOTTEN_AFTER_MS ? last.estimate : undefined;
    const repeated = before || (last && now() < last.pausedUntil + REPEAT_MS);
    const holdMs = before ? Math.min(before.holdMs * 2, LONGEST_HOLD_MS) : MINUTE;
    // Slack allows bursts, so it can serve up to twice its limit in one minute.
    const perMinute = before && served <= 2 * before.perMinute ? Math.min(served, before.perMinute) : served;
    const estimate = repeated ? { perMinute, holdMs, heldUntil: now() + holdMs } : undefined;
    refusals.set(key, { pausedUntil: until, estimate });
  }

  function perMinute(key: string, documented: number, at: number): number {
    const estimate = refusals.get(key)?.estimate;
    if (!estimate) return documented;
    const added = 2 ** (Math.max(at - estimate.heldUntil, 0) / DOUBLING_MS) - 1;
    return Math.min(Math.floor(estimate.perMinute + added), documented);
  }

  return { paused, perMinute };
}
