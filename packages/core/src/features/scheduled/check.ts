import { connections, type Workspace } from "@belay/db";
import { eq } from "drizzle-orm";
import { startCall } from "../../calls/contract/call.ts";
import type { Core } from "../../platform/core/core.ts";
import type { ScheduledMessage } from "../../platform/ledger/scheduled.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { alreadyApproved, standingRefusal } from "../../policy/decide/standing.ts";
import { inThread } from "../../policy/decide/types.ts";
import { isAdmitted, loadMember } from "../../tenancy/connections/agents.ts";
import { readIfAllowed } from "../sending/message-changes.ts";

/**
 * The code of why this message would be refused if it were sent now, if it would be. A connection that only ran out,
 * or whose client signed out, withdraws nothing: its owner still means the message.
 */
export async function refusalOf(core: Core, workspace: Workspace, message: ScheduledMessage) {
  const { connectionId, memberId, tool, identity, threadTs, undo } = message.receipt;
  const member = memberId ? await loadMember(core, workspace.id, memberId) : undefined;
  if (memberId && !(member && isAdmitted(workspace, member))) return "member_ended";
  const [connection] = await core.db.select().from(connections).where(eq(connections.id, connectionId));
  if (!connection || (connection.revokedAt !== null && connection.revokedAt !== connection.expiresAt)) return "revoked";

  // Whether it needed approval was settled when it was scheduled.
  const agent = alreadyApproved({ workspace, member, connection });
  // This needs nothing of Slack, so it is known even while Slack is down.
  const barred = standingRefusal(agent, { tool, level: "send", identity });
  if (barred) return barred.code;
  const call = startCall(core, agent, { name: tool, level: "send", access: "write" });
  try {
    await call.require({
      identity,
      conversations: [message.channel],
      threads: inThread(message.channel, threadTs),
      broadcast: Boolean(undo?.broadcast),
      outgoing: { shown: [] },
    });
    // Slack would post a reply whose thread is gone to the whole conversation.
    const parent = threadTs && (await readIfAllowed(call.with({ identity }), message.channel, threadTs));
    return parent === "gone" ? "thread_gone" : undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.code;
    throw error;
  }
}
