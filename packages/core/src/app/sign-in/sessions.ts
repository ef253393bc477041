import { type Member, members, sessions, type Workspace } from "@belay/db";
import { and, eq, gt } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { hashSecret, newSecret } from "../../platform/core/ids.ts";
import { DAY } from "../../platform/time/durations.ts";
import { isAdmitted } from "../../tenancy/connections/agents.ts";

export const SESSION_MS = 7 * DAY;

const isSession = (workspace: Workspace, secret: string) =>
  and(eq(sessions.workspaceId, workspace.id), eq(sessions.hash, hashSecret(secret)));

/** Returns the secret for the browser's cookie. */
export async function startSession(core: Core, member: Member): Promise<string> {
  const secret = newSecret("bls");
  await core.db.insert(sessions).values({
    hash: hashSecret(secret),
    workspaceId: member.workspaceId,
    memberId: member.id,
    expiresAt: core.now() + SESSION_MS,
  });
  return secret;
}

/** Never cached, so a change of role or a cut-off holds from the next page on. */
export async function sessionMember(core: Core, workspace: Workspace, secret: string): Promise<Member | undefined> {
  const [found] = await core.db
    .select({ member: members })
    .from(sessions)
    .innerJoin(members, eq(members.id, sessions.memberId))
    .where(and(isSession(workspace, secret), gt(sessions.expiresAt, core.now())));
  return found && isAdmitted(workspace, found.member) ? found.member : undefined;
}

export async function endSession(core: Core, workspace: Workspace, secret: string): Promise<void> {
  await core.db.delete(sessions).where(isSession(workspace, secret));
}
