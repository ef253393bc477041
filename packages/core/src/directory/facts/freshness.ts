import type { CacheOptions } from "../../platform/cache/cache.ts";
import { createCache } from "../../platform/cache/cache.ts";
import { invalidations } from "../../platform/cache/invalidation.ts";
import { MINUTE } from "../../platform/time/durations.ts";

/** No decision rests on a fact older than this. */
export const FRESH_MS = MINUTE;

// A new request must not share the response of one that started before the change.
const changes = invalidations("outdate facts", (core, workspaceId) => core.slack.forgetReads(workspaceId));

export const stampNow = changes.stampNow;
export const isCurrent = changes.isCurrent;
/** Its subjects are conversations and people. */
export const invalidateFacts = changes.invalidate;

/** A cache of what Slack said, which Slack's events invalidate. */
export function factCache<Value>(options: Omit<CacheOptions<Value>, "ttlMs"> & { ttlMs?: number }) {
  return createCache<Value>(changes, { ttlMs: FRESH_MS, ...options });
}
