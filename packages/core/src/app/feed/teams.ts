import { teamsOf } from "../../directory/facts/slack-requests.ts";
import type { Core, SignedInMember } from "../../platform/core/core.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";

/**
 * On Grid, whether a feed token that reaches these teams hears all that the member's agents can read. One that hears
 * less would make the conversations of their other teams look quiet.
 */
export async function coversMember(core: Core, { workspace, member }: SignedInMember, reached: string[]) {
  const others = member.teams.filter((team) => !reached.includes(team));
  if (!workspace.orgWide || others.length === 0) return true;
  const served = await teamsOf(
    core,
    workspace,
    slackClientFor(core, workspace, workspace.botUserId ? "bot" : member.id),
  );
  return !others.some((team) => served.includes(team));
}
