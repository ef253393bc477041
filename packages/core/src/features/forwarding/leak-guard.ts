import { privateReads } from "@belay/db";
import { sql } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import type { Forward } from "./reach.ts";

/** Records what a forwarded write's answer may show. It comes before the write, since even an error can quote it. */
export async function armLeakGuard({ core, agent }: Call, { shows = [] }: Forward): Promise<void> {
  if (shows.length === 0) return;
  const row = { workspaceId: agent.workspace.id, connectionId: agent.connection.id, at: core.now() };
  await core.db
    .insert(privateReads)
    .values(shows.toSorted().map((conversation) => ({ ...row, conversation })))
    .onConflictDoUpdate({
      target: [privateReads.connectionId, privateReads.conversation],
      set: { at: sql`greatest(${privateReads.at}, excluded.at)` },
    });
}
