import { allowances, connections } from "@belay/db";
import { and, eq, gt, inArray } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { recordChange } from "../../platform/ledger/changes.ts";

function standing(core: Core, { workspace, member }: MemberOrOperator) {
  const own = core.db
    .select({ id: connections.id })
    .from(connections)
    .where(and(eq(connections.workspaceId, workspace.id), eq(connections.memberId, member?.id ?? "")));
  return and(inArray(allowances.connectionId, own), gt(allowances.expiresAt, core.now()));
}

/** What "Always allow" still covers on the member's own connections. */
export function listAllowances(core: Core, actor: MemberOrOperator): Promise<(typeof allowances.$inferSelect)[]> {
  return core.db.select().from(allowances).where(standing(core, actor)).orderBy(allowances.expiresAt);
}

export async function clearAllowances(core: Core, actor: MemberOrOperator, connectionId: string): Promise<void> {
  const cleared = and(standing(core, actor), eq(allowances.connectionId, connectionId));
  await core.db.transaction(async (tx) => {
    const gone = await tx.delete(allowances).where(cleared).returning();
    if (gone.length > 0) await recordChange(core, actor, "allowances.clear", { connectionId }, tx);
  });
}
