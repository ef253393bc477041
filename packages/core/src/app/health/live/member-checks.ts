import type { Member } from "@belay/db";
import type { AgentConnection, Core } from "../../../platform/core/core.ts";
import { type Finding, ok, warn } from "../check.ts";
import { assume, resultPages, toolText } from "./trial.ts";

type MemberCheck = (core: Core, agent: AgentConnection, member: Member) => Promise<Finding>;

/** For the admin's own earlier messages, since Slack takes minutes to index a new one. */
const search: MemberCheck = async (core, agent, { slackUserId }) => {
  const args = { query: `from:<@${slackUserId}>`, limit: 5, as: "me" };
  // A page can be empty though more follow.
  for await (const text of resultPages(core, agent, "slack_search", args, 3)) {
    if (/\b\d{10}\.\d{6}\b/.test(text))
      return ok("Slack finds your messages by a filter alone, and Belay can read the hits");
  }
  return warn(
    "Slack answered, but no message of yours came through",
    "Write something in Slack, and run this again in a few minutes.",
  );
};

const forward: MemberCheck = async (core, agent, { slackUserId }) => {
  await toolText(core, agent, "slack_tools", { refresh: true, as: "me" });
  const text = await toolText(core, agent, "slack_read", { tool: "slack_read_user_profile", as: "me" });
  assume(text.includes(slackUserId), "Slack's MCP server answered, but not with your profile");
  return ok("Slack's MCP server lists its tools, and gives your own profile");
};

/** They only read, with the token of the admin who asked. */
export const MEMBER_CHECKS: Record<string, MemberCheck> = { Search: search, "Forwarded call": forward };
