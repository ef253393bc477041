import type { Identity, Member, Workspace } from "@belay/db";
import { cancelBeforeRevoking } from "../../features/scheduled/cancel.ts";
import { isCancelling } from "../../features/scheduled/queue.ts";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { loggable, Problem } from "../../platform/errors/problem.ts";
import { type JobKind, schedule } from "../../platform/jobs/schedule.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { isAdmitted, loadMember } from "../../tenancy/connections/agents.ts";
import { requireRole } from "../../tenancy/members/roles.ts";
import { dropToken, revokeToken } from "../../tenancy/tokens/store.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { leaveFeed } from "../feed/leave.ts";

const RETRY_MS = 5 * SECOND;

/** False while the token is still needed to cancel what was scheduled with it. */
async function tryToEndToken(core: Core, workspace: Workspace, memberId: string): Promise<boolean> {
  if (await isCancelling(core, workspace.id, { memberId, identity: "me" })) return false;
  const member = await loadMember(core, workspace.id, memberId);
  // They were let back in meanwhile, and the token may be that of a new sign-in.
  if (member && isAdmitted(workspace, member)) return true;
  // They are out whatever Slack says, and a token that nobody holds can do no harm.
  if (member && member.status !== "deactivated")
    await revokeToken(core, workspace, memberId).catch((error) =>
      core.log.warn({ member: memberId, error: loggable(error) }, "a token was dropped without being revoked"),
    );
  await dropToken(core, workspace, memberId);
  return true;
}

export const endTokenJob: JobKind = {
  name: "members.end-token",
  async run(core, { workspaceId, subject }) {
    const workspace = await getWorkspace(core, workspaceId);
    return !workspace || (await tryToEndToken(core, workspace, subject)) ? undefined : core.now() + RETRY_MS;
  },
};

/** Gives up the Slack token of a member who is out, as soon as their scheduled messages are cancelled. */
export async function endToken(core: Core, workspace: Workspace, { id }: Member): Promise<void> {
  if (await tryToEndToken(core, workspace, id)) return;
  await schedule(core, { kind: endTokenJob.name, workspaceId: workspace.id, subject: id, dueAt: core.now() + SECOND });
}

export async function disconnect(core: Core, actor: MemberOrOperator, identity: Identity): Promise<void> {
  if (identity === "bot") requireRole(actor, "admin");
  const owner = identity === "bot" ? "bot" : actor.member?.id;
  if (!owner) throw new Problem("forbidden", "Only a signed-in member can disconnect their own Slack account.");
  const memberId = identity === "me" ? owner : undefined;
  if (memberId) await leaveFeed(core, actor, memberId, "account_was_disconnected");
  await cancelBeforeRevoking(core, actor.workspace, { identity, memberId }, "disconnected");
  await revokeToken(core, actor.workspace, owner);
  await recordChange(core, actor, "identity.disconnect", { identity });
}
