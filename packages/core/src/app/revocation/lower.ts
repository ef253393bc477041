import { type Connection, connections, type Level, ledger } from "@belay/db";
import { and, arrayContains, desc, eq, inArray, isNull, or, sql } from "drizzle-orm";
import type { Core, SignedInMember } from "../../platform/core/core.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { forgetConnection } from "../../tenancy/connections/agents.ts";
import { LEVELS } from "../../tenancy/connections/choices.ts";
import { endConnection } from "./connections.ts";

// A member's connections share one Slack token, whose level rises with any client's consent. So a limit that is to
// outlast that must be written to the connections themselves.

const actsAsMember = ({ workspace, member }: SignedInMember) =>
  and(
    eq(connections.workspaceId, workspace.id),
    eq(connections.memberId, member.id),
    eq(connections.kind, "grant"),
    isNull(connections.revokedAt),
    arrayContains(connections.identities, ["me"]),
  );

/**
 * Brings each connection that acts as the member down to a level, and gives the IDs of those that changed. With `null`
 * they stop acting as the member, and one that has no other identity ends.
 */
export async function lowerConnections(
  core: Core,
  actor: SignedInMember & { client?: string },
  level: Level | null,
  reason: string,
): Promise<string[]> {
  const [which, change]: [ReturnType<typeof and>, Partial<Connection>] = level
    ? [inArray(connections.level, LEVELS.slice(LEVELS.indexOf(level) + 1)), { level }]
    : [arrayContains(connections.identities, ["bot"]), { identities: ["bot"] }];
  const lowered = await core.db.transaction(async (tx) => {
    const rows = await tx
      .update(connections)
      .set(change)
      .where(and(actsAsMember(actor), which))
      .returning();
    for (const { id, name } of rows)
      await recordChange(core, actor, "connection.change", { connection: id, name, ...change, reason }, tx);
    return rows.map(({ id }) => id);
  });
  for (const id of lowered) await forgetConnection(core, actor.workspace.id, id);
  if (!level) {
    const left = await core.db.select({ id: connections.id }).from(connections).where(actsAsMember(actor));
    for (const { id } of left) await endConnection(core, actor, id, reason);
  }
  return lowered;
}

/**
 * For a member who has no token: how far they last chose to let their connections act as them. It is `null` if they
 * disconnected, and also if the ledger no longer shows that they did not.
 */
export async function lastChosenLevel(core: Core, { workspace, member }: SignedInMember): Promise<Level | null> {
  const level = sql<Level | null>`${ledger.detail}->>'level'`;
  const [last] = await core.db
    .select({ level, client: ledger.client })
    .from(ledger)
    .where(
      and(
        eq(ledger.workspaceId, workspace.id),
        eq(ledger.memberId, member.id),
        or(
          and(eq(ledger.tool, "member.sign-in"), sql`${level} is not null`),
          and(eq(ledger.tool, "identity.disconnect"), sql`${ledger.detail}->>'identity' = 'me'`),
        ),
      ),
    )
    .orderBy(desc(ledger.at), desc(ledger.id))
    .limit(1);
  if (!last?.level) return null;
  // The level of a client's consent is that client's own, and limits no other.
  return last.client === "console" ? last.level : "everything";
}
