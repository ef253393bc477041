import { MINUTE, rateLimiter, SECOND } from "@belay/core";

const BURST_MS = 2 * SECOND;
const LONGEST_WAIT_MS = 5 * SECOND;
const BYTES_A_REQUEST = 16 * 1024;

/** As much as ten connections may use, so that an operator who raises their limit raises this too. */
export const shareOf = (callsPerMinute: number) => Math.max(100, Math.round((10 * callsPerMinute) / 60));

/** How many ordinary requests a body stands for. */
export const weightOf = (bytes: number, messages = 1) => messages + Math.floor(bytes / BYTES_A_REQUEST);

/**
 * Every workspace's calls run on one event loop, so one that sends without pause would make each step of the others'
 * calls wait behind all of its own. While a replica serves several, each one's requests past a burst are spaced out.
 * A workspace that has the replica to itself is never slowed.
 */
export function fairShare(perSecond: number, now = () => performance.now()) {
  const { backlogMs, setBacklog } = rateLimiter(now);
  let latest: { workspaceId: string; at: number } | undefined;
  /** When a workspace other than the latest was last here. */
  let otherAt = Number.NEGATIVE_INFINITY;

  const isShared = () => now() - otherAt < MINUTE;

  /** A workspace that is alone builds up no more than its burst, so that it is spaced out from the moment that another arrives. */
  function charge(workspaceId: string, weight: number): void {
    const total = backlogMs(workspaceId) + (weight * SECOND) / perSecond;
    setBacklog(workspaceId, isShared() ? total : Math.min(total, BURST_MS));
  }

  /** Books a request, and gives the milliseconds that it must wait, or nothing if too many are waiting already. */
  function book(workspaceId: string, weight: number): number | undefined {
    if (latest && latest.workspaceId !== workspaceId) otherAt = latest.at;
    latest = { workspaceId, at: now() };
    const wait = isShared() ? Math.max(backlogMs(workspaceId) - BURST_MS, 0) : 0;
    if (wait > LONGEST_WAIT_MS) return undefined;
    charge(workspaceId, weight);
    return wait;
  }

  return { book, charge };
}
