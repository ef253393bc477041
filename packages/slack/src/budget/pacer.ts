import { createRealLimits } from "./real-limits.ts";
import { MINUTE, type Usage } from "./usage.ts";

/** While an estimated limit grows, room can come with no call having aged. It is looked for at these times. */
const STEPS_MS = Array.from({ length: 12 }, (_, n) => (n + 1) * 5_000);

/** How many calls of a limit may start now. */
export interface Room {
  calls: number;
  /** Until there is room for one, when there is none. */
  waitMs: number;
}

/** The calls that some work may make, given a limit and the last minute's use of it. */
export type Share = (limit: number, used: { ordinary: number; background: number }) => number;

const fifthOf = (limit: number) => Math.ceil(limit / 5);

/**
 * Background work and spare calls leave ordinary calls twice what those used, and at least a fifth. They still get a
 * tenth while Slack has that to spare, or a busy workspace's gaps would never be filled.
 */
export const BACKGROUND_SHARE: Share = (limit, { ordinary, background }) =>
  Math.max(
    limit - Math.max(2 * ordinary, fifthOf(limit)),
    Math.min(Math.floor(limit / 10), limit - ordinary - fifthOf(limit)),
  ) - background;

/** A long run of ordinary calls may use what is kept from background work, but leaves a fifth to other ordinary calls. */
export const BULK_SHARE: Share = (limit, { ordinary, background }) =>
  limit - ordinary - Math.max(background, fifthOf(limit));

/** Works out the room that a share of a limit has, over any minute. A key names a workspace's limit. */
export function createPacer(now: () => number, usage: Usage) {
  const limits = createRealLimits(now, usage);

  function room(key: string, documented: number, share: Share): Room {
    const start = now();
    const uses = usage.lastMinute(key);
    function callsIn(ms: number): number {
      const used = { ordinary: 0, background: 0 };
      for (const { at, ordinary, background } of uses) {
        if (at + MINUTE <= start + ms) continue;
        used.ordinary += ordinary;
        used.background += background;
      }
      return share(limits.perMinute(key, documented, start + ms), used);
    }
    const calls = callsIn(0);
    if (calls > 0) return { calls, waitMs: 0 };
    const waits = [...uses.map(({ at }) => at + MINUTE - start), ...STEPS_MS].sort((a, b) => a - b);
    return { calls: 0, waitMs: waits.find((ms) => callsIn(ms) > 0) ?? MINUTE };
  }

  return { room, paused: limits.paused };
}
