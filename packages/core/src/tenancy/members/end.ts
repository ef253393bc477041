import { codes, connections, type Db, grants, type Member, members, sessions, type Workspace } from "@belay/db";
import { and, eq, inArray, isNull, ne } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { wakeJobs } from "../../platform/jobs/schedule.ts";
import { forgetMembers } from "../connections/agents.ts";
import { revocationHooks } from "../revocation/hooks.ts";
import { queueCancellations, recheckScheduled } from "../revocation/scheduled.ts";
import { endToken } from "./token.ts";

/** Ends all that lets a member in. Coming back later brings none of it back. Follow it with `memberEnded`. */
export async function endMember(core: Core, member: Member, status: "deactivated" | "cut-off", tx: Db): Promise<void> {
  const { id, workspaceId } = member;
  await tx
    .update(members)
    .set({ status })
    .where(and(eq(members.id, id), ne(members.status, "cut-off")));
  const theirs = and(
    eq(connections.workspaceId, workspaceId),
    eq(connections.memberId, id),
    eq(connections.kind, "grant"),
    isNull(connections.revokedAt),
  );
  const open = tx.select({ id: connections.id }).from(connections).where(theirs);
  await tx.delete(grants).where(inArray(grants.connectionId, open));
  await tx.update(connections).set({ revokedAt: core.now() }).where(theirs);
  await tx.delete(sessions).where(eq(sessions.memberId, id));
  await tx.delete(codes).where(eq(codes.memberId, id));
  await queueCancellations(core, workspaceId, { memberId: id }, "member_ended", tx);
}

export async function memberEnded(core: Core, workspace: Workspace, member: Member): Promise<void> {
  await forgetMembers(core, workspace.id);
  await revocationHooks.of(core).wakeTickets(core, workspace.id, { memberId: member.id });
  await wakeJobs(core);
  await revocationHooks.of(core).cancelHeldFor(core, workspace.id, member.slackUserId);
  const keys = await core.db
    .select({ id: connections.id })
    .from(connections)
    .where(and(eq(connections.workspaceId, workspace.id), eq(connections.makerId, member.id)));
  for (const key of keys) await recheckScheduled(core, workspace.id, { connectionId: key.id });
  await endToken(core, workspace, member);
}
