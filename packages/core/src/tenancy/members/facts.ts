import { type Member, members, type Workspace } from "@belay/db";
import type { SlackUser } from "@belay/slack";
import { and, eq } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";

export async function findMember(core: Core, workspaceId: string, slackUserId: string): Promise<Member | undefined> {
  const [member] = await core.db
    .select()
    .from(members)
    .where(and(eq(members.workspaceId, workspaceId), eq(members.slackUserId, slackUserId)));
  return member;
}

/** What a member's row takes from Slack, or nothing for one who cannot be a member: gone, a bot or an outsider. */
export function memberFacts(workspace: Workspace, user: SlackUser | undefined) {
  if (!user) return undefined;
  const org = user.enterprise_user;
  const teams = org?.teams?.length ? org.teams.toSorted() : [user.team_id ?? []].flat();
  const belongs = workspace.orgWide
    ? org?.enterprise_id === workspace.enterpriseId
    : teams.includes(workspace.teamId ?? "");
  if (!belongs || user.deleted || user.is_bot || user.is_stranger) return undefined;
  const guest = Boolean(user.is_restricted || user.is_ultra_restricted);
  // The admin of one team is no admin of a workspace that is the whole org.
  const teamAdmin = !workspace.orgWide && (user.is_admin || user.is_owner);
  return {
    name: (user.real_name || user.profile?.real_name || user.name || user.id).replaceAll("\0", ""),
    timeZone: user.tz || "UTC",
    slackAdmin: !guest && Boolean(teamAdmin || org?.is_admin || org?.is_owner),
    guest,
    teams,
    ...(guest && { role: "member" as const }),
  };
}
