import { privateReads, type Ticket } from "@belay/db";
import { sql } from "drizzle-orm";
import type { Held } from "../../calls/approvals/held.ts";
import type { Call } from "../../calls/contract/call.ts";
import { contentOf } from "../../calls/tickets/store.ts";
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

/** The answer to a held write can be collected hours later, or by another connection, and is a private read then. */
export async function armLeakGuardForTicket(call: Call, ticket: Ticket): Promise<void> {
  const { tool, plan } = await contentOf<Held>(call.core, ticket);
  if (tool === "slack_act") await armLeakGuard(call, plan as Forward);
}
