import { allowances, type Connection, connections } from "@belay/db";
import { and, eq, gt, inArray, or } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { waivedBy } from "../../policy/decide/allowances.ts";
import { hasRole } from "../../tenancy/members/roles.ts";

/** One reason that is waived for a connection until a time. */
export interface ListedAllowance {
  connectionId: string;
  connectionKind: Connection["kind"];
  connectionName: string;
  code: string;
  /** For the leak guard, the private conversation that was read. Release 0.1.0 waived it for any. */
  source?: string;
  /** Where it is waived. None for anywhere. */
  conversations: string[];
  expiresAt: number;
}

/** A member's own connections, the keys that they approve for, and for an admin every key. */
function standing(core: Core, actor: MemberOrOperator) {
  const { workspace, member } = actor;
  const approves = hasRole(actor, "admin") ? undefined : eq(connections.approver, member?.slackUserId ?? "");
  const theirs = core.db
    .select({ id: connections.id })
    .from(connections)
    .where(
      and(
        eq(connections.workspaceId, workspace.id),
        or(eq(connections.memberId, member?.id ?? ""), and(eq(connections.kind, "key"), approves)),
      ),
    );
  return and(inArray(allowances.connectionId, theirs), gt(allowances.expiresAt, core.now()));
}

/** What "Allow here" and "Always allow" still cover. */
export async function listAllowances(core: Core, actor: MemberOrOperator): Promise<ListedAllowance[]> {
  const rows = await core.db
    .select({ allowance: allowances, kind: connections.kind, name: connections.name, revokedAt: connections.revokedAt })
    .from(allowances)
    .innerJoin(connections, eq(connections.id, allowances.connectionId))
    .where(standing(core, actor))
    .orderBy(allowances.expiresAt, allowances.reason, allowances.destination);
  return rows
    .filter(({ revokedAt }) => revokedAt === null)
    .map(({ allowance, kind, name }) => ({
      ...waivedBy(allowance),
      connectionId: allowance.connectionId,
      conversations: allowance.destination.split(",").filter(Boolean),
      expiresAt: allowance.expiresAt,
      connectionKind: kind,
      connectionName: name,
    }));
}

export async function clearAllowances(core: Core, actor: MemberOrOperator, connectionId: string): Promise<void> {
  const cleared = and(standing(core, actor), eq(allowances.connectionId, connectionId));
  await core.db.transaction(async (tx) => {
    const gone = await tx.delete(allowances).where(cleared).returning();
    if (gone.length > 0) await recordChange(core, actor, "allowances.clear", { connectionId }, tx);
  });
}
