import { ledger, type Workspace } from "@belay/db";
import { SlackError, type SlackTool } from "@belay/slack";
import { and, arrayOverlaps, desc, eq, inArray, or } from "drizzle-orm";
import type { MemberOrOperator } from "../../platform/core/core.ts";
import { type Core, pageUrl } from "../../platform/core/core.ts";
import { tokenOf } from "../../tenancy/tokens/store.ts";
import { slackSettingsLink } from "../../tenancy/workspaces/app.ts";
import { type Checker, checkingAs, type Finding, fail, ok, warn } from "./check.ts";

const FORWARDING = ["slack_tools", "slack_read", "slack_act"];
const REFUSALS = ["mcp_disabled", "mcp_not_approved"];
const LEDGER_ROWS = 2_000;

/** What Slack's MCP server offers the actor. A check uses no member's token but the actor's own. */
export async function ownTools(core: Core, { workspace, member }: MemberOrOperator): Promise<SlackTool[] | undefined> {
  if (!member || !(await tokenOf(core, workspace.id, member.id))?.level) return undefined;
  return checkingAs(core, workspace, member.id).with((context) => core.slack.mcp.listTools(context, { refresh: true }));
}

function refused(core: Core, workspace: Workspace, code: string, link?: string): Finding {
  return code === "mcp_disabled"
    ? fail(
        "it is switched off for this app",
        "Turn on MCP in the app's settings.",
        link ?? slackSettingsLink(core, workspace, "app-assistant"),
      )
    : fail(
        "Slack opens it only to internal and Marketplace apps",
        "Turn off the app's public distribution.",
        slackSettingsLink(core, workspace, "distribute"),
      );
}

/** How the latest call that a member forwarded went, which tells as much and needs nobody's token. */
async function lastForwarded(core: Core, workspace: Workspace) {
  const recent = core.db
    .select({ at: ledger.at, tool: ledger.tool, outcome: ledger.outcome, reasons: ledger.reasons })
    .from(ledger)
    .where(eq(ledger.workspaceId, workspace.id))
    .orderBy(desc(ledger.at))
    .limit(LEDGER_ROWS)
    .as("recent");
  const [row] = await core.db
    .select({ outcome: recent.outcome, reasons: recent.reasons })
    .from(recent)
    .where(and(inArray(recent.tool, FORWARDING), or(eq(recent.outcome, "ok"), arrayOverlaps(recent.reasons, REFUSALS))))
    .orderBy(desc(recent.at))
    .limit(1);
  return row;
}

export const checkMcp: Checker = async (core, actor) => {
  const { workspace } = actor;
  if (!workspace.clientId) return undefined;
  try {
    const tools = await ownTools(core, actor);
    if (tools) return ok(`it offers you ${tools.length} tools`);
  } catch (error) {
    if (error instanceof SlackError && REFUSALS.includes(error.code))
      return refused(core, workspace, error.code, error.link);
    throw error;
  }
  const last = await lastForwarded(core, workspace);
  const code = last?.reasons.find((reason) => REFUSALS.includes(reason));
  if (code) return refused(core, workspace, code);
  if (last) return ok("the last call that a member forwarded to it worked");
  return warn(
    "skipped: it takes only a member's token, and a check uses nobody's but your own",
    "Connect your own Slack account in the console, and open its overview.",
    pageUrl(core, workspace, "/overview"),
  );
};
