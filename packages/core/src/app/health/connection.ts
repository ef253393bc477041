import type { ApprovalMode, Identity, Level } from "@belay/db";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { approvalOf, levelCovers, levelOf } from "../../policy/decide/standing.ts";
import { clientAllowed } from "../../tenancy/connections/clients.ts";
import { meLevelOf } from "../activity/people.ts";

/** A reason why a connection can do less than was granted. */
export type ConnectionLimit = "client" | "max_level" | "approval_cap" | "no_me" | "me_level" | "no_bot" | "guest";

export interface ConnectionState {
  /** The identities that work now, and how far each goes. */
  levels: Partial<Record<Identity, Level>>;
  approval: ApprovalMode;
  limits: ConnectionLimit[];
}

/** What a member's connection can do now. It asks Slack nothing. */
export async function connectionState(core: Core, agent: AgentConnection): Promise<ConnectionState> {
  const { workspace, member, connection } = agent;
  const approval = approvalOf(agent);
  if (!clientAllowed(workspace.settings, connection)) return { levels: {}, approval, limits: ["client"] };

  const level = levelOf(agent);
  const { levels, limits }: ConnectionState = { levels: {}, approval, limits: [] };
  if (level !== connection.level) limits.push("max_level");
  if (approval !== connection.approval) limits.push("approval_cap");
  if (connection.identities.includes("me")) {
    const own = await meLevelOf(core, agent);
    if (own) levels.me = levelCovers(own, level) ? level : own;
    if (levels.me !== level) limits.push(own ? "me_level" : "no_me");
  }
  if (connection.identities.includes("bot")) {
    if (member?.guest) limits.push("guest");
    else if (workspace.botUserId) levels.bot = level;
    else limits.push("no_bot");
  }
  return { levels, approval, limits };
}
