import type { Ticket, Workspace } from "@belay/db";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import { historySince, listen } from "./dispatch.ts";
import { listeningBot, listeningMember } from "./readers.ts";
import { endWatches, isFeedWatch } from "./watches/replies.ts";

/** Reads from Slack what events should have brought for a ticket. It gives what it found, and who read it. */
export async function readTicket(core: Core, workspace: Workspace, ticket: Ticket, background = false) {
  if (!(await isFeedWatch(core, ticket))) {
    const slack = listeningBot(core, workspace, background);
    return { slack, messages: await listen(core, slack, ticket) };
  }
  const where = { connectionId: ticket.connectionId, conversation: ticket.conversation ?? "" };
  const slack = await listeningMember(core, workspace, where, background);
  if (!slack) return undefined;
  const { messages } = await historySince(slack, ticket);
  // What a member's token has read settles nobody else's ticket.
  await endWatches(core, workspace, [ticket], messages);
  return { slack, messages };
}

/** How long past its time a ticket waits for Slack to let its thread be read a last time. */
export const LAST_READ_MS = 10 * MINUTE;

/** A `runDue` for a ticket that listens: reads its thread, and gives its expiry unless that has come. */
export async function listenUntilExpiry(core: Core, agent: AgentConnection | undefined, ticket: Ticket) {
  if (!agent) return undefined;
  const now = core.now();
  await readTicket(core, agent.workspace, ticket).catch((error) => {
    if (now < ticket.expiresAt + LAST_READ_MS) throw error;
  });
  return now < ticket.expiresAt ? ticket.expiresAt : undefined;
}
