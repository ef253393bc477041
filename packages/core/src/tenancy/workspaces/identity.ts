import { type Workspace, workspaces } from "@belay/db";
import type { AuthTest } from "@belay/slack";
import { and, eq, isNull } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { updateWorkspace, workspaceChanged, workspaceGone } from "./store.ts";

/** Whether Slack has said yet which team or org this workspace is. */
export const isClaimed = (workspace: Workspace) => workspace.teamId !== null || workspace.enterpriseId !== null;

function belongs(workspace: Workspace, auth: AuthTest): boolean {
  if (workspace.orgWide) return auth.enterprise_id === workspace.enterpriseId;
  return !auth.is_enterprise_install && auth.team_id === workspace.teamId;
}

/**
 * Ties a workspace to the Slack team, or Grid org, of its first token. Once set up, that is for good: members, rules and keys name
 * that team's IDs, so a later token from any other is refused, whoever brings it.
 */
export async function claimTeam(core: Core, workspace: Workspace, auth: AuthTest): Promise<Workspace> {
  const orgWide = Boolean(auth.is_enterprise_install);
  const said = { enterpriseId: auth.enterprise_id ?? null, name: auth.team || workspace.name, slackUrl: auth.url };
  const { id } = workspace;
  let current: Workspace | undefined = workspace;

  if (!isClaimed(workspace)) {
    await core.db
      .update(workspaces)
      .set({ ...said, orgWide, teamId: orgWide ? null : auth.team_id })
      .where(and(eq(workspaces.id, id), isNull(workspaces.teamId), isNull(workspaces.enterpriseId)));
    await workspaceChanged(core, id);
    // Another token may have come first.
    [current] = await core.db.select().from(workspaces).where(eq(workspaces.id, id));
    if (!current) throw workspaceGone();
  }

  if (!belongs(current, auth))
    throw new Problem(
      "wrong_team",
      `That is for another Slack workspace. "${current.slug}" belongs to ${current.name}: choose that one at Slack` +
        (current.setupDoneAt ? "." : ", or press Start over in setup."),
    );

  // A team can be renamed, or join an org. One team's token does not change the org's details.
  const outdated =
    orgWide === current.orgWide &&
    (said.name !== current.name || said.slackUrl !== current.slackUrl || said.enterpriseId !== current.enterpriseId);
  return outdated ? updateWorkspace(core, id, said) : current;
}
