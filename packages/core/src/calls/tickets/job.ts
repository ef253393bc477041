import type { Ticket } from "@belay/db";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { isFinal } from "../../platform/errors/is-final.ts";
import type { JobKind } from "../../platform/jobs/schedule.ts";
import { DAY } from "../../platform/time/durations.ts";
import { loadAgent } from "../../tenancy/connections/agents.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { say } from "../contract/tool.ts";
import { kindOf } from "./kind.ts";
import { getTicket, TICKET_JOB } from "./store.ts";
import { endTicket, eraseTicket } from "./transitions.ts";

/** One job handles each ticket's whole life: reminder, expiry, the approved call, its message in Slack, erasure. */
export const ticketJob: JobKind = {
  name: TICKET_JOB,
  urgent: true,
  async run(core, { workspaceId, subject }) {
    const ticket = await getTicket(core, workspaceId, subject);
    if (!ticket) return undefined;
    if (ticket.endedAt === null) return runOpen(core, ticket);
    if (core.now() >= ticket.endedAt + DAY) {
      await eraseTicket(core, ticket);
      return undefined;
    }
    await showTicket(core, ticket);
    return ticket.endedAt + DAY;
  },
};

async function runOpen(core: Core, ticket: Ticket): Promise<number> {
  const agent = await loadAgent(core, ticket.workspaceId, ticket.connectionId);
  const { runDue = untilExpiry, unsettledNote } = kindOf(core, ticket);
  const next = await runDue(core, agent, ticket);
  if (next !== undefined) return next;

  const connectionEnded = !agent && core.now() < ticket.expiresAt;
  const state = connectionEnded ? "cancelled" : "expired";
  const why = agent ? "expired" : "ended with its connection";
  const note = unsettledNote?.(ticket, state) ?? "Nobody answered.";
  const reply = { ...say(`[${ticket.id} ${why}. ${note}]`), isError: true };
  await endTicket(core, ticket, { state, result: { reply, connectionEnded } });
  return core.now();
}

/** A `runDue` that only waits. */
export async function untilExpiry(
  core: Core,
  agent: AgentConnection | undefined,
  ticket: Ticket,
): Promise<number | undefined> {
  return agent && core.now() < ticket.expiresAt ? ticket.expiresAt : undefined;
}

/** Rewrites a card or question as it now stands: once it has ended, with no buttons. */
export async function showTicket(core: Core, ticket: Ticket): Promise<void> {
  const { conversation: channel, ts } = ticket;
  const workspace = await getWorkspace(core, ticket.workspaceId);
  if (!workspace || !channel || !ts) return;
  const message = await kindOf(core, ticket).message?.(core, workspace, ticket);
  if (!message) return;
  try {
    await slackClientFor(core, workspace, "bot").call("chat.update", { channel, ts, ...message });
  } catch (error) {
    // Saying the same again is harmless, so a passing fault is worth another run. A refusal is not.
    if (!isFinal(error)) throw error;
  }
}
