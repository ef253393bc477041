import type { Member } from "@belay/db";
import { directoryEntries, members } from "@belay/db";
import { and, eq, isNotNull } from "drizzle-orm";
import { loadingCache } from "../../platform/cache/loading-cache.ts";
import type { Core } from "../../platform/core/core.ts";
import { MINUTE } from "../../platform/time/durations.ts";

/** The members for whom a message is looked at. Each map gives their IDs. */
export interface Roster {
  byUser: Map<string, string>;
  /** By first or display name, in lower case. */
  byName: Map<string, string[]>;
}

type Named = Pick<Member, "id" | "slackUserId" | "name"> & { displayName?: string | null };

export function rosterFrom(people: Named[]): Roster {
  const roster: Roster = { byUser: new Map(), byName: new Map() };
  for (const { id, slackUserId, name, displayName } of people) {
    roster.byUser.set(slackUserId, id);
    const firstWords = [name, displayName].flatMap((each) => each?.match(/[\p{L}\p{M}]{2,}/u)?.[0].toLowerCase() ?? []);
    for (const word of new Set(firstWords)) roster.byName.set(word, [...(roster.byName.get(word) ?? []), id]);
  }
  return roster;
}

const rosters = loadingCache<Roster>({ name: "feed roster", max: 10_000, ttlMs: 5 * MINUTE });

/** The members who have agreed to the feed. */
export function agreeingMembers(core: Core, workspaceId: string): Promise<Roster> {
  const { id, slackUserId, name } = members;
  const entry = and(eq(directoryEntries.workspaceId, workspaceId), eq(directoryEntries.id, slackUserId));
  return rosters.get(core, workspaceId, "", async () =>
    rosterFrom(
      await core.db
        .select({ id, slackUserId, name, displayName: directoryEntries.name })
        .from(members)
        .leftJoin(directoryEntries, entry)
        .where(and(eq(members.workspaceId, workspaceId), isNotNull(members.feedSince))),
    ),
  );
}

export const forgetRoster = (core: Core, workspaceId: string) => rosters.forget(core, workspaceId);
