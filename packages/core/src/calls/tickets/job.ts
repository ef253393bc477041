import { type Ticket, tickets } from "@belay/db";
import { eq } from "drizzle-orm";
import { cardMessage } from "../approvals/card.ts";
import { runApproved } from "../approvals/run-approved.ts";
import { isFinal } from "../results/explain.ts";
import { loadAgent } from "../../tenancy/connections/agents.ts";
import type { Core } from "../../platform/core/core.ts";
import { DAY } from "../../platform/time/durations.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { questionMessage } from "../../features/questions/message.ts";
import { tendQuestion } from "../../features/questions/reminders.ts";
import { actAs } from "../../tenancy/tokens/slack-client.ts";
import { say } from "../contract/tool.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { contentOf, endTicket, getTicket, TICKET_JOB } from "./store.ts";

/** One job sees each ticket through its life: reminder, expiry, the approved call, its message in Slack, erasure. */
export const tendTicket: JobKind = {
  name: TICKET_JOB,
  urgent: true,
  async run(core, { workspaceId, subject }) {
    const ticket = await getTicket(core, workspaceId, subject);
    if (!ticket) return undefined;
    if (ticket.endedAt === null) return tendOpen(core, ticket);
    if (core.now() >= ticket.endedAt + DAY) {
      await core.db.delete(tickets).where(eq(tickets.id, ticket.id));
      return undefined;
    }
    await showEnd(core, ticket);
    return ticket.endedAt + DAY;
  },
};

async function tendOpen(core: Core, ticket: Ticket): Promise<number> {
  const agent = await loadAgent(core, ticket.workspaceId, ticket.connectionId);
  let next: number | undefined;
  if (ticket.state === "approved") next = await runApproved(core, agent, ticket);
  else if (agent && (ticket.kind === "question" || ticket.kind === "watch"))
    next = await tendQuestion(core, agent, ticket);
  else if (agent && core.now() < ticket.expiresAt) next = ticket.expiresAt;
  if (next !== undefined) return next;

  const why = agent ? "expired" : "ended with its connection";
  const undone = ticket.state === "approved" ? "It was approved, but could not be run" : "It was not approved";
  const left = ticket.kind === "write" ? `${undone} in time, so nothing was done.` : "Nobody answered.";
  await endTicket(core, ticket, {
    state: "expired",
    result: { reply: { ...say(`[${ticket.id} ${why}. ${left}]`), isError: true } },
  });
  return core.now();
}

/** Takes the buttons off a card or question, and says how it ended. */
async function showEnd(core: Core, ticket: Ticket): Promise<void> {
  const workspace = await getWorkspace(core, ticket.workspaceId);
  if (!workspace || !ticket.conversation || !ticket.ts || (ticket.kind !== "write" && ticket.kind !== "question"))
    return;
  const message =
    ticket.kind === "write"
      ? cardMessage(core, workspace, ticket, await contentOf(core, ticket))
      : await questionMessage(core, ticket);
  try {
    await actAs(core, workspace, "bot").call("chat.update", {
      channel: ticket.conversation,
      ts: ticket.ts,
      ...message,
    });
  } catch (error) {
    // Saying the same again is harmless, so a passing fault is worth another run. A refusal is not.
    if (!isFinal(error)) throw error;
  }
}
