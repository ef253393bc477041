import { connections, members, type Receipt, type Workspace } from "@belay/db";
import { escapeMrkdwn, formatTime, inline } from "@belay/markdown";
import { eq } from "drizzle-orm";
import type { LookupContext } from "../../directory/facts/types.ts";
import type { Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import { mayApprove } from "../../policy/keys/approver.ts";
import { isAdmitted } from "../../tenancy/connections/agents.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import type { Cancellation } from "./cancel.ts";

const REASONS: Record<string, string> = {
  paused: "an admin paused all agents",
  member_ended: "your access to Belay has ended",
  revoked: "the connection that scheduled it was revoked",
  disconnected: "the account that it would be sent from was disconnected",
  workspace_removed: "this workspace is being removed from Belay",
  outsiders: "the conversation is shared with people outside this workspace",
  rule: "a rule denies writing there",
  not_allowed: "the rules allow writing only in other conversations",
  unseen: "the conversation is gone, or closed to its sender",
  thread_gone: "the message that it replies to was deleted",
  key_maker: "the key's maker has lost access to that channel",
  posting_restricted: "Slack's settings do not let you post there",
};

/** Who is told, and how the message is described to them. */
async function ownerOf(core: Core, lookup: LookupContext, receipt: Receipt, channel: string, postAt: number) {
  const [connection] = await core.db.select().from(connections).where(eq(connections.id, receipt.connectionId));
  const [member] = await core.db
    .select()
    .from(members)
    .where(eq(members.id, receipt.memberId ?? connection?.makerId ?? ""));
  const name = escapeMrkdwn(inline(connection?.name ?? "a client"));
  if (receipt.memberId)
    return { user: member?.slackUserId, sender: `your agent (${name})`, about: escapeMrkdwn(receipt.summary ?? "") };
  const approver = connection?.approver && (await mayApprove(core, lookup, connection.approver)) && connection.approver;
  return {
    user: approver || (member && isAdmitted(lookup.workspace, member) ? member.slackUserId : undefined),
    sender: `the service key "${name}"`,
    // Slack shows a mentioned private channel's name only to those who are in it.
    about: `Scheduled for ${formatTime(postAt, "UTC")} UTC in <#${channel}>.`,
  };
}

/** Tells the owner by DM, where there is a bot. It throws when it is worth another try. */
export async function notifyOwner(core: Core, workspace: Workspace, cancellation: Cancellation): Promise<void> {
  if (!workspace.botUserId) return;
  const { receipt, channel, postAt } = cancellation.message;
  const slack = slackClientFor(core, workspace, "bot");
  try {
    const owner = await ownerOf(core, { workspace, member: undefined, slack }, receipt, channel, postAt);
    if (!owner.user) return;
    const why = REASONS[cancellation.reason] ?? "the limits on that connection would refuse it";
    const text =
      cancellation.outcome === "ok"
        ? `Belay cancelled a message from ${owner.sender}, because ${why}. It will not be posted.`
        : `Belay could not cancel a message from ${owner.sender}, though ${why}. If Slack posts it, delete it there.`;
    const dm = await slack.call("conversations.open", { users: owner.user });
    const post = { channel: dm.channel.id, text: `${text}\n${owner.about}`, unfurl_links: false };
    await slack.call("chat.postMessage", post);
  } catch (error) {
    if (!isFinal(error)) throw error;
  }
}
