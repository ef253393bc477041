import { connections } from "@belay/db";
import { and, eq, type SQL } from "drizzle-orm";
import type { AgentConnection } from "../../platform/core/core.ts";

/**
 * Selects the connections whose reads a write must not quote. For a member those are all of theirs, including the
 * console's and those that have ended, since an agent keeps what it read across a sign-in. A key has only its own.
 */
export function readersFor({ connection: { id, workspaceId, memberId } }: AgentConnection): SQL | undefined {
  const reader = memberId === null ? eq(connections.id, id) : eq(connections.memberId, memberId);
  return and(eq(connections.workspaceId, workspaceId), reader);
}
