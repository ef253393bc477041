import { type Feed, feeds, members } from "@belay/db";
import { and, eq, isNotNull } from "drizzle-orm";
import { loadingCache } from "../../platform/cache/loading-cache.ts";
import type { Core } from "../../platform/core/core.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import { WORKSPACE_TOPIC } from "./store.ts";

const rows = loadingCache<Feed | undefined>({ name: "feeds", max: 10_000, ttlMs: 5 * MINUTE });

/** As it stands in the database, for what a cached row would not do. */
export async function readFeed(core: Core, workspaceId: string): Promise<Feed | undefined> {
  const [row] = await core.db.select().from(feeds).where(eq(feeds.id, workspaceId));
  return row;
}

export function getFeed(core: Core, workspaceId: string): Promise<Feed | undefined> {
  return rows.get(core, workspaceId, "", () => readFeed(core, workspaceId));
}

/** Tells every replica, after the commit. */
export async function feedChanged(core: Core, workspaceId: string): Promise<void> {
  await Promise.all([rows.forget(core, workspaceId), core.bus.publish(WORKSPACE_TOPIC, workspaceId)]);
}

/** What the feed's Slack app exchanges a code or a refresh token with. */
export async function feedClient(core: Core, { id, clientId, clientSecret }: Feed) {
  return { clientId, clientSecret: await core.vault.open(feeds.clientSecret, id, clientSecret) };
}

/** Matches the members on whose behalf the feed listens. */
export const inFeed = (workspaceId: string) => and(eq(members.workspaceId, workspaceId), isNotNull(members.feedSince));

export async function isInFeed(core: Core, workspaceId: string, memberId: string): Promise<boolean> {
  return (await core.db.$count(members, and(inFeed(workspaceId), eq(members.id, memberId)))) > 0;
}
