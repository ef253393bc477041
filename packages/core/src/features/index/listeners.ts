import { indexListeners } from "@belay/db";
import { and, eq, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";

type Listener = Omit<typeof indexListeners.$inferSelect, "since">;

const { workspaceId: workspaceColumn, conversation: conversationColumn, owner: ownerColumn, since } = indexListeners;
const rowsOf = (workspaceId: string, owner: string) => and(eq(workspaceColumn, workspaceId), eq(ownerColumn, owner));

/** Joining again shows that they had left, even if that event was lost. */
export async function listenerJoined(core: Core, listener: Listener, at: number): Promise<void> {
  await core.db
    .insert(indexListeners)
    .values({ ...listener, since: at })
    .onConflictDoUpdate({
      target: [workspaceColumn, conversationColumn, ownerColumn],
      set: { since: sql`greatest(${since}, excluded.since)` },
    });
}

export async function listenerLeft(core: Core, { workspaceId, conversation, owner }: Listener): Promise<void> {
  await core.db.delete(indexListeners).where(and(rowsOf(workspaceId, owner), eq(conversationColumn, conversation)));
}

const MATCH_LIST = `
with listed as (select json_array_elements_text($3::text::json) as conversation), gone as (
  delete from index_listeners where workspace_id = $1 and owner = $2 and since < to_timestamp($4::text::float8 / 1000)
    and conversation not in (select conversation from listed)
)
insert into index_listeners (workspace_id, conversation, owner, since)
select $1, conversation, $2, to_timestamp($5::text::float8 / 1000) from listed
where $2 = 'bot' or exists (select from members where id = $2 and feed_since is not null) order by 2
on conflict do nothing`;

/**
 * Makes the conversations in which the bot, or a member's feed, listens match Slack's own list, which was asked for
 * at `askedAt`. One that is new here is heard only from now on.
 */
export async function matchListeners(core: Core, workspaceId: string, owner: string, ids: string[], askedAt: number) {
  await core.query(MATCH_LIST, [workspaceId, owner, JSON.stringify(ids), String(askedAt), String(core.now())]);
}
