import { type Db, members } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { eraseMember } from "../../features/index/members.ts";
import type { Core, MemberOrOperator, SignedInMember } from "../../platform/core/core.ts";
import { wakeJobs } from "../../platform/jobs/schedule.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { forgetMembers } from "../../tenancy/connections/agents.ts";
import { inFeed } from "../../tenancy/workspaces/feed.ts";
import { queueRevocation } from "./revoke.ts";

export type LeaveReason =
  "switched_off" | "account_was_disconnected" | "member_ended" | "revoked_at_slack" | "joined_another_team";

/** Ends one member's agreement, or everyone's, and gives the IDs of those who had agreed. Follow it with `forgetLeavers`. */
export async function endAgreements(core: Core, tx: Db, workspaceId: string, memberId?: string): Promise<string[]> {
  const ended = await tx
    .update(members)
    .set({ feedSince: null })
    .where(and(inFeed(workspaceId), memberId === undefined ? undefined : eq(members.id, memberId)))
    .returning({ id: members.id });
  for (const { id } of ended) await queueRevocation(core, workspaceId, id, tx);
  return ended.map(({ id }) => id);
}

export async function forgetLeavers(core: Core, workspaceId: string, memberIds: string[]): Promise<void> {
  await forgetMembers(core, workspaceId);
  for (const id of memberIds) await eraseMember(core, workspaceId, id);
  await wakeJobs(core);
}

/** Takes a member out of the feed, if they are in it, and erases their part of the index either way. */
export async function leaveFeed(
  core: Core,
  actor: MemberOrOperator & { client?: string },
  memberId: string,
  reason: LeaveReason,
): Promise<void> {
  const workspaceId = actor.workspace.id;
  await core.db.transaction(async (tx) => {
    const [ended] = await endAgreements(core, tx, workspaceId, memberId);
    if (ended) await recordChange(core, actor, "feed.leave", { member: memberId, reason }, tx);
  });
  await forgetLeavers(core, workspaceId, [memberId]);
}

/** Whether the consent page leaves the feed unticked for a member who is not in it. */
export async function setFeedDeclined(core: Core, { workspace, member }: SignedInMember, feedDeclined: boolean) {
  await core.db.update(members).set({ feedDeclined }).where(eq(members.id, member.id));
  await forgetMembers(core, workspace.id);
}

/** A member's own "no". */
export async function switchFeedOff(core: Core, actor: SignedInMember & { client?: string }): Promise<void> {
  await leaveFeed(core, actor, actor.member.id, "switched_off");
  await setFeedDeclined(core, actor, true);
}
