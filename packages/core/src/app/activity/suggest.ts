import { directoryEntries, type EntryKind } from "@belay/db";
import { and, eq, sql } from "drizzle-orm";
import { matching, selectEntries } from "../../directory/facts/entries.ts";
import { lookupContextOf } from "../../directory/facts/slack-requests.ts";
import { fold, hasWords, wordsOf } from "../../directory/facts/spelling.ts";
import { channelKey } from "../../directory/find/find-channel.ts";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { requireRole } from "../../tenancy/members/roles.ts";
import { ownPlaces } from "./places.ts";

const MOST = 20;

/** Names for a picker: the workspace's people, or its public channels and the viewer's own private ones. */
export async function suggestNames(
  core: Core,
  actor: MemberOrOperator,
  kind: EntryKind,
  typed: string,
): Promise<string[]> {
  requireRole(actor, "auditor");
  const part = fold(typed);
  const words = wordsOf(typed);
  const { key, retired, bot } = directoryEntries;
  const entries = await selectEntries(core, lookupContextOf(core, actor), kind, {
    where: and(eq(retired, false), eq(bot, false), matching(kind, words)),
    order: sql`strpos(${key}, ${part}) <> 1, ${key}`,
    limit: MOST,
  });
  if (kind === "person") return entries.map(({ name }) => name);
  const own = (await ownPlaces(core, actor)) ?? [];
  const closed = own.filter(
    (place) => place.kind === "private" && !place.archived && hasWords([channelKey(place)], words),
  );
  return [...entries, ...closed.slice(0, MOST)].map(({ name }) => `#${name}`);
}
