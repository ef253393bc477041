import type { Workspace } from "@belay/db";
import { startCall } from "../../calls/contract/call.ts";
import { filterItems } from "../../calls/results/filter.ts";
import type { Core } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { loadAgent } from "../../tenancy/connections/agents.ts";
import { type SlackClient, slackClientFor } from "../../tenancy/tokens/slack-client.ts";

export const WAIT_TOOL = { name: "slack_wait", level: "read", access: "read" } as const;
const JOB_READ_MS = 30 * SECOND;

/** The bot for a job's reads. Nobody waits on them, so they do not go by the deadline of a tool call. */
export function listeningBot(core: Core, workspace: Workspace, background = false): SlackClient {
  return slackClientFor(core, workspace, "bot", { background, deadline: performance.now() + JOB_READ_MS });
}

/** The same where the bot is not: a connection's member, while they have the feed and it may read there. */
export async function listeningMember(
  core: Core,
  workspace: Workspace,
  { connectionId, conversation }: { connectionId: string; conversation: string },
  background = false,
): Promise<SlackClient | undefined> {
  const agent = await loadAgent(core, workspace.id, connectionId);
  if (!agent?.member?.feedSince) return undefined;
  const call = startCall(core, agent, WAIT_TOOL).with({ identity: "me" });
  if ((await filterItems(call, [{ conversation }], [])).items.length === 0) return undefined;
  return slackClientFor(core, workspace, agent.member.id, { background, deadline: performance.now() + JOB_READ_MS });
}
