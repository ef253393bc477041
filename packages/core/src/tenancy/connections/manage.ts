import { type Connection, connections, grants, ledger } from "@belay/db";
import { and, desc, eq, getTableColumns, gt, isNull, max, ne, or, sql } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { wakeJobs } from "../../platform/jobs/schedule.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { revocationHooks } from "../revocation/hooks.ts";
import { queueCancellations, recheckScheduled } from "../revocation/scheduled.ts";
import { hasRole, requireRole } from "../roles/roles.ts";
import { forgetConnection } from "./agents.ts";
import { choicesIn, pick } from "./choices.ts";

const isOpen = (workspaceId: string) =>
  and(eq(connections.workspaceId, workspaceId), ne(connections.kind, "console"), isNull(connections.revokedAt));

/** A column for a query on `connections`: when each last made a call. */
export function lastUse(core: Core) {
  const latest = core.db
    .select({ at: max(ledger.at) })
    .from(ledger)
    .where(eq(ledger.connectionId, connections.id));
  return sql`(${latest})`.mapWith(ledger.at);
}

/** A member's live connections, newest first: the actor's own, or for an auditor those of any member. */
export async function listConnections(
  core: Core,
  actor: MemberOrOperator,
  memberId = actor.member?.id,
): Promise<(Connection & { lastUsedAt: number | null })[]> {
  if (memberId === undefined) return [];
  if (memberId !== actor.member?.id) requireRole(actor, "auditor");
  const unexpired = or(isNull(connections.expiresAt), gt(connections.expiresAt, core.now()));
  return core.db
    .select({ ...getTableColumns(connections), lastUsedAt: lastUse(core) })
    .from(connections)
    .where(and(isOpen(actor.workspace.id), eq(connections.memberId, memberId), unexpired))
    .orderBy(desc(connections.createdAt));
}

/** Someone else's connection is not found, rather than forbidden, so that its ID tells a member nothing. */
export async function findConnection(core: Core, actor: MemberOrOperator, id: string): Promise<Connection> {
  const [found] = await core.db
    .select()
    .from(connections)
    .where(and(isOpen(actor.workspace.id), eq(connections.id, id)));
  if (found && (found.memberId === actor.member?.id || hasRole(actor, "admin"))) return found;
  throw new Problem("not_found", "There is no such connection. It may have been revoked already.");
}

/** A member revokes their own; an admin, any member's or a key. The member's Slack token is left alone. */
export async function revokeConnection(core: Core, actor: MemberOrOperator, connectionId: string): Promise<void> {
  await findConnection(core, actor, connectionId);
  await endConnection(core, actor, connectionId);
}

export async function endConnection(
  core: Core,
  actor: MemberOrOperator & { client?: string },
  id: string,
  reason?: string,
): Promise<void> {
  const workspaceId = actor.workspace.id;
  const now = core.now();
  // A client that signs out, as some do to sign in again, ends as if it had expired: what it scheduled still posts.
  const signedOut = reason === "client_revoked";
  await core.db.transaction(async (tx) => {
    await tx.delete(grants).where(and(eq(grants.workspaceId, workspaceId), eq(grants.connectionId, id)));
    const [ended] = await tx
      .update(connections)
      .set({ revokedAt: now, expiresAt: signedOut ? now : undefined })
      .where(and(isOpen(workspaceId), eq(connections.id, id)))
      .returning();
    if (!ended) return;
    const action = ended.kind === "key" ? "key.revoke" : "connection.revoke";
    await recordChange(core, actor, action, { connection: id, name: ended.name, reason }, tx);
    if (!signedOut) await queueCancellations(core, workspaceId, { connectionId: id }, "revoked", tx);
  });
  await forgetConnection(core, workspaceId, id);
  await revocationHooks.of(core).wakeTickets(core, workspaceId, { connectionId: id });
  await wakeJobs(core);
}

/** Only its member changes a connection: an admin who could loosen it would be acting in their name. */
export async function changeConnection(
  core: Core,
  actor: MemberOrOperator,
  id: string,
  typed: { level?: string; approval?: string },
): Promise<void> {
  const connection = await findConnection(core, actor, id);
  if (connection.memberId !== actor.member?.id)
    throw new Problem("forbidden", "Only its member can change a connection. You can revoke it instead.");
  const { levels, approvals } = choicesIn(actor.workspace);
  const changes = {
    level: typed.level ? pick("level", levels, typed.level) : connection.level,
    approval: typed.approval ? pick("approval", approvals, typed.approval) : connection.approval,
  };
  await core.db.transaction(async (tx) => {
    await tx
      .update(connections)
      .set(changes)
      .where(and(isOpen(actor.workspace.id), eq(connections.id, id)));
    await recordChange(core, actor, "connection.change", { connection: id, ...changes }, tx);
  });
  await forgetConnection(core, actor.workspace.id, id);
  await recheckScheduled(core, actor.workspace.id, { connectionId: id });
}
