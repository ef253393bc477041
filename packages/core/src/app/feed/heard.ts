import { type Feed, feeds } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { noteOutage } from "../../features/index/outages.ts";
import type { Core } from "../../platform/core/core.ts";
import { HOUR } from "../../platform/time/durations.ts";
import { feedChanged, getFeed } from "../../tenancy/workspaces/feed.ts";

/** Notes that Slack has reached Belay with the feed's present secret, and with `event` that it sent an event. */
export async function feedHeard(core: Core, feed: Feed, what: "event" | "greeting"): Promise<void> {
  const now = core.now();
  const { id: workspaceId, unheardSince } = feed;
  const heardAt = what === "event" && now - (feed.heardAt ?? 0) > HOUR ? now : undefined;
  if (unheardSince === null && heardAt === undefined) return;
  if (unheardSince !== null)
    await noteOutage(core, { workspaceId, app: "feed", cause: "down", startsAt: unheardSince, endsAt: now });
  await core.db
    .update(feeds)
    .set({ unheardSince: null, heardAt })
    // Each save seals the client secret anew, so this matches only while nobody has saved the feed again.
    .where(and(eq(feeds.id, workspaceId), eq(feeds.clientSecret, feed.clientSecret)));
  await feedChanged(core, workspaceId);
}

/** A socket opens even for an app that still sends its events by HTTP, so only a new feed is proved by one. */
export async function feedConnected(core: Core, workspaceId: string): Promise<void> {
  const feed = await getFeed(core, workspaceId);
  if (feed?.heardAt === null) await feedHeard(core, feed, "greeting");
}
